"""The one place where a verifier is built."""

from pathlib import Path

from claimseek.classifiers.folders import classifier_from
from claimseek.classifiers.kinds.nli import NliClassifier
from claimseek.classifiers.named import named_card
from claimseek.classifiers.settings import NliSettings
from claimseek.datasets.settings import VERDICTS
from claimseek.errors import ClaimseekError
from claimseek.models.encoder import Encoder
from claimseek.models.runtime import Runtime
from claimseek.verdicts.classifier_verifier import ClassifierVerifier
from claimseek.verdicts.decision import Verifier
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.readers import load_readers, tuned_readers
from claimseek.verdicts.tuned import tuned_in


def load_verifier(
    name: str | None, nli: NliSettings, encoder: Encoder, runtime: Runtime
) -> Verifier:
    """A tuned or trained folder or `chat:MODEL` by `name`, or else the NLI model, by its method."""
    if tuned := tuned_in(name):
        return NliVerifier(tuned_readers(tuned, nli, runtime), encoder)
    if name:
        card = named_card(name, VERDICTS, "verdict.txt")
        return ClassifierVerifier(classifier_from(card, Path(name), runtime))
    if nli.model is None:
        raise ClaimseekError("this needs an nli.model, or a verifier")
    if nli.method == "check":
        return NliVerifier(load_readers(nli, runtime), encoder)
    joined = nli.method == "joined"
    return ClassifierVerifier(NliClassifier(nli.model, nli.max_tokens, VERDICTS, runtime, joined))
