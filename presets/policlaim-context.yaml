# Does context help? One six-layer encoder on PoliClaim, with each kind of context.
targets: [score_detection]
set:
  detection.reader: policlaim
  detection.path: data/policlaim
  lookup.leads: data/wikipedia/leads.jsonl.gz
  lookup.ranking: paper
  lookup.embedder: sentence-transformers/all-MiniLM-L6-v2
  detector.model: sentence-transformers/all-MiniLM-L6-v2
  detector.epochs: 2
  detector.batch_size: 16
  detector.learning_rate: 1.0e-4
  detector.base_dropout: 0
grid:
  summary.method: [none, raw, extractive, neighbours]
  detector.seed: [42, 123, 456]
