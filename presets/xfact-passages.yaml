# Verification on a subset of the X-FACT claims that come with crawled passages.
targets: [score_evidence, score_verification]
set:
  verification.reader: xfact_passages
  verification.path: data/xfact
  verification.test_share: 0.3
  verification.limit: 30
  verifier.max_tokens: 512
  verifier.epochs: 1
