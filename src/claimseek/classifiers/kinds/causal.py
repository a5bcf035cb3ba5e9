"""A local causal language model, prompted and not trained."""

from collections.abc import Sequence
from pathlib import Path

from transformers import AutoModelForCausalLM

from claimseek.classifiers.card import Card
from claimseek.classifiers.causal_prompts import CausalPrompts, Prompt
from claimseek.classifiers.examples import Example, Scores, score_usable
from claimseek.classifiers.label_scoring import label_probabilities
from claimseek.models.mixed_precision import all_in_fp32
from claimseek.models.quantization import load_in_4_bits
from claimseek.models.runtime import Runtime
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Failure

# bf16 moved the ratio of the two likeliest labels by up to 9% on the sample's training claims.
_CLOSE_CALL = 1.1


class CausalClassifier:
    """Answers with the label that the model finds likeliest after the prompt."""

    def __init__(self, card: Card, runtime: Runtime) -> None:
        self.kind: str = card.kind
        self.precision: str | None = runtime.precision + ("+nf4" if card.quantize else "")
        self.labels = card.labels
        self._runtime = runtime
        self._rechecks = runtime.mixes_precisions and not card.quantize
        base = card.base()
        self.tokenizer = Tokenizer(base)
        if card.quantize:
            self.model = load_in_4_bits(AutoModelForCausalLM, base, runtime)
        else:
            self.model = runtime.load_scorer(AutoModelForCausalLM, base)
        self.prompts = CausalPrompts(card, self.tokenizer, self.tokenizer.window(self.model.config))

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """Compare the labels' likelihoods."""
        return score_usable([self.prompts.build(example) for example in examples], self._score)

    def _score(self, prompts: list[Prompt]) -> list[Scores]:
        rows = self._probabilities(prompts)
        if self._rechecks:
            with all_in_fp32():
                rows |= self._probabilities([p for p, row in rows.items() if _is_close(row)])
        return [Scores(rows[prompt], prompt.trimmed_tokens) for prompt in prompts]

    def _probabilities(self, prompts: list[Prompt]) -> dict[Prompt, list[float]]:
        answers = list(self.prompts.answers.values())
        rows = label_probabilities(self.model, [p.ids for p in prompts], answers, self._runtime)
        return dict(zip(prompts, rows, strict=True))


def _is_close(probabilities: list[float]) -> bool:
    best, *others = sorted(probabilities, reverse=True)
    return any(best < _CLOSE_CALL * other for other in others)


def load(folder: Path, card: Card, runtime: Runtime) -> CausalClassifier:
    """The model that the card names."""
    return CausalClassifier(card, runtime)
