# The evidence and verdicts of `claimseek check` on the sample, beside a verifier that trains at once.
targets: [score_verification]
set:
  index.vectors: pooled
  retrieve.candidates: 50
  select.method: cover
  nli.method: check
  verifier.kind: wording
