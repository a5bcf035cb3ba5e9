# Our detector for PoliClaim, chosen on dev: see docs/results.md.
extends: policlaim-bert
set:
  detector.model: FacebookAI/roberta-base
  detector.epochs: 3
  detector.batch_size: 16
  detector.learning_rate: 2.0e-5
  detector.warmup: 0.1
  detector.dropout: 0.1
