# A judge of completeness on the same evidence, for the claims that their gold sentences settle.
# Its NLI model is another one than the verifier's.
extends: wice-verdicts
targets: [score_evidence]
set:
  verification.variant: supported
  judge.kind: nli
  judge.model: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
  judge.max_tokens: 512
