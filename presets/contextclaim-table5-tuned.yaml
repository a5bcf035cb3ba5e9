# ContextClaim, Table V: QLoRA with raw extracts. The rows to compare with are those of Table II.
# The paper gives differences, which are added to its baselines here.
extends: contextclaim-table2-decoders
grid:
  context:
    raw: {summary.method: raw}
paper:
  ct22 / llama / raw: {test: {accuracy: 0.6215, F1: 0.7493}}
  ct22 / mistral / raw: {test: {accuracy: 0.7158, F1: 0.7798}}
  policlaim / llama / raw: {test: {accuracy: 0.6936, F1: 0.7749}}
  policlaim / mistral / raw: {test: {accuracy: 0.8105, F1: 0.8550}}
