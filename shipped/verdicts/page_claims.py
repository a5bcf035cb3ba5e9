"""Our claims about real pages, in twelve languages."""

from pathlib import Path

from claimseek.check.inputs import read_document
from claimseek.documents.settings import ExtractSettings
from claimseek.records import Claim
from claimseek.web.settings import CrawlSettings
from shipped.verdicts.public_sets import DATA, Half, Row, json_lines

_CLAIMS = Path(__file__).with_name("real_pages") / "claims.jsonl"


def page_claims(half: Half) -> list[Row]:
    """Each with its page as its only passage."""
    split = "dev" if half == "choose" else "test"
    rows = [row for row in json_lines(_CLAIMS) if row["split"] == split]
    texts = {
        name: read_document(str(DATA / "pages" / name), CrawlSettings(), ExtractSettings()).text
        for name in {row["sources"][0] for row in rows}
    }
    return [
        Row(
            name,
            Claim(
                id=row["id"],
                text=row["claim"],
                language=row["language"],
                passages=(texts[name],),
                label=row["label"],
            ),
        )
        for row in rows
        for name in row["sources"]
    ]
