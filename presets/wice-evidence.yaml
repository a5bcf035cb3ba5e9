# Complete evidence within 200 words on WiCE's dev claims, for every chunker and selection.
targets: [score_evidence]
set:
  verification.reader: wice
  verification.path: data/wice
  index.vectors: pooled
  retrieve.candidates: 50
  select.top_k: 5
  select.words: 200
  verifier.fit_evidence: false
grid:
  chunker:
    seek: {seek.chunker: seek}
    semantic: {seek.chunker: semantic, seek.overlap: 0}
    packing: {seek.chunker: packing, seek.overlap: 0, seek.max_tokens: 512}
  select.method: [cover, top_k]
