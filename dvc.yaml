# Each stage lists the parameters, the data and the parts of the library that it reads, and no
# others. A test holds the lists to the code.
stages:
  # `persist` keeps this stage and the two that get data out of the run cache, as they do more than
  # write their outputs.
  check_params:
    cmd: python -m stages.check_params
    params:
      - params.yaml:
    deps: [stages/check_params.py, src/claimseek/classifiers/settings.py,
           src/claimseek/context/settings.py, src/claimseek/corpus/settings.py,
           src/claimseek/datasets/settings.py, src/claimseek/documents/settings.py,
           src/claimseek/evidence/settings.py, src/claimseek/models/settings.py,
           src/claimseek/records.py, src/claimseek/report/settings.py, src/claimseek/storage,
           src/claimseek/web/settings.py]
    outs:
      - artifacts/params_checked.txt: {persist: true}

  # DVC cannot watch a name that may be a folder, so stages depend on the folder's fingerprint.
  # While there is one, ${trigger} is a file that changes at every run.
  fingerprint_models:
    vars: [stages/triggers/models.yaml]
    cmd: python -m stages.fingerprint_models
    params: [entities.model, lookup.embedder, summary.model, detector.model, translate.model,
             embedder.model, embedder.query_model, retrieve.reranker, judge.model, verifier.model,
             nli.model]
    deps: [artifacts/params_checked.txt, "${trigger}",
           stages/fingerprint_models.py, src/claimseek/records.py, src/claimseek/storage]
    outs:
      - artifacts/fingerprints/models
      - stages/triggers/models.yaml: {cache: false, persist: true}

  # Gets a public dataset if the parameters name one, and has DVC track it in data/<name>.dvc.
  get_detection_data:
    cmd: python -m stages.get_detection_data
    params: [detection.reader, detection.path, detection.more_training, lookup.leads]
    deps: [artifacts/params_checked.txt, data/sources.json,
           stages/get_detection_data.py, src/claimseek/context/settings.py, src/claimseek/datasets,
           src/claimseek/models/settings.py, src/claimseek/records.py, src/claimseek/storage]
    outs:
      - artifacts/detection/data_found.txt: {persist: true}

  prepare_detection:
    cmd: python -m stages.prepare_detection
    params: [detection]
    deps: [artifacts/detection/data_found.txt, "${detection.path}",
           stages/prepare_detection.py, src/claimseek/datasets, src/claimseek/documents,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs:
      - artifacts/detection/claims.jsonl
      - artifacts/detection/labels.json

  entities:
    cmd: python -m stages.entities
    params: [entities, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/entities.model, artifacts/detection/claims.jsonl,
           stages/entities.py, src/claimseek/context, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/detection/entities.jsonl]

  lookup:
    cmd: python -m stages.lookup
    params: [lookup, wikipedia.language, wikipedia.api_url, wikipedia.snapshot, runtime.device,
             runtime.precision]
    deps: [artifacts/fingerprints/models/lookup.embedder, "${lookup.leads}",
           artifacts/detection/claims.jsonl, artifacts/detection/entities.jsonl,
           stages/lookup.py, src/claimseek/context, src/claimseek/models, src/claimseek/records.py,
           src/claimseek/storage, src/claimseek/text, src/claimseek/web]
    outs: [artifacts/detection/background.jsonl]

  summarize:
    cmd: python -m stages.summarize
    params: [summary, runtime.device, runtime.precision, chat.base_url, chat.snapshot,
             chat.temperature, chat.logprobs, chat.limit_field, chat.reasoning_tokens]
    deps: [artifacts/fingerprints/models/summary.model, "${summary.prompt}",
           artifacts/detection/claims.jsonl, artifacts/detection/background.jsonl,
           stages/summarize.py, src/claimseek/context, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/detection/summaries.jsonl]

  tune_detector:
    cmd: python -m stages.tune_detector
    params: [tune, detector, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/detector.model, artifacts/detection/claims.jsonl,
           artifacts/detection/labels.json, artifacts/detection/summaries.jsonl,
           stages/tune_detector.py, src/claimseek/classifiers, src/claimseek/context,
           src/claimseek/models, src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/detection/trials.json]

  train_detector:
    cmd: python -m stages.train_detector
    params: [detector, entities, lookup, summary, wikipedia.language, wikipedia.api_url,
             wikipedia.snapshot, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/detector.model, "${detector.prompt}",
           artifacts/detection/trials.json, artifacts/detection/claims.jsonl,
           artifacts/detection/labels.json, artifacts/detection/summaries.jsonl,
           stages/train_detector.py, src/claimseek/classifiers, src/claimseek/context,
           src/claimseek/models, src/claimseek/records.py, src/claimseek/storage, src/claimseek/text,
           src/claimseek/web/settings.py]
    outs:
      - artifacts/detection/detector
      - metrics/curves/detector: {cache: false}

  detect:
    cmd: python -m stages.detect
    params: [detect, runtime.device, runtime.precision, chat.base_url, chat.snapshot,
             chat.temperature, chat.logprobs, chat.limit_field, chat.reasoning_tokens]
    deps: [artifacts/fingerprints/models/detector.model, artifacts/detection/claims.jsonl,
           artifacts/detection/summaries.jsonl, artifacts/detection/detector,
           stages/detect.py, src/claimseek/classifiers, src/claimseek/context,
           src/claimseek/datasets, src/claimseek/documents, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/detection/predictions.jsonl]

  score_detection:
    cmd: python -m stages.score_detection
    deps: [artifacts/detection/claims.jsonl, artifacts/detection/labels.json,
           artifacts/detection/background.jsonl, artifacts/detection/summaries.jsonl,
           artifacts/detection/predictions.jsonl,
           stages/score_detection.py, src/claimseek/context, src/claimseek/datasets,
           src/claimseek/evaluation, src/claimseek/records.py, src/claimseek/report,
           src/claimseek/storage]
    metrics:
      - metrics/detection.json: {cache: false}
    outs:
      - metrics/details/detection.json: {cache: false}
      - metrics/claims/detection.csv: {cache: false}
      - artifacts/detection/precision_recall.png

  export_detector:
    cmd: python -m stages.export_detector
    params: [detection, detector]
    deps: [artifacts/detection/claims.jsonl, artifacts/detection/trials.json,
           artifacts/detection/detector, metrics/details/detection.json,
           stages/export_detector.py, src/claimseek/classifiers, src/claimseek/datasets/settings.py,
           src/claimseek/models, src/claimseek/records.py, src/claimseek/report,
           src/claimseek/storage]
    outs: [artifacts/models/detector]

  get_verification_data:
    cmd: python -m stages.get_verification_data
    params: [verification.reader, verification.path]
    deps: [artifacts/params_checked.txt, data/sources.json,
           stages/get_verification_data.py, src/claimseek/datasets, src/claimseek/records.py,
           src/claimseek/storage]
    outs:
      - artifacts/verification/data_found.txt: {persist: true}

  prepare_verification:
    cmd: python -m stages.prepare_verification
    params: [verification]
    deps: [artifacts/verification/data_found.txt, "${verification.path}",
           stages/prepare_verification.py, src/claimseek/datasets, src/claimseek/documents,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs:
      - artifacts/verification/claims.jsonl
      - artifacts/verification/labels.json

  fingerprint_pages:
    vars: [stages/triggers/pages.yaml]
    cmd: python -m stages.fingerprint_pages
    params: [crawl, verification]
    deps: [artifacts/params_checked.txt, artifacts/verification/claims.jsonl, "${trigger}",
           stages/fingerprint_pages.py, src/claimseek/datasets/settings.py, src/claimseek/documents,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text, src/claimseek/web]
    outs:
      - artifacts/fingerprints/pages
      - stages/triggers/pages.yaml: {cache: false, persist: true}

  crawl:
    cmd: python -m stages.crawl
    params: [crawl, verification]
    deps: [artifacts/fingerprints/pages, "${verification.path}", artifacts/verification/claims.jsonl,
           stages/crawl.py, src/claimseek/datasets/settings.py, src/claimseek/documents,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text, src/claimseek/web]
    outs:
      - artifacts/verification/raw_pages.jsonl
      - artifacts/verification/crawl_problems.json

  extract:
    cmd: python -m stages.extract
    params: [extract, verification]
    deps: [artifacts/fingerprints/pages, "${verification.path}",
           artifacts/verification/claims.jsonl, artifacts/verification/raw_pages.jsonl,
           stages/extract.py, src/claimseek/datasets/settings.py, src/claimseek/documents,
           src/claimseek/models/settings.py, src/claimseek/records.py, src/claimseek/results.py,
           src/claimseek/storage, src/claimseek/text]
    outs:
      - artifacts/verification/pages.jsonl
      - artifacts/verification/extract_problems.json

  translate:
    cmd: python -m stages.translate
    params: [translate, runtime.device, runtime.precision, chat.base_url, chat.snapshot,
             chat.temperature, chat.logprobs, chat.limit_field, chat.reasoning_tokens]
    deps: [artifacts/fingerprints/models/translate.model, artifacts/verification/claims.jsonl,
           artifacts/verification/pages.jsonl,
           stages/translate.py, src/claimseek/models, src/claimseek/records.py,
           src/claimseek/storage, src/claimseek/text]
    outs:
      - artifacts/verification/translated/claims.jsonl
      - artifacts/verification/translated/pages.jsonl

  embed:
    cmd: python -m stages.embed
    params: [embedder, verification, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/embedder.model,
           artifacts/verification/translated/pages.jsonl,
           stages/embed.py, src/claimseek/corpus, src/claimseek/datasets/settings.py,
           src/claimseek/models, src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/sentences]

  chunk:
    cmd: python -m stages.chunk
    params: [seek, embedder]
    deps: [artifacts/fingerprints/models/embedder.model,
           artifacts/verification/translated/pages.jsonl, artifacts/verification/sentences,
           stages/chunk.py, src/claimseek/corpus, src/claimseek/evidence, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/chunks.jsonl]

  plot_shifts:
    cmd: python -m stages.plot_shifts
    params: [plot, seek]
    deps: [artifacts/verification/translated/pages.jsonl, artifacts/verification/sentences,
           artifacts/verification/chunks.jsonl,
           stages/plot_shifts.py, src/claimseek/corpus, src/claimseek/evidence,
           src/claimseek/models, src/claimseek/records.py, src/claimseek/report,
           src/claimseek/results.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/shifts.png]

  index:
    cmd: python -m stages.index
    params: [index, embedder, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/embedder.model,
           artifacts/verification/translated/pages.jsonl, artifacts/verification/sentences,
           artifacts/verification/chunks.jsonl,
           stages/index.py, src/claimseek/corpus, src/claimseek/models, src/claimseek/records.py,
           src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/index]

  retrieve:
    cmd: python -m stages.retrieve
    params: [retrieve, guard, embedder, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/embedder.model,
           artifacts/fingerprints/models/embedder.query_model,
           artifacts/fingerprints/models/retrieve.reranker,
           artifacts/verification/translated/claims.jsonl,
           artifacts/verification/translated/pages.jsonl, artifacts/verification/index,
           stages/retrieve.py, src/claimseek/corpus, src/claimseek/evidence, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/candidates.jsonl]

  select:
    cmd: python -m stages.select
    params: [select, embedder, verification, retrieve.scope, verifier.kind, verifier.model,
             verifier.prompt, verifier.when_in_doubt, verifier.max_tokens, verifier.fit_evidence,
             verifier.trains_on, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/embedder.model,
           artifacts/fingerprints/models/verifier.model, "${verifier.prompt}",
           artifacts/verification/labels.json, artifacts/fingerprints/models/embedder.query_model,
           artifacts/verification/translated/claims.jsonl,
           artifacts/verification/translated/pages.jsonl, artifacts/verification/sentences,
           artifacts/verification/candidates.jsonl,
           stages/select.py, src/claimseek/classifiers, src/claimseek/corpus,
           src/claimseek/datasets/settings.py, src/claimseek/evidence, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text,
           src/claimseek/weights/cover.json]
    outs: [artifacts/verification/evidence.jsonl, artifacts/verification/training_evidence.jsonl]

  judge:
    cmd: python -m stages.judge
    params: [judge, runtime.device, runtime.precision, chat.base_url, chat.snapshot,
             chat.temperature, chat.logprobs, chat.limit_field, chat.reasoning_tokens]
    deps: [artifacts/fingerprints/models/judge.model, "${judge.prompt}",
           artifacts/verification/translated/claims.jsonl, artifacts/verification/evidence.jsonl,
           stages/judge.py, src/claimseek/classifiers, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/judgements.json]

  score_evidence:
    cmd: python -m stages.score_evidence
    deps: [artifacts/verification/claims.jsonl, artifacts/verification/pages.jsonl,
           artifacts/verification/sentences, artifacts/verification/chunks.jsonl,
           artifacts/verification/candidates.jsonl, artifacts/verification/evidence.jsonl,
           artifacts/verification/judgements.json,
           stages/score_evidence.py, src/claimseek/classifiers/settings.py, src/claimseek/corpus,
           src/claimseek/evaluation, src/claimseek/evidence, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    metrics:
      - metrics/evidence.json: {cache: false}
    outs:
      - metrics/details/evidence.json: {cache: false}
      - metrics/claims/evidence.csv: {cache: false}

  train_verifier:
    cmd: python -m stages.train_verifier
    params: [verifier, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/verifier.model, "${verifier.prompt}",
           artifacts/verification/translated/claims.jsonl, artifacts/verification/labels.json,
           artifacts/verification/training_evidence.jsonl,
           stages/train_verifier.py, src/claimseek/classifiers, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs:
      - artifacts/verification/verifier
      - metrics/curves/verifier: {cache: false}

  verify:
    cmd: python -m stages.verify
    params: [runtime.device, runtime.precision, chat.base_url, chat.snapshot, chat.temperature,
             chat.logprobs, chat.limit_field, chat.reasoning_tokens]
    deps: [artifacts/fingerprints/models/verifier.model,
           artifacts/verification/translated/claims.jsonl, artifacts/verification/evidence.jsonl,
           artifacts/verification/verifier,
           stages/verify.py, src/claimseek/classifiers, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/storage, src/claimseek/text]
    outs: [artifacts/verification/predictions.jsonl]

  verify_nli:
    cmd: python -m stages.verify_nli
    params: [nli, embedder, runtime.device, runtime.precision]
    deps: [artifacts/fingerprints/models/nli.model, artifacts/fingerprints/models/embedder.model,
           artifacts/fingerprints/models/embedder.query_model,
           artifacts/verification/translated/claims.jsonl, artifacts/verification/labels.json,
           artifacts/verification/evidence.jsonl,
           stages/verify_nli.py, src/claimseek/claims, src/claimseek/classifiers,
           src/claimseek/datasets/settings.py, src/claimseek/evidence, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/results.py, src/claimseek/storage,
           src/claimseek/text, src/claimseek/verdicts, src/claimseek/weights/calibrations,
           src/claimseek/weights/heads, src/claimseek/weights/retractions.npz]
    outs: [artifacts/verification/nli_predictions.jsonl]

  score_verification:
    cmd: python -m stages.score_verification
    deps: [artifacts/verification/claims.jsonl, artifacts/verification/labels.json,
           artifacts/verification/predictions.jsonl, artifacts/verification/nli_predictions.jsonl,
           stages/score_verification.py, src/claimseek/datasets, src/claimseek/evaluation,
           src/claimseek/records.py, src/claimseek/storage]
    metrics:
      - metrics/verification.json: {cache: false}
    outs:
      - metrics/details/verification.json: {cache: false}
      - metrics/claims/verification.csv: {cache: false}
      - metrics/claims/nli.csv: {cache: false}

  export_verifier:
    cmd: python -m stages.export_verifier
    params: [verification, verifier]
    deps: [artifacts/verification/claims.jsonl, artifacts/verification/verifier,
           metrics/details/verification.json,
           stages/export_verifier.py, src/claimseek/classifiers, src/claimseek/datasets/settings.py,
           src/claimseek/models, src/claimseek/records.py, src/claimseek/report,
           src/claimseek/storage]
    outs: [artifacts/models/verifier]

  check:
    cmd: python -m stages.check
    params: [seek, guard, extract, embedder, nli.model, nli.size, nli.max_tokens,
             verification.evidence, runtime.device, runtime.precision]
    deps: [artifacts/verification/claims.jsonl, artifacts/verification/labels.json,
           artifacts/verification/raw_pages.jsonl, artifacts/verification/crawl_problems.json,
           artifacts/fingerprints/models/embedder.model,
           artifacts/fingerprints/models/embedder.query_model,
           artifacts/fingerprints/models/nli.model,
           stages/check.py, src/claimseek/check, src/claimseek/claims, src/claimseek/classifiers,
           src/claimseek/context,
           src/claimseek/corpus, src/claimseek/datasets, src/claimseek/documents,
           src/claimseek/evaluation, src/claimseek/evidence, src/claimseek/models,
           src/claimseek/records.py, src/claimseek/report, src/claimseek/results.py,
           src/claimseek/storage, src/claimseek/text, src/claimseek/verdicts, src/claimseek/web,
           src/claimseek/weights/calibrations, src/claimseek/weights/cover.json,
           src/claimseek/weights/heads, src/claimseek/weights/retractions.npz]
    metrics:
      - metrics/check.json: {cache: false}
    outs:
      - metrics/details/check.json: {cache: false}
      - metrics/claims/check.csv: {cache: false}
      - artifacts/verification/check.jsonl

  report_detection:
    cmd: python -m stages.report_detection
    deps: [metrics/details/detection.json, artifacts/detection/precision_recall.png,
           stages/report_detection.py, src/claimseek/records.py, src/claimseek/report,
           src/claimseek/storage]
    outs: [artifacts/detection/report.md, artifacts/detection/report.html]

  report_verification:
    cmd: python -m stages.report_verification
    deps: [metrics/details/evidence.json, metrics/details/verification.json,
           metrics/details/check.json, artifacts/verification/shifts.png,
           stages/report_verification.py, src/claimseek/records.py, src/claimseek/report,
           src/claimseek/storage]
    outs: [artifacts/verification/report.md, artifacts/verification/report.html]

  report:
    cmd: python -m stages.report
    deps: [metrics/details/detection.json, metrics/details/evidence.json,
           metrics/details/verification.json, metrics/details/check.json,
           artifacts/detection/precision_recall.png, artifacts/verification/shifts.png,
           stages/report.py, src/claimseek/records.py, src/claimseek/report, src/claimseek/storage]
    outs:
      - artifacts/report.md
      - artifacts/report.html

artifacts:
  detector: {path: artifacts/models/detector, type: model, desc: Tells which claims can be checked.}
  verifier: {path: artifacts/models/verifier, type: model, desc: Gives a verdict from evidence.}

plots:
  - metrics/curves/detector/plots/metrics: {x: step, x_label: claims seen}
  - metrics/curves/verifier/plots/metrics: {x: step, x_label: claims seen}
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
  - metrics/claims/check.csv:
      title: claimseek check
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
