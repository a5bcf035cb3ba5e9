# A judge of completeness on the same evidence, for the claims that their gold sentences settle.
# Its NLI model is another one than the verifier's.
extends: wice-verdicts
targets: [score_evidence]
set:
  verification.variant: supported
  judge.kind: nli
  judge.model: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7
  judge.max_tokens: 512
