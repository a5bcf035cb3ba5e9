# See docs/parameters.md. A key without a value is null.
# The layout is the one in which DVC writes this file back, so that a change shows as one line.

runtime:
  device: auto          # auto, cpu, cuda or mps
  precision: auto       # auto, fp32 or bf16
  batch_tokens:         # This and the next three change only rounding, and rerun nothing.
  threads:
  engine: plain         # plain or ray
  workers:              # Ray's; by default as many as fit.

chat:                   # For any summary, classifier, translator or judge of the kind `chat`.
  base_url:             # OpenAI's, or for example http://localhost:11434/v1
  key_variable:         # The variable that holds the key. OPENAI_API_KEY goes to OpenAI alone.
  snapshot: first       # Another name asks every question anew.
  temperature: 0
  logprobs: true
  limit_field: max_tokens
  reasoning_tokens: 0
  token_cap: 2000000    # a stage
  concurrency: 4
  timeout_seconds: 120
  retries: 3

# Detection: can a sentence be checked? (ContextClaim)

detection:
  reader: claims_file   # claims_file, ct22 or policlaim
  path: data/sample/detection
  variant:
  splits:
  limit:                # claims a split
  seed: 42
  dev_share: 0.1
  test_share: 0.2
  columns:
  label_spellings:
  more_training:        # such as [policlaim, ct22_dutch]

entities:
  model: dslim/bert-base-NER
  lexicon:              # such as {DISEASE: [covid-19, coronavirus]}

lookup:
  source: leads         # leads or wikipedia
  leads: data/sample/leads.jsonl
  embedder: 
    sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  ranking: fit          # fit or paper
  candidates: 5
  sentences: 3
  claim_weight: 0.8
  title_weight: 0.2
  threshold: 0.5
  max_failure_share: 0.05

wikipedia:              # For lookup.source: wikipedia.
  language:             # Each claim's own.
  api_url: https://{language}.wikipedia.org/w/api.php
  contact:              # Your email address or URL, for 200 requests a minute in place of 10.
  snapshot: first       # Another name searches anew.
  requests_per_minute:
  timeout_seconds: 30
  retries: 3

summary:
  method: extractive    # none, raw, extractive, causal, chat or neighbours
  words: 70
  model:                # For causal and chat.
  prompt: src/claimseek/context/prompts/summary.txt
  max_failure_share: 0.05

detector:
  kind: cross_attention # cross_attention, claim_only, probe, wording, causal_lora, causal or chat
  model: 
    sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  prompt: src/claimseek/classifiers/prompts/checkability.txt
  when_in_doubt:
  shots:
  max_tokens: 128
  epochs: 3
  patience: 2
  batch_size: 8
  accumulation: 1
  learning_rate: 5.0e-5
  optimizer: adamw
  schedule: linear
  warmup: 0.1
  weight_decay: 0.01
  dropout: 0.1
  base_dropout:
  balance_classes: false
  wording_share: 0
  seed: 42
  quantize: false
  lora:
    rank: 8
    alpha: 16
    modules:
    train_head: true

tune:                   # Each setting is searched between two bounds, or left alone if null.
  trials: 0             # Off without any.
  seed: 42
  learning_rate:
  - 5.0e-6
  - 5.0e-5
  batch_size:
  - 8
  - 32
  epochs:
  - 3
  - 12
  dropout:
  - 0.1
  - 0.3
  warmup:
  - 0.05
  - 0.2
detect:
  splits:               # [dev] keeps test unseen while you choose.
  threshold:            # The likelier class; or a number; or dev, to choose it there.

# Verification: what does the evidence say? (SEEK)

verification:
  reader: claims_file   # claims_file, foolmetwice, wice, xfact, xfact_passages or ru22fact
  path: data/sample/verification
  variant:
  splits:
  limit:                # claims a split
  seed: 42
  dev_share: 0.1
  test_share: 0.2
  columns:
  label_spellings:
  evidence: own         # own, whole, none or corpus
  corpus: corpus.jsonl
  classes:
  nli_classes:

crawl:
  snapshot: first       # Another name fetches every page anew.
  attempt: 1            # Another number retries the failures alone.
  contact:
  urls_per_claim:       # All of them.
  max_age_hours:        # A snapshot is kept, however old.
  concurrency: 16
  host_delay_seconds: 1.0
  timeout_seconds: 30
  max_megabytes: 20
  retries: 2
  render: false
  browser:
  private_hosts: []
  more_folders: []      # Where a claims file's paths may lead, besides its own folder.
  max_failure_share: 0.5

extract:
  extractor: trafilatura  # trafilatura or crawl4ai
  ocr: false            # Read scanned pages of PDFs, with Tesseract.
  reject_junk: true
  max_failure_share: 0.5

translate:
  method: seq2seq       # seq2seq or chat
  model:                # Off without one.
  prefix:
  max_failure_share: 0.05

embedder:
  model: 
    sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42
  query_model:
  pooling:
  query_prefix:
  document_prefix:

seek:
  chunker: seek         # seek, semantic or packing
  window: 3
  smoothing: 3
  percentile: 95
  max_tokens: 160
  overlap: 1            # sentences

index:
  vectors: whole        # whole or pooled
  pool: exact           # exact or hybrid

retrieve:
  scope: own_pages      # own_pages or pool
  candidates: 20
  reranker:

guard:                  # Keeps from a claim the pages that would give its label away.
  fact_checks: true
  more_sites: []
  later_pages: true

select:
  method: top_k         # top_k or cover
  top_k: 3
  words:

judge:
  kind: chat            # chat, causal or nli
  model:                # Off without one.
  prompt: src/claimseek/classifiers/prompts/completeness.txt
  max_tokens: 3500

verifier:
  kind: nli_lora        # nli_lora, causal_lora, encoder_lora, cross_attention, wording, nli, nli_joined, causal or chat
  model: 
    MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce
  prompt: src/claimseek/classifiers/prompts/verdict.txt
  when_in_doubt:
  shots:
  max_tokens: 96        # Enough for the sample's short sentences. Real pages need more.
  fit_evidence: true    # Selects the sentences that fit a LoRA verifier, which else trims the end.
  trains_on: pages      # Their best sentences, whatever the chunks; or the `selected` evidence.
  top_layers: 4         # Those that nli_lora adapts; null for all.
  epochs: 1
  patience: 2
  batch_size: 8
  accumulation: 1
  learning_rate: 1.0e-3
  optimizer: adamw
  schedule: linear
  warmup: 0.1
  weight_decay: 0.01
  dropout: 0.0
  base_dropout: 0
  balance_classes: false
  wording_share: 0
  seed: 42
  quantize: false
  lora:
    rank: 8
    alpha: 16
    modules:
    train_head: true

nli:
  method: joined        # joined, plain, or check for the verdicts of `claimseek check`
  model: 
    MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce
  size: large           # small keeps the verdicts of `check` to that model alone
  max_tokens: 512

plot:
  page:
