# SEEK, Table 3: each kind of evidence on RU22Fact.
# The paper gives no seeds, learning rate, batch size or lengths for SEEK: those are ours.
targets: [score_evidence, score_verification]
set:
  verification.reader: ru22fact
  verification.path: data/ru22fact
  extract.extractor: crawl4ai
  extract.reject_junk: false
  crawl.render: true
  crawl.urls_per_claim: 5
  guard.fact_checks: false
  guard.later_pages: false
  embedder.model: intfloat/multilingual-e5-large-instruct
  seek.max_tokens: 512
  select.top_k: 5
  verifier.kind: causal_lora
  verifier.max_tokens: 4096
  verifier.fit_evidence: false
  verifier.trains_on: selected
  verifier.base_dropout: null
  verifier.epochs: 3
  verifier.learning_rate: 1.0e-4
  verifier.batch_size: 1
  verifier.accumulation: 8
  nli.model: null
grid:
  evidence:
    llm: {verification.variant: llm, seek.chunker: packing, seek.max_tokens: 4096}
    sentence: {seek.chunker: packing, seek.overlap: 0}
    semantic: {seek.chunker: semantic, seek.overlap: 0}
    seek: {seek.chunker: seek}
  model:
    llama: {verifier.model: meta-llama/Llama-3.1-8B-Instruct}
    gemma: {verifier.model: google/gemma-2-9b-it}
    mistral: {verifier.model: mistralai/Mistral-7B-Instruct-v0.3}
  verifier.seed: [42, 123, 456]
paper:
  llm / llama: {test: 0.73}
  llm / gemma: {test: 0.70}
  llm / mistral: {test: 0.72}
  sentence / llama: {test: 0.71}
  sentence / gemma: {test: 0.71}
  sentence / mistral: {test: 0.72}
  semantic / llama: {test: 0.79}
  semantic / gemma: {test: 0.78}
  semantic / mistral: {test: 0.79}
  seek / llama: {test: 0.89}
  seek / gemma: {test: 0.90}
  seek / mistral: {test: 0.90}
