"""How often `lookup` gives a name the right article, by the model-labelled `links.tsv`."""

from collections import defaultdict
from pathlib import Path

import typer
from scipy.stats import binomtest

from claimseek.context.background import Background, Entity, Mentions
from claimseek.context.leads import LeadsFile
from claimseek.context.ranking import look_up
from claimseek.context.settings import LookupSettings
from claimseek.datasets.loading import load_dataset
from claimseek.datasets.settings import DetectionData
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import DEV, TRAIN, Claim
from claimseek.storage.tables import Row, read_table
from stages._shell import run

Place = tuple[str, int]
"""A claim's id, and where the name starts in it."""

_LABELS = Path(__file__).with_suffix(".tsv")


def main(data: Path = Path("data")) -> None:
    """The names are those that `entities` found, so its model does not run."""
    datasets = (DetectionData(reader=name, path=data / name) for name in ("policlaim", "ct22"))
    claims = {claim.id: claim for each in datasets for claim in load_dataset(each).claims}
    leads = LeadsFile(data / "wikipedia/leads.jsonl.gz")
    embedder = Embedder(EmbedderSettings(), Runtime(RuntimeSettings()))
    rows = list(read_table(_LABELS, "claim"))
    right = {(row["claim"], int(row["start"])): row["right"].split("|") for row in rows}
    typer.echo("| split | ranking | links | right | precision | the paper's right links kept |")
    typer.echo("| --- " * 6 + "|")
    for split in (TRAIN, DEV):
        mentions = _mentions([row for row in rows if row["split"] == split], claims)
        named = [claims[each.claim_id] for each in mentions]
        papers: set[Place] = set()
        for settings in (LookupSettings(ranking="paper"), LookupSettings(ranking="fit")):
            links = _titles(look_up(named, mentions, leads, embedder, settings))
            hits = {place for place, title in links.items() if title in right[place]}
            papers = hits if settings.ranking == "paper" else papers
            counts = f"{len(links)} | {len(hits)} | {_share(len(hits), len(links))}"
            kept = _share(len(hits & papers), len(papers))
            typer.echo(f"| {split} | `{settings.ranking}` | {counts} | {kept} |")


def _mentions(rows: list[Row], claims: dict[str, Claim]) -> list[Mentions]:
    entities = defaultdict(list)
    for row in rows:
        start, end = int(row["start"]), int(row["end"])
        name = claims[row["claim"]].text[start:end]
        entities[row["claim"]].append(Entity(text=name, type=row["type"], start=start, end=end))
    return [Mentions(claim_id=claim_id, entities=tuple(own)) for claim_id, own in entities.items()]


def _titles(backgrounds: list[Background]) -> dict[Place, str]:
    return {
        (background.claim_id, link.entity.start): link.article.title
        for background in backgrounds
        for link in background.links
        if link.article and link.kept
    }


def _share(count: int, total: int) -> str:
    interval = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.1%} ({100 * interval.low:.1f} to {100 * interval.high:.1f})"


if __name__ == "__main__":
    run(main)
