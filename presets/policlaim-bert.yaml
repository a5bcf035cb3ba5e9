# ContextClaim's BERT-base on the claim alone, with the learning rate of Table IX and two epochs.
targets: [score_detection]
set:
  detection.reader: policlaim
  detection.path: data/policlaim
  entities.model: null
  summary.method: none
  detector.kind: claim_only
  detector.model: google-bert/bert-base-uncased
  detector.epochs: 2
  detector.batch_size: 20
  detector.learning_rate: 2.5e-5
  detector.warmup: 0.14
  detector.dropout: 0.19
