"""A local causal language model, prompted and not trained."""

from collections.abc import Sequence
from pathlib import Path

from transformers import AutoModelForCausalLM

from claimseek.classifiers.card import Card
from claimseek.classifiers.causal_prompts import CausalPrompts, Prompt
from claimseek.classifiers.examples import Example, Scores
from claimseek.classifiers.label_scoring import label_probabilities
from claimseek.models.quantization import load_in_4_bits
from claimseek.models.runtime import Runtime
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import Failure


class CausalClassifier:
    """Answers with the label that the model finds likeliest after the prompt."""

    def __init__(self, card: Card, runtime: Runtime) -> None:
        self.kind: str = card.kind
        self.precision: str | None = runtime.precision + ("+nf4" if card.quantize else "")
        self.labels = card.labels
        self._runtime = runtime
        base = card.base()
        self.tokenizer = Tokenizer(base)
        if card.quantize:
            self.model = load_in_4_bits(AutoModelForCausalLM, base, runtime)
        else:
            self.model = runtime.load(AutoModelForCausalLM, base)
        self.prompts = CausalPrompts(card, self.tokenizer, self.tokenizer.window(self.model.config))

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """Compare the labels' likelihoods."""
        prompts = [self.prompts.build(example) for example in examples]
        usable = [prompt.ids for prompt in prompts if isinstance(prompt, Prompt)]
        answers = list(self.prompts.answers.values())
        rows = iter(label_probabilities(self.model, usable, answers, self._runtime))
        return [
            Scores(next(rows), p.trimmed_tokens) if isinstance(p, Prompt) else p for p in prompts
        ]


def load(folder: Path, card: Card, runtime: Runtime) -> CausalClassifier:
    """The model that the card names."""
    return CausalClassifier(card, runtime)
