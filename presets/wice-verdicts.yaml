# Does the chunker change the verdicts? One untrained verifier reads 200 words of each WiCE page.
# All chunkers have the same token budget, and top_k is so large that only the words limit them.
targets: [score_evidence, score_verification]
set:
  verification.reader: wice
  verification.path: data/wice
  index.vectors: pooled
  retrieve.candidates: 50
  select.top_k: 50
  select.words: 200
  verifier.kind: nli_joined
  verifier.model: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  verifier.max_tokens: 512
  nli.model: null
grid:
  evidence:
    seek: {seek.chunker: seek}
    packing: {seek.chunker: packing, seek.overlap: 0}
    semantic: {seek.chunker: semantic, seek.overlap: 0}
    cover: {seek.chunker: seek, select.method: cover}
