"""The stage `check`."""

from collections.abc import Iterator
from pathlib import Path

from claimseek.blocks import in_blocks
from claimseek.check.checker import Checker
from claimseek.check.inputs import Claims, Sources
from claimseek.classifiers.examples import reviewed
from claimseek.classifiers.settings import NliSettings
from claimseek.datasets.settings import VerificationData
from claimseek.documents.settings import ExtractSettings
from claimseek.evaluation.classification import label_outcomes, score_predictions
from claimseek.evaluation.headline import write_scores
from claimseek.evaluation.outcomes import LabelOutcome, write_outcomes
from claimseek.evidence.settings import GuardSettings, SeekSettings
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import TRAIN, Claim, LabelSet, Prediction, RawPage
from claimseek.results import Result
from claimseek.storage.jsonl import read_record, read_records, write_records
from claimseek.storage.keyed import RecordFile
from claimseek.storage.problems import Problems
from claimseek.verdicts.predictions import as_prediction
from stages._shell import params, run

_CLAIMS_PER_BLOCK = 256


def main(
    claims: Path = Path("artifacts/verification/claims.jsonl"),
    labels: Path = Path("artifacts/verification/labels.json"),
    raw_pages: Path = Path("artifacts/verification/raw_pages.jsonl"),
    crawl_problems: Path = Path("artifacts/verification/crawl_problems.json"),
    results: Path = Path("artifacts/verification/check.jsonl"),
    metrics: Path = Path("metrics/check.json"),
    details: Path = Path("metrics/details/check.json"),
    outcomes: Path = Path("metrics/claims/check.csv"),
) -> None:
    """Score `claimseek check` on the held-out claims and their crawled sources.

    It is off without an NLI model, and where claims have no sources of their own.
    """
    gold, classes = list(read_records(claims, Claim)), read_record(labels, LabelSet)
    is_on = params(NliSettings).model and params(VerificationData).evidence in ("own", "whole")
    held_out = [claim for claim in gold if claim.split != TRAIN and is_on]
    crawled = RecordFile(raw_pages, RawPage, lambda page: page.source)
    failed = {each.source: each for each in read_record(crawl_problems, Problems).problems}
    made: list[Prediction] = []

    def checked(checker: Checker) -> Iterator[Result]:
        for block in in_blocks(held_out, _CLAIMS_PER_BLOCK):
            names = dict.fromkeys(source for claim in block for source in claim.sources)
            pages = [crawled.get(name) or failed[name] for name in names]
            given = Claims.of_rows(block)._replace(crawled=pages)
            # Nobody waits for a single result here, and more claims at once need less padding.
            together = checker.check_claims(given, Sources(), detect=False, at_once=len(block))
            for result, *_ in together:
                made.append(
                    as_prediction(result.id, result, classes, checker.finder.runtime.precision)
                )
                yield result

    write_records(results, checked(_checker()) if held_out else ())
    scores = score_predictions(gold, reviewed(made), classes)
    write_scores("check", scores, metrics, details)
    write_outcomes(outcomes, LabelOutcome, label_outcomes(gold, made))


def _checker() -> Checker:
    """A checker with the command's own defaults for search, selection and verdicts."""
    sections = [params(RuntimeSettings), params(ExtractSettings), params(EmbedderSettings)]
    sections += [params(SeekSettings), params(GuardSettings), params(NliSettings)]
    settings = {f"{each.section}.{key}": value for each in sections for key, value in each}
    del settings["runtime.engine"], settings["nli.method"]
    return Checker(settings=settings)


if __name__ == "__main__":
    run(main)
