# Detection on PoliClaim, with context from the offline Wikipedia leads.
targets: [score_detection]
set:
  detection.reader: policlaim
  detection.path: data/policlaim
  lookup.leads: data/wikipedia/leads.jsonl.gz
  detector.model: sentence-transformers/all-MiniLM-L6-v2
  detector.batch_size: 16
