"""What a verifier has to beat on the X-FACT passages, on the very split of the preset."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import VerificationData
from claimseek.records import DEV, TRAIN, Claim
from stages._shell import run


def main(split: str = DEV, xfact: Path = Path("data/xfact")) -> None:
    """Print the macro-F1 of each language's majority label, and of TF-IDF."""
    claims = load_dataset(
        VerificationData(reader="xfact_passages", path=xfact, test_share=0.3)
    ).claims
    train, scored = ([claim for claim in claims if claim.split == name] for name in (TRAIN, split))
    counts = Counter((claim.language, claim.label) for claim in train)
    majority = dict(pair for pair, _ in reversed(counts.most_common()))
    predictions = {
        "each language's majority label": [majority[claim.language] for claim in scored],
        "TF-IDF, claim alone": _tfidf(train, scored, lambda claim: claim.text),
        "TF-IDF, claim and passages": _tfidf(
            train, scored, lambda c: " ".join([c.text, *c.passages])
        ),
    }
    for name, predicted in predictions.items():
        score = f1_score([claim.label for claim in scored], predicted, average="macro")
        typer.echo(f"{name}: {score:.3f} on {len(scored)} {split} claims")


def _tfidf(
    train: Sequence[Claim], scored: Sequence[Claim], text: Callable[[Claim], str]
) -> list[str]:
    model = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, min_df=2),
        LogisticRegression(C=10, class_weight="balanced", max_iter=300),
    )
    model.fit([text(claim) for claim in train], [claim.label for claim in train])
    return list(model.predict([text(claim) for claim in scored]))


if __name__ == "__main__":
    run(main)
