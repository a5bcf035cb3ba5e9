"""How well each extractor keeps a page's main text and drops the rest."""

import json
from pathlib import Path
from typing import get_args

import typer

from claimseek.documents.pages import extract_page
from claimseek.documents.settings import Extractor, ExtractSettings
from claimseek.records import Page, RawPage
from stages._shell import run


def main(folder: Path) -> None:
    """Score the pages in FOLDER by its `expected.json`: `{file: {with: […], without: […]}}`."""
    expected = json.loads((folder / "expected.json").read_bytes())
    for extractor in get_args(Extractor):
        kept = missed = leaked = 0
        for name, strings in expected.items():
            raw = RawPage(source=name, content_type="text/html", body=(folder / name).read_bytes())
            page = extract_page(raw, ExtractSettings(extractor=extractor))
            text = _squeezed(page.text) if isinstance(page, Page) else ""
            found = sum(_squeezed(string) in text for string in strings["with"])
            kept, missed = kept + found, missed + len(strings["with"]) - found
            leaked += sum(_squeezed(string) in text for string in strings["without"])
        f1 = 2 * kept / (2 * kept + missed + leaked)
        typer.echo(f"{extractor}: F1 {f1:.3f} ({kept} kept, {missed} missed, {leaked} leaked)")


def _squeezed(text: str) -> str:
    return " ".join(text.split())


if __name__ == "__main__":
    run(main)
