# A multilingual encoder on Dutch CT22, whose last labelled split is dev_test.
targets: [score_detection]
set:
  detection.reader: ct22
  detection.path: data/ct22
  detection.variant: dutch
  entities.model: null
  summary.method: none
  detector.kind: claim_only
  detector.epochs: 2
  detector.batch_size: 16
  detector.learning_rate: 1.0e-4
  detector.base_dropout: 0
