"""`make dry-run`: check a preset's data, keys and models, and count its tokens. Nothing is run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any

import typer

from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import needs_training
from claimseek.classifiers.prompt import around_text, read_prompt, task_prompt
from claimseek.classifiers.settings import (
    PROMPTED_KINDS,
    ClassifierSettings,
    DetectorSettings,
    JudgeSettings,
    VerifierSettings,
)
from claimseek.config.overrides import parse_overrides
from claimseek.context.settings import LookupSettings, SummarySettings
from claimseek.context.written import summary_prompt
from claimseek.datasets.dataset import Dataset
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData, VerificationData
from claimseek.errors import ClaimseekError
from claimseek.models.chat import ChatClient, estimate_tokens
from claimseek.models.hub import locate
from claimseek.models.settings import DEFAULT_EMBEDDER, ChatSettings
from claimseek.models.tokenizer import Tokenizer
from claimseek.records import TRAIN
from claimseek.storage.tables import read_table
from claimseek.web.crawl import is_url
from claimseek.web.settings import WikipediaSettings
from claimseek.web.wikipedia import Wikipedia
from scripts.presets import read_preset
from scripts.results import tasks_reached
from stages._shell import run

Params = dict[str, dict[str, Any]]
Counter = Callable[[str], int]


def main(
    preset: str,
    overrides: Annotated[list[str] | None, typer.Argument(help="More, as name=value.")] = None,
) -> None:
    """Report on each setting of the grid, and fail if any could not run."""
    recipe = read_preset(preset)
    runs = recipe.runs(preset, parse_overrides(overrides or []))
    report, tasks = _Report(), set(tasks_reached(recipe.targets))
    for row, each in {each.row: each for each in runs}.items():
        typer.echo(f"\n{row or preset} ({sum(other.row == row for other in runs)} to run)")
        params = each.params()
        if "detection" in tasks:
            report.detection(params)
        if tasks - {"detection"}:
            report.verification(params, tasks)
    if report.faults:
        raise ClaimseekError(f"{preset} cannot run until what is marked NO is put right")
    typer.echo(f"\n{preset} is ready.")


class _Report:
    def __init__(self) -> None:
        self.faults = 0

    def detection(self, params: Params) -> None:
        dataset = self._dataset(DetectionData.parse(params["detection"]))
        lookup = LookupSettings.parse(params["lookup"])
        summary = SummarySettings.parse(params["summary"])
        self._model(params, "entities.model")
        if any(params["entities"].values()):
            self._encyclopedia(lookup, WikipediaSettings.parse(params["wikipedia"]))
            self._model(params, "lookup.embedder")
        if summary.is_generated:
            with self._line("summary.model") as notes:
                summary_prompt(summary)
                _counter(str(summary.model), summary.method, params)
                notes.append(str(summary.model))
                notes += [f"up to {len(dataset.claims):,} summaries"] if dataset else []
        detector = DetectorSettings.parse(params["detector"])
        self._classifier(params, detector, dataset, pages=summary.method != "none")

    def _encyclopedia(self, lookup: LookupSettings, live: WikipediaSettings) -> None:
        with self._line(f"lookup.source = {lookup.source}") as notes:
            if lookup.source == "leads":
                notes.append(f"{sum(1 for _ in read_table(lookup.leads, 'extract')):,} articles")
            else:
                Wikipedia(live).check_access()
                notes.append(f"{60 / live.pause_seconds:g} searches a minute")

    def verification(self, params: Params, tasks: set[str]) -> None:
        data = VerificationData.parse(params["verification"])
        dataset = self._dataset(data)
        if data.evidence == "corpus":
            with self._line("verification.corpus") as notes:
                notes.append(f"{sum(1 for _ in read_table(data.corpus_path, 'text')):,} passages")
        claims = dataset.claims if dataset else []
        passages = list({text for claim in claims for text in claim.passages})
        if tasks & {"evidence", "verification"}:
            self._model(params, "translate.model", params["translate"]["method"], passages)
            self._model(params, "retrieve.reranker")
        self._model(params, "embedder.model", texts=passages)
        self._model(params, "embedder.query_model")
        pages = data.evidence == "corpus" or any(claim.sources for claim in claims)
        if "evidence" in tasks:
            self._judge(params, dataset, pages=pages)
        verifier = VerifierSettings.parse(params["verifier"])
        if "verification" in tasks:
            self._classifier(params, verifier, dataset, pages=pages)
        elif "evidence" in tasks and verifier.fit_evidence and verifier.kind.endswith("_lora"):
            self._model(params, "verifier.model")  # The evidence is measured with its tokenizer.
        if tasks & {"nli", "check"}:
            self._model(params, "nli.model")

    def _judge(self, params: Params, dataset: Dataset | None, *, pages: bool) -> None:
        judge = JudgeSettings.parse(params["judge"])
        self._classifier(params, judge, dataset, pages=pages)
        if judge.model and judge.kind == "nli":
            with self._line("the judge's embedder") as notes:
                locate(DEFAULT_EMBEDDER, weights=False)
                notes.append(DEFAULT_EMBEDDER)

    def _dataset(self, settings: DetectionData | VerificationData) -> Dataset | None:
        with self._line(f"{settings.section}.path") as notes:
            dataset = _load(type(settings), settings.model_dump_json())
            urls = {
                source for claim in dataset.claims for source in claim.sources if is_url(source)
            }
            notes.append(f"{len(dataset.claims):,} claims, {len(urls):,} URLs to crawl")
            return dataset
        return None

    def _model(self, params: Params, slot: str, kind: str = "", texts: Sequence[str] = ()) -> None:
        section, key = slot.split(".")
        if name := params[section][key]:
            with self._line(slot) as notes:
                count = _counter(name, kind, params)
                notes.append(name)
                notes += [f"{sum(map(count, texts)):,} tokens of passages"] if texts else []

    def _classifier(
        self,
        params: Params,
        settings: ClassifierSettings | JudgeSettings,
        dataset: Dataset | None,
        *,
        pages: bool,
    ) -> None:
        """Count a classifier's tokens. With `pages`, each input is taken to fill `max_tokens`."""
        if settings.model is None or settings.kind == "wording":
            return
        with self._line(f"{settings.section}.model") as notes:
            count = _counter(settings.model, settings.kind, params)
            notes.append(settings.model)
            if dataset is None:
                return
            prompt = _prompt(settings, dataset, pages=pages)
            tokens = {True: 0, False: 0}
            for claim in dataset.claims:
                text = "".join([*around_text(prompt, claim, dataset.labels), *claim.passages])
                size = settings.max_tokens if pages else min(settings.max_tokens, count(text))
                tokens[claim.split == TRAIN] += size
            if isinstance(settings, ClassifierSettings) and needs_training(settings.kind):
                if not tokens[True]:
                    raise ClaimseekError(f"{settings.kind} needs claims in the split `train`")
                notes.append(f"up to {tokens[True] * settings.epochs:,} tokens to train")
            notes.append(f"up to {tokens[False]:,} tokens to predict")

    @contextmanager
    def _line(self, subject: str) -> Iterator[list[str]]:
        notes: list[str] = []
        try:
            yield notes
        except ClaimseekError as error:
            self.faults += 1
            typer.echo(f"  NO  {subject}: {error}")
        else:
            typer.echo(f"  ok  {subject}: {'; '.join(notes)}")


@cache
def _load(kind: type[DetectionData | VerificationData], settings: str) -> Dataset:
    return load_dataset(kind.model_validate_json(settings))


def _prompt(settings: ClassifierSettings | JudgeSettings, dataset: Dataset, *, pages: bool) -> str:
    """The prompt as the stage would make it, so that a fault shows before anything is paid for."""
    if settings.kind not in PROMPTED_KINDS:
        return "$claim"
    if isinstance(settings, JudgeSettings):
        return read_prompt(settings.prompt)
    examples = [Example(claim, ("…",) if pages else claim.passages) for claim in dataset.claims]
    return task_prompt(settings, examples, dataset.labels)


def _counter(model: str, kind: str, params: Params) -> Counter:
    """A function that counts the model's tokens, or an error if the model cannot be had."""
    if kind == "chat":
        ChatClient(model, ChatSettings.parse(params["chat"])).check_access()
        return estimate_tokens
    tokenizer = Tokenizer(locate(model, weights=False))
    return lambda text: tokenizer.counts([text])[0]


if __name__ == "__main__":
    run(main)
