"""The large NLI model, beside the transformers pipeline."""

from collections.abc import Iterator

from transformers import pipeline

from benchmarks.speed.inputs import gold_text, wice_claims
from benchmarks.speed.race import Row, race
from claimseek.classifiers.settings import NliSettings
from claimseek.models.hub import locate
from claimseek.models.pair_states import StateModel
from claimseek.models.runtime import Runtime
from claimseek.models.settings import LARGE_NLI, RuntimeSettings

_PAIRS = 200


def measure(rounds: int) -> Iterator[Row]:
    """The peer gets fp32: by default it takes the checkpoint's fp16, which processors emulate."""
    ours = StateModel(LARGE_NLI, Runtime(RuntimeSettings()), NliSettings().max_tokens)
    peer = pipeline("text-classification", str(locate(LARGE_NLI).folder), dtype="float32")
    pairs = [(claim.text, gold_text(claim)) for claim in wice_claims(_PAIRS)]

    def our_verdicts(count: int = _PAIRS) -> list[str]:
        windows = [ours.windows(claim, text)[0] for claim, text in pairs[:count]]
        answers = {
            window: ours.outputs[states.logits.argmax()]
            for batch in ours.states(windows, "NLI")
            for window, states in batch.items()
        }
        return [answers[window] for window in windows]

    def peers_verdicts(count: int = _PAIRS) -> list[str]:
        inputs = [{"text": text, "text_pair": claim} for claim, text in pairs[:count]]
        return [answer["label"] for answer in peer(inputs, truncation="only_first")]

    our_verdicts(1), peers_verdicts(1)
    laps = race({"ours": our_verdicts, "peer": peers_verdicts}, rounds)
    same = sum(map(str.__eq__, laps["ours"].result, laps["peer"].result))
    quality = f"{same} of {_PAIRS} verdicts the same"
    yield Row("NLI verdicts", "`pipeline`", laps["peer"].seconds, laps["ours"].seconds, quality)
