"""The one place where a verifier is built."""

from pathlib import Path

from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.classifiers.named import named_card
from claimseek.classifiers.settings import NliSettings
from claimseek.datasets.settings import VERDICTS
from claimseek.errors import ClaimseekError
from claimseek.models.encoder import Encoder
from claimseek.models.pairs import nli_model
from claimseek.models.runtime import Runtime
from claimseek.verdicts.classifier_verifier import ClassifierVerifier
from claimseek.verdicts.head import Head
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.ruling import Verifier


def load_verifier(
    name: str | None, nli: NliSettings, encoder: Encoder, runtime: Runtime
) -> Verifier:
    """A trained folder or `chat:MODEL` by its `name`, or else the NLI model, by its method."""
    if name:
        card = named_card(name, VERDICTS, "verdict.txt")
        return ClassifierVerifier(classifier_from(card, Path(name), runtime))
    if nli.model is None:
        raise ClaimseekError("this needs an nli.model, or a verifier")
    if nli.method == "check":
        return NliVerifier(nli_model(nli.model, runtime, nli.max_tokens), encoder, Head.shipped())
    joined = nli.method == "joined"
    return ClassifierVerifier(NliClassifier(nli.model, nli.max_tokens, VERDICTS, runtime, joined))
