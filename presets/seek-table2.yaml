# SEEK, Table 2: each kind of evidence on X-FACT. `concrete` needs that retriever's corpus
# and encoders, which you supply: see docs/experiments.md.
# The paper gives no seeds, learning rate, batch size or lengths for SEEK: those are ours.
targets: [score_evidence, score_verification]
set:
  verification.reader: xfact
  verification.path: data/xfact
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
    snippets: {verification.variant: snippets, seek.chunker: packing, seek.max_tokens: 4096}
    concrete:
      verification.evidence: corpus
      verification.corpus: concrete/corpus.jsonl
      embedder.model: data/xfact/concrete/passage_encoder
      embedder.query_model: data/xfact/concrete/query_encoder
      embedder.pooling: cls
      seek.chunker: packing
      retrieve.scope: pool
    sentence: {seek.chunker: packing, seek.overlap: 0}
    semantic: {seek.chunker: semantic, seek.overlap: 0}
    seek: {seek.chunker: seek}
  model:
    llama: {verifier.model: meta-llama/Llama-3.1-8B-Instruct}
    gemma: {verifier.model: google/gemma-2-9b-it}
    mistral: {verifier.model: mistralai/Mistral-7B-Instruct-v0.3}
  verifier.seed: [42, 123, 456]
paper:
  snippets / llama: {test: 0.40, out_of_domain: 0.26, zero_shot: 0.22}
  snippets / gemma: {test: 0.43, out_of_domain: 0.28, zero_shot: 0.20}
  snippets / mistral: {test: 0.46, out_of_domain: 0.30, zero_shot: 0.21}
  concrete / llama: {test: 0.33, out_of_domain: 0.19, zero_shot: 0.18}
  concrete / gemma: {test: 0.35, out_of_domain: 0.21, zero_shot: 0.15}
  concrete / mistral: {test: 0.41, out_of_domain: 0.22, zero_shot: 0.18}
  sentence / llama: {test: 0.65, out_of_domain: 0.31, zero_shot: 0.22}
  sentence / gemma: {test: 0.61, out_of_domain: 0.35, zero_shot: 0.23}
  sentence / mistral: {test: 0.63, out_of_domain: 0.37, zero_shot: 0.25}
  semantic / llama: {test: 0.63, out_of_domain: 0.33, zero_shot: 0.23}
  semantic / gemma: {test: 0.61, out_of_domain: 0.37, zero_shot: 0.23}
  semantic / mistral: {test: 0.60, out_of_domain: 0.37, zero_shot: 0.21}
  seek / llama: {test: 0.67, out_of_domain: 0.41, zero_shot: 0.30}
  seek / gemma: {test: 0.64, out_of_domain: 0.39, zero_shot: 0.24}
  seek / mistral: {test: 0.66, out_of_domain: 0.39, zero_shot: 0.27}
