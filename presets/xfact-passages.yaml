# Verdicts on the X-FACT claims that come with crawled passages, with and without those.
targets: [score_evidence, score_verification]
set:
  verification.reader: xfact_passages
  verification.path: data/xfact
  verification.test_share: 0.3
  index.vectors: pooled
  verifier.kind: encoder_lora
  verifier.model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  verifier.epochs: 4
  verifier.batch_size: 16
  verifier.learning_rate: 5.0e-4
  verifier.word_learning_rate: 0.03
  verifier.balance_classes: true
  nli.model: null
grid:
  verification.evidence: [own, none]
