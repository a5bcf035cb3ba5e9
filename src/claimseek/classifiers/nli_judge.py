"""A judge of completeness for machines that cannot run a large language model."""

from collections.abc import Sequence
from itertools import compress

from claimseek.classifiers.examples import Example, Scores
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.classifiers.settings import COMPLETENESS
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.records import Failure
from claimseek.text.sentences import split_sentences

# With the default embedder, the cosine that best tells the gold sentences of WiCE's training
# subclaims from ten sentences of other pages: 86% of the first reach it, and 6% of the second.
_LEAST_SIMILARITY = 0.3

_SETTLED_OR_OPEN = COMPLETENESS.model_copy(
    update={
        "relations": {"entailment": "complete", "contradiction": "complete", "neutral": "partial"}
    }
)
_IRRELEVANT = Scores([float(name == "irrelevant") for name in COMPLETENESS.names])


class NliJudge:
    """Evidence on the claim's topic is complete if it entails or contradicts the claim.

    The topic is left to an embedder, as an NLI model often finds unrelated texts contradictory.
    """

    kind = "nli"
    labels = COMPLETENESS

    def __init__(self, model: str, max_tokens: int, embedder: Embedder, runtime: Runtime) -> None:
        self._nli = NliClassifier(model, max_tokens, _SETTLED_OR_OPEN, runtime, joined=True)
        self._embedder = embedder
        self.precision = self._nli.precision

    def score(self, examples: Sequence[Example]) -> list[Scores | Failure]:
        """A claim without evidence has nothing on its topic."""
        on_topic = [self._is_on_topic(example) for example in examples]
        read = iter(self._nli.score(list(compress(examples, on_topic))))
        return [next(read) if is_read else _IRRELEVANT for is_read in on_topic]

    def _is_on_topic(self, example: Example) -> bool:
        # Sentences, so that a chunker is not judged by how long its chunks are.
        spans = split_sentences(example.text, example.claim.language or "und")
        if not spans:
            return False
        sentences = self._embedder.documents([span.of(example.text) for span in spans])
        (claim,) = self._embedder.queries([example.claim.text])
        return bool((sentences @ claim).max() >= _LEAST_SIMILARITY)
