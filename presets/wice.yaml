# SEEK's evidence and untrained verdicts on WiCE's dev claims. There is no training split.
targets: [score_evidence, score_verification]
set:
  verification.reader: wice
  verification.path: data/wice
  guard.fact_checks: false
  guard.later_pages: false
  select.top_k: 5
  select.words: 200
  verifier.kind: nli
  verifier.model: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  verifier.max_tokens: 512
  verifier.fit_evidence: false
  nli.model: null
