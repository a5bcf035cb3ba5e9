"""The literal checks, in the order in which their reasons are preferred."""

from collections.abc import Sequence

from claimseek.records import Claim
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.figures import figure_objections
from claimseek.verdicts.literal.identifiers import identifier_objections
from claimseek.verdicts.literal.objection import Objection
from claimseek.verdicts.literal.quotations import quotation_objections
from claimseek.verdicts.literal.tables import table_objections

_CHECKS = (figure_objections, identifier_objections, quotation_objections, table_objections)


def objections_to(claim: Claim, lines: Sequence[Line]) -> list[Objection]:
    """Those of all checks."""
    return [objection for check in _CHECKS for objection in check(claim, lines)]
