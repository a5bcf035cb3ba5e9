"""How far a table's row has a claim's words, where its neighbours have most of them too."""

import regex

from claimseek.evidence.cover.needs import Needs, stem_set
from claimseek.text.rows import parse_row

_ONLY_IN_THE_CAPTION = 0.7
_UNDER_ANOTHER_LABEL = 0.8
_DECIMAL = regex.compile(r"(?<![\d.,])\d+[.,]\d\d?(?![.,]?\d)")


def row_matches(line: str, needs: Needs) -> list[float]:
    """From 0 to 1 for each of the claim's stems.

    Every row has the caption, and the rows below one have its label before their own.
    """
    claim = needs.text.replace(",", ".")
    # Among so many figures, the 8 of 0.8 would match that of 8.1 by chance.
    line = _DECIMAL.sub(lambda figure: figure[0] * (figure[0].replace(",", ".") in claim), line)
    subject, cells = row = parse_row(line)
    own, anywhere = stem_set(" | ".join([*(subject[1:] or subject), *cells])), stem_set(line)
    is_named = not stem_set(row.label).isdisjoint(needs.stems)
    worth = 1 if is_named else _UNDER_ANOTHER_LABEL
    return [
        worth * max(stem in own, _ONLY_IN_THE_CAPTION * (stem in anywhere)) for stem in needs.stems
    ]
