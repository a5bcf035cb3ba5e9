# SEEK's verifier on real claims, with their gold sentences and without. Model, prompt and the
# number of claims are sized so that two cores can train it.
targets: [score_verification]
set:
  verification.reader: foolmetwice
  verification.path: data/foolmetwice
  verification.dev_share: 0.15
  verification.test_share: 0.35
  verification.splits: [train, test]
  verification.limit: 300
  verifier.kind: causal_lora
  verifier.model: HuggingFaceTB/SmolLM2-1.7B-Instruct
  verifier.prompt: src/claimseek/classifiers/prompts/verdict_two_way.txt
  verifier.max_tokens: 288
  verifier.fit_evidence: false
  verifier.trains_on: selected
  verifier.base_dropout: null
  verifier.epochs: 1
  verifier.batch_size: 2
  verifier.accumulation: 2
  verifier.learning_rate: 2.0e-4
  nli.model: null
grid:
  verification.evidence: [whole, none]
  verifier.seed: [42]
