# ContextClaim, Table V: prompts with raw extracts. The rows to compare with are those of Table III.
# The paper gives differences, which are added to its baselines here.
extends: contextclaim-table3
set:
  detector.kind: causal
  detector.quantize: true
grid:
  model:
    llama: {detector.model: meta-llama/Meta-Llama-3-8B-Instruct}
    mistral: {detector.model: mistralai/Mistral-7B-Instruct-v0.2}
  context:
    raw: {summary.method: raw}
paper:
  ct22 / llama / raw / zero: {test: {accuracy: 0.6335, F1: 0.7629}}
  ct22 / mistral / raw / zero: {test: {accuracy: 0.6693, F1: 0.7763}}
  ct22 / llama / raw / few: {test: {accuracy: 0.6414, F1: 0.7656}}
  ct22 / mistral / raw / few: {test: {accuracy: 0.6534, F1: 0.7717}}
  policlaim / llama / raw / zero: {test: {accuracy: 0.7267, F1: 0.7858}}
  policlaim / mistral / raw / zero: {test: {accuracy: 0.7696, F1: 0.8112}}
  policlaim / llama / raw / few: {test: {accuracy: 0.7402, F1: 0.8041}}
  policlaim / mistral / raw / few: {test: {accuracy: 0.7353, F1: 0.8148}}
