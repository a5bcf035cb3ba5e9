# Our PoliClaim detector on English CT22, with its threshold chosen on dev.
extends: policlaim
set:
  detection.reader: ct22
  detection.path: data/ct22
  detector.epochs: 1
  detector.learning_rate: 3.0e-5
  detect.threshold: dev
