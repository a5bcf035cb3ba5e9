import pytest

from claimseek.records import Claim, Evidence
from claimseek.verdicts.lines import lines_by_page
from claimseek.verdicts.literal.checks import objections_to

PLANS = """\
| Plan: Basic | Backups: Yes | Phone support: No[1] | SSO: ✗ |
| Plan: Team | Backups: Yes | Phone support: Yes | SSO: ✗ |
| Plan: Pro | Backups: Yes | Phone support: Yes | SSO: ✓ |"""


def reasons(claim):
    piece = Evidence(
        page_id="a", source="a", text_sha256="", date=None, start=0, end=1, quote=PLANS, score=1
    )
    (lines,) = lines_by_page([piece], claim)
    return [each.reason for each in objections_to(Claim(id="1", text=claim, language="en"), lines)]


@pytest.mark.parametrize(
    ("claim", "cell", "row"),
    [
        ("Every plan except Basic includes SSO.", "SSO: ✗", "Team"),
        ("All of our plans come with phone support.", "Phone support: No", "Basic"),
        ("Each plan has backups, except for the Basic plan.", "Backups: Yes", "Basic"),
    ],
)
def test_one_row_that_differs_is_an_objection(claim, cell, row):
    assert reasons(claim) == [f"The source has “{cell}” for “{row}”."]


@pytest.mark.parametrize(
    "claim",
    [
        "Every plan except Basic includes phone support.",
        "All plans have backups.",
        "Not all plans have SSO.",
        "All paid plans include phone support.",
        "Almost all plans have phone support.",
        "All plans but one have phone support.",
        "All plans have backups, but only Pro has SSO.",
        "All plans include email support.",
        "All plans but Pro lack SSO.",
        "Pro has SSO for all users.",
        "Of all plans, Pro alone has SSO.",
    ],
)
def test_a_claim_that_the_cells_allow_raises_nothing(claim):
    assert reasons(claim) == []
