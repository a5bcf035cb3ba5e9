# Each stage lists the parameters, data and source files that it reads, and no others.
# `make deps` writes the source files from the imports, and a test holds the rest.
stages:
  check_params:
    cmd: python -m stages.check_params
    params:
      - params.yaml:
    deps:
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/check_params.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/console.py
      - src/claimseek/context/settings.py
      - src/claimseek/datasets/settings.py
      - src/claimseek/documents/settings.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/settings.py
      - src/claimseek/models/settings.py
      - src/claimseek/records.py
      - src/claimseek/report/settings.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/web/settings.py
    outs: [artifacts/params_checked.txt]

  # DVC cannot watch a name that may be a folder, so stages depend on the folder's fingerprint.
  # While there is one, ${trigger} is a file that changes at every run.
  fingerprint_models:
    vars: [stages/triggers/models.yaml]
    cmd: python -m stages.fingerprint_models
    params: [entities.model, lookup.embedder, summary.model, detector.model, translate.model,
             embedder.model, embedder.query_model, retrieve.reranker, judge.model, verifier.model,
             nli.model]
    deps:
      - artifacts/params_checked.txt
      - ${trigger}
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/fingerprint_models.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/jsonl.py
    outs:
      - artifacts/fingerprints/models
      - stages/triggers/models.yaml: {cache: false, persist: true}

  prepare_detection:
    cmd: python -m stages.prepare_detection
    params: [detection]
    deps:
      - artifacts/params_checked.txt
      - ${detection.path}
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/prepare_detection.py
      - src/claimseek/console.py
      - src/claimseek/datasets/dataset.py
      - src/claimseek/datasets/dates.py
      - src/claimseek/datasets/loading.py
      - src/claimseek/datasets/overlap.py
      - src/claimseek/datasets/readers
      - src/claimseek/datasets/settings.py
      - src/claimseek/datasets/splitting.py
      - src/claimseek/documents/junk.py
      - src/claimseek/errors.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/encoding.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/packed.py
      - src/claimseek/storage/tables.py
      - src/claimseek/text/language.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/detection/claims.jsonl
      - artifacts/detection/labels.json

  entities:
    cmd: python -m stages.entities
    params: [entities, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/entities.model
      - artifacts/detection/claims.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/entities.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/context/entities.py
      - src/claimseek/context/lexicon.py
      - src/claimseek/context/settings.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/engine.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/ray_engine.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/detection/entities.jsonl

  lookup:
    cmd: python -m stages.lookup
    params:
      - lookup
      - wikipedia.language
      - wikipedia.api_url
      - wikipedia.snapshot
      - runtime.device
      - runtime.precision
    deps:
      - artifacts/fingerprints/models/lookup.embedder
      - ${lookup.leads}
      - artifacts/detection/claims.jsonl
      - artifacts/detection/entities.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/lookup.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/context/leads.py
      - src/claimseek/context/ranking.py
      - src/claimseek/context/settings.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/conversion.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/embedder.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/sentence_encoders.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/encoding.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/packed.py
      - src/claimseek/storage/problems.py
      - src/claimseek/storage/tables.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
      - src/claimseek/web/api.py
      - src/claimseek/web/queries.py
      - src/claimseek/web/settings.py
      - src/claimseek/web/statuses.py
      - src/claimseek/web/store.py
      - src/claimseek/web/wikipedia.py
    outs:
      - artifacts/detection/background.jsonl

  summarize:
    cmd: python -m stages.summarize
    params:
      - summary
      - runtime.device
      - runtime.precision
      - chat.base_url
      - chat.snapshot
      - chat.temperature
      - chat.logprobs
      - chat.limit_field
      - chat.reasoning_tokens
    deps:
      - artifacts/fingerprints/models/summary.model
      - ${summary.prompt}
      - artifacts/detection/claims.jsonl
      - artifacts/detection/background.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/summarize.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/context/settings.py
      - src/claimseek/context/summaries.py
      - src/claimseek/context/written.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/generation.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/problems.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/detection/summaries.jsonl

  tune_detector:
    cmd: python -m stages.tune_detector
    params: [tune, detector, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/detector.model
      - artifacts/detection/claims.jsonl
      - artifacts/detection/labels.json
      - artifacts/detection/summaries.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/tune_detector.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/adapters.py
      - src/claimseek/classifiers/blend.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/causal_prompts.py
      - src/claimseek/classifiers/encoder_training.py
      - src/claimseek/classifiers/encoders.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/folders.py
      - src/claimseek/classifiers/kinds
      - src/claimseek/classifiers/label_scoring.py
      - src/claimseek/classifiers/label_trainer.py
      - src/claimseek/classifiers/linear.py
      - src/claimseek/classifiers/prompt.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/classifiers/trainer_checkpoints.py
      - src/claimseek/classifiers/training.py
      - src/claimseek/classifiers/trials.py
      - src/claimseek/classifiers/tuning.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/quantization.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/detection/trials.json

  train_detector:
    cmd: python -m stages.train_detector
    params: [detector, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/detector.model
      - ${detector.prompt}
      - artifacts/detection/trials.json
      - artifacts/detection/claims.jsonl
      - artifacts/detection/labels.json
      - artifacts/detection/summaries.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/train_detector.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/adapters.py
      - src/claimseek/classifiers/blend.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/causal_prompts.py
      - src/claimseek/classifiers/encoder_training.py
      - src/claimseek/classifiers/encoders.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/folders.py
      - src/claimseek/classifiers/kinds
      - src/claimseek/classifiers/label_scoring.py
      - src/claimseek/classifiers/label_trainer.py
      - src/claimseek/classifiers/linear.py
      - src/claimseek/classifiers/prompt.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/classifiers/trainer_checkpoints.py
      - src/claimseek/classifiers/training.py
      - src/claimseek/classifiers/trials.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/quantization.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/detection/detector

  detect:
    cmd: python -m stages.detect
    params:
      - detect
      - runtime.device
      - runtime.precision
      - chat.base_url
      - chat.snapshot
      - chat.temperature
      - chat.logprobs
      - chat.limit_field
      - chat.reasoning_tokens
    deps:
      - artifacts/fingerprints/models/detector.model
      - artifacts/detection/claims.jsonl
      - artifacts/detection/summaries.jsonl
      - artifacts/detection/detector
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/detect.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/adapters.py
      - src/claimseek/classifiers/blend.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/causal_prompts.py
      - src/claimseek/classifiers/encoder_training.py
      - src/claimseek/classifiers/encoders.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/folders.py
      - src/claimseek/classifiers/kinds
      - src/claimseek/classifiers/label_scoring.py
      - src/claimseek/classifiers/label_trainer.py
      - src/claimseek/classifiers/linear.py
      - src/claimseek/classifiers/prompt.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/classifiers/threshold.py
      - src/claimseek/classifiers/trainer_checkpoints.py
      - src/claimseek/classifiers/training.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/datasets/overlap.py
      - src/claimseek/datasets/splitting.py
      - src/claimseek/documents/junk.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/quantization.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/detection/predictions.jsonl

  score_detection:
    cmd: python -m stages.score_detection
    deps:
      - artifacts/detection/claims.jsonl
      - artifacts/detection/labels.json
      - artifacts/detection/background.jsonl
      - artifacts/detection/summaries.jsonl
      - artifacts/detection/predictions.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/score_detection.py
      - src/claimseek/console.py
      - src/claimseek/context/background.py
      - src/claimseek/datasets/overlap.py
      - src/claimseek/errors.py
      - src/claimseek/evaluation/calibration.py
      - src/claimseek/evaluation/classification.py
      - src/claimseek/evaluation/coverage.py
      - src/claimseek/evaluation/metrics.py
      - src/claimseek/evaluation/outcomes.py
      - src/claimseek/evaluation/significance.py
      - src/claimseek/records.py
      - src/claimseek/report/detector_plot.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cells.py
      - src/claimseek/storage/jsonl.py
    metrics:
      - metrics/detection.json: {cache: false}
    outs:
      - metrics/claims/detection.csv: {cache: false}
      - artifacts/detection/precision_recall.png

  prepare_verification:
    cmd: python -m stages.prepare_verification
    params: [verification]
    deps:
      - artifacts/params_checked.txt
      - ${verification.path}
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/prepare_verification.py
      - src/claimseek/console.py
      - src/claimseek/datasets/dataset.py
      - src/claimseek/datasets/dates.py
      - src/claimseek/datasets/loading.py
      - src/claimseek/datasets/overlap.py
      - src/claimseek/datasets/readers
      - src/claimseek/datasets/settings.py
      - src/claimseek/datasets/splitting.py
      - src/claimseek/documents/junk.py
      - src/claimseek/errors.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/encoding.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/packed.py
      - src/claimseek/storage/tables.py
      - src/claimseek/text/language.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/verification/claims.jsonl
      - artifacts/verification/labels.json

  fingerprint_pages:
    vars: [stages/triggers/pages.yaml]
    cmd: python -m stages.fingerprint_pages
    params: [crawl, verification]
    deps:
      - artifacts/params_checked.txt
      - artifacts/verification/claims.jsonl
      - ${trigger}
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/fingerprint_pages.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/datasets/settings.py
      - src/claimseek/documents/junk.py
      - src/claimseek/documents/visible.py
      - src/claimseek/errors.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/encoding.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/text/words.py
      - src/claimseek/web/browser.py
      - src/claimseek/web/client.py
      - src/claimseek/web/compression.py
      - src/claimseek/web/crawl.py
      - src/claimseek/web/fence.py
      - src/claimseek/web/fetch.py
      - src/claimseek/web/session.py
      - src/claimseek/web/settings.py
      - src/claimseek/web/statuses.py
      - src/claimseek/web/store.py
    outs:
      - artifacts/fingerprints/pages
      - stages/triggers/pages.yaml: {cache: false, persist: true}

  crawl:
    cmd: python -m stages.crawl
    params: [crawl, verification]
    deps:
      - artifacts/fingerprints/pages
      - ${verification.path}
      - artifacts/verification/claims.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/crawl.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/datasets/settings.py
      - src/claimseek/documents/junk.py
      - src/claimseek/documents/visible.py
      - src/claimseek/errors.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/encoding.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/problems.py
      - src/claimseek/text/words.py
      - src/claimseek/web/browser.py
      - src/claimseek/web/client.py
      - src/claimseek/web/compression.py
      - src/claimseek/web/crawl.py
      - src/claimseek/web/fence.py
      - src/claimseek/web/fetch.py
      - src/claimseek/web/session.py
      - src/claimseek/web/settings.py
      - src/claimseek/web/statuses.py
      - src/claimseek/web/store.py
    outs:
      - artifacts/verification/raw_pages.jsonl
      - artifacts/verification/crawl_problems.json

  extract:
    cmd: python -m stages.extract
    params: [extract, verification]
    deps:
      - artifacts/fingerprints/pages
      - ${verification.path}
      - artifacts/verification/claims.jsonl
      - artifacts/verification/raw_pages.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/extract.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/datasets/settings.py
      - src/claimseek/documents/content.py
      - src/claimseek/documents/docx.py
      - src/claimseek/documents/html.py
      - src/claimseek/documents/junk.py
      - src/claimseek/documents/pages.py
      - src/claimseek/documents/pdf.py
      - src/claimseek/documents/reading.py
      - src/claimseek/documents/settings.py
      - src/claimseek/documents/wrapping.py
      - src/claimseek/errors.py
      - src/claimseek/models/engine.py
      - src/claimseek/models/ray_engine.py
      - src/claimseek/models/settings.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/encoding.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/packed.py
      - src/claimseek/storage/problems.py
      - src/claimseek/storage/tables.py
      - src/claimseek/text/language.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/verification/pages.jsonl
      - artifacts/verification/extract_problems.json

  translate:
    cmd: python -m stages.translate
    params:
      - translate
      - runtime.device
      - runtime.precision
      - chat.base_url
      - chat.snapshot
      - chat.temperature
      - chat.logprobs
      - chat.limit_field
      - chat.reasoning_tokens
    deps:
      - artifacts/fingerprints/models/translate.model
      - artifacts/verification/claims.jsonl
      - artifacts/verification/pages.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/translate.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/translation.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/models/translators.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/problems.py
      - src/claimseek/text/language.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
    outs:
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/translated/pages.jsonl

  embed:
    cmd: python -m stages.embed
    params: [embedder, verification, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/embedder.model
      - artifacts/verification/translated/pages.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/embed.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/datasets/settings.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/sentence_store.py
      - src/claimseek/evidence/sentence_vectors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/conversion.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/embedder.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/engine.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/ray_engine.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/sentence_encoders.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
    outs:
      - artifacts/verification/sentences

  chunk:
    cmd: python -m stages.chunk
    params: [seek, embedder]
    deps:
      - artifacts/fingerprints/models/embedder.model
      - artifacts/verification/translated/pages.jsonl
      - artifacts/verification/sentences
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/chunk.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/chunkers
      - src/claimseek/evidence/chunking.py
      - src/claimseek/evidence/chunks.py
      - src/claimseek/evidence/sentence_store.py
      - src/claimseek/evidence/sentence_vectors.py
      - src/claimseek/evidence/settings.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
    outs:
      - artifacts/verification/chunks.jsonl

  plot_shifts:
    cmd: python -m stages.plot_shifts
    params: [plot, seek]
    deps:
      - artifacts/verification/translated/pages.jsonl
      - artifacts/verification/sentences
      - artifacts/verification/chunks.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/plot_shifts.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/chunk_vectors.py
      - src/claimseek/evidence/chunkers/seek.py
      - src/claimseek/evidence/chunks.py
      - src/claimseek/evidence/sentence_store.py
      - src/claimseek/evidence/sentence_vectors.py
      - src/claimseek/evidence/settings.py
      - src/claimseek/models/encoder.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/report/overview.py
      - src/claimseek/report/own_outputs.py
      - src/claimseek/report/settings.py
      - src/claimseek/report/shift_plot.py
      - src/claimseek/results.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
    outs:
      - artifacts/verification/shifts.png

  index:
    cmd: python -m stages.index
    params: [index, embedder, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/embedder.model
      - artifacts/verification/translated/pages.jsonl
      - artifacts/verification/sentences
      - artifacts/verification/chunks.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/index.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/chunk_vectors.py
      - src/claimseek/evidence/chunks.py
      - src/claimseek/evidence/index.py
      - src/claimseek/evidence/sentence_store.py
      - src/claimseek/evidence/sentence_vectors.py
      - src/claimseek/evidence/settings.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/conversion.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/embedder.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/sentence_encoders.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
    outs:
      - artifacts/verification/index

  retrieve:
    cmd: python -m stages.retrieve
    params: [retrieve, guard, embedder, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/embedder.model
      - artifacts/fingerprints/models/embedder.query_model
      - artifacts/fingerprints/models/retrieve.reranker
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/translated/pages.jsonl
      - artifacts/verification/index
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/retrieve.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/chunks.py
      - src/claimseek/evidence/guard.py
      - src/claimseek/evidence/index.py
      - src/claimseek/evidence/retrieval.py
      - src/claimseek/evidence/settings.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/conversion.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/embedder.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/sentence_encoders.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
    outs:
      - artifacts/verification/candidates.jsonl

  select:
    cmd: python -m stages.select
    params: [select, embedder, verification, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/embedder.model
      - artifacts/fingerprints/models/embedder.query_model
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/translated/pages.jsonl
      - artifacts/verification/sentences
      - artifacts/verification/candidates.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/select.py
      - src/claimseek/blocks.py
      - src/claimseek/console.py
      - src/claimseek/datasets/settings.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/chunk_vectors.py
      - src/claimseek/evidence/chunks.py
      - src/claimseek/evidence/cover/greedy.py
      - src/claimseek/evidence/cover/needs.py
      - src/claimseek/evidence/cover/signals.py
      - src/claimseek/evidence/cover/weights.py
      - src/claimseek/evidence/guard.py
      - src/claimseek/evidence/selection.py
      - src/claimseek/evidence/sentence_store.py
      - src/claimseek/evidence/sentence_vectors.py
      - src/claimseek/evidence/settings.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/conversion.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/embedder.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/sentence_encoders.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/anaphora.py
      - src/claimseek/text/hearsay.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/verification/evidence.jsonl

  judge:
    cmd: python -m stages.judge
    params:
      - judge
      - runtime.device
      - runtime.precision
      - chat.base_url
      - chat.snapshot
      - chat.temperature
      - chat.logprobs
      - chat.limit_field
      - chat.reasoning_tokens
    deps:
      - artifacts/fingerprints/models/judge.model
      - ${judge.prompt}
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/evidence.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/judge.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/adapters.py
      - src/claimseek/classifiers/blend.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/causal_prompts.py
      - src/claimseek/classifiers/encoder_training.py
      - src/claimseek/classifiers/encoders.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/folders.py
      - src/claimseek/classifiers/judge.py
      - src/claimseek/classifiers/kinds
      - src/claimseek/classifiers/label_scoring.py
      - src/claimseek/classifiers/label_trainer.py
      - src/claimseek/classifiers/linear.py
      - src/claimseek/classifiers/prompt.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/classifiers/trainer_checkpoints.py
      - src/claimseek/classifiers/training.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/quantization.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/verification/judgements.json

  score_evidence:
    cmd: python -m stages.score_evidence
    deps:
      - artifacts/verification/claims.jsonl
      - artifacts/verification/pages.jsonl
      - artifacts/verification/sentences
      - artifacts/verification/chunks.jsonl
      - artifacts/verification/candidates.jsonl
      - artifacts/verification/evidence.jsonl
      - artifacts/verification/judgements.json
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/score_evidence.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evaluation/evidence.py
      - src/claimseek/evaluation/gold.py
      - src/claimseek/evaluation/metrics.py
      - src/claimseek/evaluation/outcomes.py
      - src/claimseek/evidence/chunks.py
      - src/claimseek/evidence/sentence_store.py
      - src/claimseek/evidence/sentence_vectors.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/settings.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/cells.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/keyed.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    metrics:
      - metrics/evidence.json: {cache: false}
    outs:
      - metrics/claims/evidence.csv: {cache: false}

  train_verifier:
    cmd: python -m stages.train_verifier
    params: [verifier, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/verifier.model
      - ${verifier.prompt}
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/labels.json
      - artifacts/verification/evidence.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/train_verifier.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/adapters.py
      - src/claimseek/classifiers/blend.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/causal_prompts.py
      - src/claimseek/classifiers/encoder_training.py
      - src/claimseek/classifiers/encoders.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/folders.py
      - src/claimseek/classifiers/kinds
      - src/claimseek/classifiers/label_scoring.py
      - src/claimseek/classifiers/label_trainer.py
      - src/claimseek/classifiers/linear.py
      - src/claimseek/classifiers/prompt.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/classifiers/trainer_checkpoints.py
      - src/claimseek/classifiers/training.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/quantization.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/verification/verifier

  verify:
    cmd: python -m stages.verify
    params:
      - runtime.device
      - runtime.precision
      - chat.base_url
      - chat.snapshot
      - chat.temperature
      - chat.logprobs
      - chat.limit_field
      - chat.reasoning_tokens
    deps:
      - artifacts/fingerprints/models/verifier.model
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/evidence.jsonl
      - artifacts/verification/verifier
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/verify.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/adapters.py
      - src/claimseek/classifiers/blend.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/causal_prompts.py
      - src/claimseek/classifiers/encoder_training.py
      - src/claimseek/classifiers/encoders.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/folders.py
      - src/claimseek/classifiers/kinds
      - src/claimseek/classifiers/label_scoring.py
      - src/claimseek/classifiers/label_trainer.py
      - src/claimseek/classifiers/linear.py
      - src/claimseek/classifiers/prompt.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/classifiers/trainer_checkpoints.py
      - src/claimseek/classifiers/training.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/chat.py
      - src/claimseek/models/chat_frame.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/endpoint.py
      - src/claimseek/models/engine.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/prompt_files.py
      - src/claimseek/models/quantization.py
      - src/claimseek/models/ray_engine.py
      - src/claimseek/models/replies.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/words.py
    outs:
      - artifacts/verification/predictions.jsonl

  verify_nli:
    cmd: python -m stages.verify_nli
    params: [nli, embedder, runtime.device, runtime.precision]
    deps:
      - artifacts/fingerprints/models/nli.model
      - artifacts/fingerprints/models/embedder.model
      - artifacts/fingerprints/models/embedder.query_model
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/labels.json
      - artifacts/verification/evidence.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/verify_nli.py
      - src/claimseek/blocks.py
      - src/claimseek/classifiers/card.py
      - src/claimseek/classifiers/examples.py
      - src/claimseek/classifiers/kinds/nli.py
      - src/claimseek/classifiers/settings.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/evidence/cover/needs.py
      - src/claimseek/evidence/relevance.py
      - src/claimseek/models/allocator.py
      - src/claimseek/models/batching.py
      - src/claimseek/models/conversion.py
      - src/claimseek/models/derived.py
      - src/claimseek/models/embedder.py
      - src/claimseek/models/encoder.py
      - src/claimseek/models/fast_tokenizer.py
      - src/claimseek/models/hub.py
      - src/claimseek/models/mixed_precision.py
      - src/claimseek/models/pairs.py
      - src/claimseek/models/runtime.py
      - src/claimseek/models/sentence_encoders.py
      - src/claimseek/models/settings.py
      - src/claimseek/models/tokenizer.py
      - src/claimseek/progress.py
      - src/claimseek/records.py
      - src/claimseek/results.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cache.py
      - src/claimseek/storage/cache_folder.py
      - src/claimseek/storage/jsonl.py
      - src/claimseek/storage/vectors.py
      - src/claimseek/text/anaphora.py
      - src/claimseek/text/clauses.py
      - src/claimseek/text/hearsay.py
      - src/claimseek/text/language.py
      - src/claimseek/text/lexical.py
      - src/claimseek/text/markup.py
      - src/claimseek/text/sentences.py
      - src/claimseek/text/spans.py
      - src/claimseek/text/subjects.py
      - src/claimseek/text/values.py
      - src/claimseek/text/words.py
      - src/claimseek/verdicts/case.py
      - src/claimseek/verdicts/conflicts.py
      - src/claimseek/verdicts/head.json
      - src/claimseek/verdicts/head.py
      - src/claimseek/verdicts/inference.py
      - src/claimseek/verdicts/lines.py
      - src/claimseek/verdicts/marks.py
      - src/claimseek/verdicts/nli_verifier.py
      - src/claimseek/verdicts/opinion.py
      - src/claimseek/verdicts/predictions.py
      - src/claimseek/verdicts/probes.safetensors
      - src/claimseek/verdicts/quotes.py
      - src/claimseek/verdicts/rivals.py
      - src/claimseek/verdicts/ruling.py
      - src/claimseek/verdicts/rumours.py
      - src/claimseek/verdicts/signals.py
    outs:
      - artifacts/verification/nli_predictions.jsonl

  score_verification:
    cmd: python -m stages.score_verification
    deps:
      - artifacts/verification/claims.jsonl
      - artifacts/verification/labels.json
      - artifacts/verification/predictions.jsonl
      - artifacts/verification/nli_predictions.jsonl
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/score_verification.py
      - src/claimseek/console.py
      - src/claimseek/datasets/overlap.py
      - src/claimseek/errors.py
      - src/claimseek/evaluation/classification.py
      - src/claimseek/evaluation/metrics.py
      - src/claimseek/evaluation/outcomes.py
      - src/claimseek/evaluation/significance.py
      - src/claimseek/records.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/cells.py
      - src/claimseek/storage/jsonl.py
    metrics:
      - metrics/verification.json: {cache: false}
    outs:
      - metrics/claims/verification.csv: {cache: false}
      - metrics/claims/nli.csv: {cache: false}

  report:
    cmd: python -m stages.report
    deps:
      - metrics/detection.json
      - metrics/evidence.json
      - metrics/verification.json
      - artifacts/detection/precision_recall.png
      - artifacts/verification/shifts.png
      - stages/__init__.py
      - stages/_fingerprints.py
      - stages/_shell.py
      - stages/report.py
      - src/claimseek/console.py
      - src/claimseek/errors.py
      - src/claimseek/records.py
      - src/claimseek/report/pipeline_page.py
      - src/claimseek/report/summary.py
      - src/claimseek/report/templates
      - src/claimseek/report/templating.py
      - src/claimseek/settings.py
      - src/claimseek/storage/atomic.py
      - src/claimseek/storage/jsonl.py
    outs:
      - artifacts/report.md
      - artifacts/report.html

plots:
  - metrics/claims/detection.csv:
      title: Detector
      template: confusion
      x: predicted
      y: gold
  - artifacts/detection/precision_recall.png
  - metrics/claims/verification.csv:
      title: Verifier
      template: confusion
      x: predicted
      y: gold
  - metrics/claims/nli.csv:
      title: Untrained NLI verifier
      template: confusion
      x: predicted
      y: gold
  - metrics/claims/evidence.csv:
      title: Similarity of claim and evidence
      template: metrics/histogram.vl.json
      x: similarity
      x_label: mean cosine
      y: words
  - artifacts/verification/shifts.png
