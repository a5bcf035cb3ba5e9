# Builds and scores the weights in the package. The stages are frozen, so that no other run starts
# a training: `make shipped` rebuilds them. data/sources.json pins the data, which a clone lacks.
stages:
  detector:
    frozen: true
    wdir: ..
    cmd: python -m shipped.detector
    deps:
    - data/sources.json
    - shipped/detector.py
    - shipped/detector_sentences.tsv
    - src/claimseek/claims/default_detector.py
    - src/claimseek/claims/posts.py
    - src/claimseek/models
    outs:
    - src/claimseek/weights/detector: {cache: false}
    - shipped/scores/detector.json: {cache: false}

  cover:
    frozen: true
    wdir: ..
    cmd: python -m shipped.cover
    deps:
    - data/sources.json
    - shipped/cover.py
    - src/claimseek/evidence
    - src/claimseek/models
    - src/claimseek/text
    outs:
    - src/claimseek/weights/cover.json: {cache: false, persist: true}
    - shipped/scores/cover.json: {cache: false}

  retractions:
    frozen: true
    wdir: ..
    cmd: python -m shipped.retractions
    deps:
    - data/sources.json
    - shipped/retractions.py
    - shipped/retractions_sentences.tsv
    - shipped/verdicts/public_sets.py
    - src/claimseek/evidence/retraction_kinds.py
    - src/claimseek/models
    outs:
    - src/claimseek/weights/retractions.npz: {cache: false, persist: true}
    - shipped/scores/retractions.json: {cache: false}

  heads:
    frozen: true
    wdir: ..
    cmd: python -m shipped.verdicts.heads
    deps:
    - data/sources.json
    - shipped/verdicts/heads.py
    - shipped/verdicts/made_pairs
    - shipped/verdicts/training_sets.py
    - src/claimseek/models
    - src/claimseek/tuning
    - src/claimseek/verdicts
    outs:
    - src/claimseek/weights/heads: {cache: false}

  calibrations:
    frozen: true
    wdir: ..
    cmd: python -m shipped.verdicts.calibrate
    deps:
    - data/sources.json
    - shipped/verdicts
    - src/claimseek/evidence
    - src/claimseek/tuning
    - src/claimseek/verdicts
    - src/claimseek/weights/heads
    - src/claimseek/weights/retractions.npz
    outs:
    - src/claimseek/weights/calibrations: {cache: false}

  score_verdicts:
    frozen: true
    wdir: ..
    cmd: python -m shipped.verdicts.score
    deps:
    - data/sources.json
    - shipped/scores/verdicts_before.csv
    - shipped/verdicts
    - src/claimseek/check
    - src/claimseek/claims
    - src/claimseek/documents
    - src/claimseek/evidence
    - src/claimseek/text
    - src/claimseek/verdicts
    - src/claimseek/weights/calibrations
    - src/claimseek/weights/heads
    - src/claimseek/weights/retractions.npz
    outs:
    - docs/reliability.png: {cache: false}
    - shipped/scores/verdicts.csv: {cache: false}
    - shipped/scores/verdicts.md: {cache: false}

  answers:
    frozen: true
    wdir: ..
    cmd: python -m shipped.answers
    deps:
    - data/sources.json
    - shipped/answer_sets.py
    - shipped/answers.py
    - shipped/verdicts/public_sets.py
    - src/claimseek/check
    - src/claimseek/claims
    - src/claimseek/documents
    - src/claimseek/evidence
    - src/claimseek/text
    - src/claimseek/verdicts
    - src/claimseek/weights/calibrations
    - src/claimseek/weights/detector
    - src/claimseek/weights/heads
    - src/claimseek/weights/retractions.npz
    outs:
    - src/claimseek/weights/passing.json: {cache: false, persist: true}
    - shipped/scores/answers.md: {cache: false}
