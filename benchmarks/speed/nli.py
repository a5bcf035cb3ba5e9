"""NLI verdicts, beside the transformers pipeline."""

from collections.abc import Iterator

from transformers import pipeline

from benchmarks.speed.inputs import gold_text, wice_claims
from benchmarks.speed.race import Row, empty_cache, race
from claimseek.classifiers.settings import NliSettings
from claimseek.models.hub import locate
from claimseek.models.pairs import nli_model
from claimseek.models.runtime import Runtime
from claimseek.models.settings import RuntimeSettings

_PAIRS = 200


def measure(rounds: int) -> Iterator[Row]:
    """The peer gets fp32: by default it takes the checkpoint's fp16, which processors emulate."""
    settings = NliSettings()
    ours = nli_model(str(settings.model), Runtime(RuntimeSettings()), settings.max_tokens)
    folder = str(locate(str(settings.model)).folder)
    peer = pipeline("text-classification", folder, dtype="float32")
    pairs = [(claim.text, gold_text(claim)) for claim in wice_claims(_PAIRS)]

    def our_verdicts(count: int = _PAIRS) -> list[str]:
        return [ours.outputs[rows[0].argmax()] for rows in ours.logits(pairs[:count], "NLI")]

    def peers_verdicts(count: int = _PAIRS) -> list[str]:
        inputs = [{"text": text, "text_pair": claim} for claim, text in pairs[:count]]
        return [answer["label"] for answer in peer(inputs, truncation="only_first")]

    with empty_cache():
        our_verdicts(1), peers_verdicts(1)
    laps = race({"ours": our_verdicts, "peer": peers_verdicts}, rounds)
    same = sum(map(str.__eq__, laps["ours"].result, laps["peer"].result))
    quality = f"{same} of {_PAIRS} verdicts the same"
    yield Row("NLI verdicts", "`pipeline`", laps["peer"].seconds, laps["ours"].seconds, quality)
