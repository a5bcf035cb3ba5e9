# Our detector for English CT22, chosen on dev and dev_test: see docs/results.md.
extends: policlaim
set:
  detection.reader: ct22
  detection.path: data/ct22
  detector.epochs: 1
  detector.learning_rate: 3.0e-5
  detect.threshold: dev
