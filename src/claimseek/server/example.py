"""The letter that the README checks, and the sample's pages that speak of its town."""

from pathlib import Path

# A wheel brings these few of the repository's files along, under the same paths.
_IN_A_WHEEL = Path(__file__).with_name("repository")
_ROOT = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else Path(__file__).parents[3]

LETTER = _ROOT / "docs/example/letter.md"
SOURCES = sorted(_ROOT.glob("data/sample/verification/pages/en-harrowmere-*"))
