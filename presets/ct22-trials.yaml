# Other detectors for English CT22, to choose among on dev and dev_test. Test is not scored.
# The classes weigh the same, as `ct22` errs mostly by false positives.
extends: ct22
set:
  detector.model: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  detector.base_dropout: 0
  detector.balance_classes: true
  detect.threshold: null
  detect.splits: [dev, dev_test]
grid:
  trial:
    nli: {}
    ensemble: {detector.wording_share: 0.3}
    policlaim: {detection.more_training: [policlaim]}
    dutch:
      detection.more_training: [ct22_dutch]
      detector.model: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce
    large: {detector.model: FacebookAI/roberta-large, detector.learning_rate: 1.5e-5}
