# SEEK's verifier on the sample, with a causal model so small that a processor can train it.
targets: [score_verification]
set:
  select.top_k: 5
  verifier.kind: causal_lora
  verifier.model: HuggingFaceTB/SmolLM2-135M-Instruct
  verifier.max_tokens: 288
  verifier.fit_evidence: false
  verifier.trains_on: selected
  verifier.base_dropout: null
  verifier.epochs: 3
  verifier.batch_size: 2
  verifier.learning_rate: 2.0e-4
  nli.method: plain
