# Outside the default run: `make data`, then `dvc repro detector/dvc.yaml`.
stages:
  build_detector:
    wdir: ..
    cmd: python -m detector.build
    deps:
      - data/sources.json # It pins PoliClaim's files, which a fresh clone lacks.
      - detector/build.py
      - detector/sentences.tsv
      - src/claimseek/classifiers/kinds/probe.py
      - src/claimseek/classifiers/linear.py
    outs:
      - detector/scores.json: {cache: false}
      - src/claimseek/default_detector: {cache: false}
