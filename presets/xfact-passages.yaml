# Verdicts on the X-FACT claims that come with crawled passages, with and without those.
# The passages were chosen for their claims already, so they are not searched again.
targets: [score_verification]
set:
  verification.reader: xfact_passages
  verification.path: data/xfact
  verification.test_share: 0.3
  select.top_k: 5
  verifier.kind: encoder_lora
  verifier.model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  verifier.max_tokens: 160
  verifier.fit_evidence: false
  verifier.epochs: 2
  verifier.batch_size: 16
  verifier.learning_rate: 1.0e-3
  verifier.base_dropout: 0
  verifier.balance_classes: true
  verifier.wording_share: 0.75
  nli.model: null
grid:
  verification.evidence: [whole, none]
