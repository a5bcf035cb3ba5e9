# The chosen trial on test, for three seeds. Name it, as in SET=trial=nli.
extends: ct22-trials
set:
  detect.splits: null
grid:
  detector.seed: [42, 123, 456]
paper:
  nli: &bert_with_context {test: {accuracy: 0.7020, F1: 0.7718}}
  ensemble: *bert_with_context
  policlaim: *bert_with_context
  dutch: *bert_with_context
  large: {test: {accuracy: 0.7084, F1: 0.7853}}
