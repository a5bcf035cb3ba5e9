# SEEK's judge of completeness on the same evidence, for the claims that their gold sentences settle.
extends: wice-verdicts
targets: [score_evidence]
set:
  verification.variant: supported
  judge.kind: causal
  judge.model: HuggingFaceTB/SmolLM2-1.7B-Instruct
  judge.max_tokens: 1024
