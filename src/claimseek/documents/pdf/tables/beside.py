"""Tables that stand side by side, and so share their lines."""

from collections.abc import Sequence
from itertools import pairwise

from claimseek.documents.pdf.shapes import Box, overlap
from claimseek.documents.tables.cells import figure_columns


def tables_beside(
    header: Sequence[Sequence[str]], body: Sequence[Sequence[str]], columns: Sequence[Box]
) -> list[slice]:
    """The columns of each. Labels after amounts start one, if the header or a wide gap agrees."""
    figures = figure_columns(body)
    gaps = [-overlap(one, other) for one, other in pairwise(columns)]
    starts = [
        at
        for at in range(2, len(columns) - 1)
        if at not in figures
        and at - 1 in figures
        and at + 1 in figures
        and (
            header[-1][at] == header[-1][0]
            or (2 * at == len(columns) and gaps[at - 1] > 1.5 * sorted(gaps)[-2])
        )
    ]
    return [slice(*pair) for pair in pairwise([0, *starts, len(columns)])]
