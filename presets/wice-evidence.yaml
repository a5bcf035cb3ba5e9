# Complete evidence within 200 words on WiCE's dev claims, for every chunker and selection.
targets: [score_evidence]
set:
  verification.reader: wice
  verification.path: data/wice
  index.vectors: pooled
  retrieve.candidates: 50
  select.words: 200
grid:
  seek.chunker: [seek, semantic, packing]
  select.method: [cover, top_k]
