# SEEK, Table 5: RU22Fact in translation.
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
  translate.model: google/madlad400-3b-mt  # The paper does not name its translator.
  translate.prefix: "<2en> "
  embedder.model: sentence-transformers/all-MiniLM-L6-v2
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
  model:
    llama: {verifier.model: meta-llama/Llama-3.1-8B-Instruct}
    gemma: {verifier.model: google/gemma-2-9b-it}
    mistral: {verifier.model: mistralai/Mistral-7B-Instruct-v0.3}
  verifier.seed: [42, 123, 456]
paper:
  llama: {test: 0.90}
  gemma: {test: 0.89}
  mistral: {test: 0.90}
