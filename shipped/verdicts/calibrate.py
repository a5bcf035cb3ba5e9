"""Calibrate each head on the halves for choosing, from sets that it never trained on."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from claimseek.check.evidence_finder import EvidenceFinder
from claimseek.check.inputs import Claims, Sources
from claimseek.check.parameters import GATHERING, settings_for
from claimseek.claims.subjects import standalone_claim
from claimseek.storage.jsonl import write_json
from claimseek.tuning.calibrating import fit_calibration
from claimseek.tuning.lessons import Lesson
from claimseek.tuning.stored_states import stored_features
from claimseek.verdicts.calibration import Calibration, Chances
from claimseek.verdicts.comparison import Comparison
from claimseek.verdicts.head import Head
from claimseek.verdicts.lines import lines_by_page
from claimseek.verdicts.reader import FITTED_MODELS, calibration_file, head_file
from claimseek.verdicts.readers import suits_the_large_model
from shipped.verdicts.heads import STATES, fitted_model
from shipped.verdicts.page_claims import page_claims
from shipped.verdicts.public_sets import SETS, Row, sample
from stages._shell import run

# The small model mostly reads other scripts, so English must not outweigh our pages.
_FOR_THE_SMALL_MODEL = slice(None, None, 4)
# Only these tell a false claim from an open one. Refutations are few, so it takes more rows.
_THREE_WAY_A_SIDE = {
    **{"ragtruth summary": 60, "ragtruth data2txt": 60},
    **{"check_covid": 120, "factcheck_bench": 150},
}


def lessons(rows: Sequence[Row], finder: EvidenceFinder) -> Iterator[Lesson]:
    """Each claim beside its one source's evidence, as `check` reads it."""
    given = Claims.of_rows(row.claim for row in rows)
    for each in finder.find(given, Sources(), standalone_claim, from_every_source=True):
        for lines in lines_by_page(each.findings.evidence, each.claim.text):
            pair = Comparison(each.claim, lines, finder.embedder).whole
            yield Lesson(pair, str(each.claim.label))


def main(states: Path = STATES) -> None:
    """MEMERAG is left out, as its authors ask that nothing be fitted to it."""
    finder = EvidenceFinder(settings_for(GATHERING, {}))
    every_set = [row for name in SETS if "memerag" not in name for row in sample(name, "choose")]
    three_way = [row for name, n in _THREE_WAY_A_SIDE.items() for row in sample(name, "choose", n)]
    pages, *public = (
        list(lessons(rows, finder)) for rows in (page_claims("choose"), every_set, three_way)
    )
    for size in FITTED_MODELS:
        of_every_set, of_three_way = (_fitted(size, own, pages, states).lines for own in public)
        lines = of_three_way | {"supported": of_every_set["supported"]}
        write_json(calibration_file(size), Calibration(lines=lines))


def _fitted(size: str, public: list[Lesson], pages: list[Lesson], states: Path) -> Calibration:
    if size == "large":
        own = [each for each in (*public, *pages) if suits_the_large_model(each.pair)]
    else:
        own = [*public[_FOR_THE_SMALL_MODEL], *pages]
    head = Head.load(head_file(size))
    read = stored_features([each.pair for each in own], fitted_model(size), states)
    whole = [(each, its[0]) for each, its in zip(own, read, strict=True) if len(its) == 1]
    readings = [Chances.of(head.answer(features).statement) for _, features in whole]
    return fit_calibration(readings, [each.label for each, _ in whole])


if __name__ == "__main__":
    run(main)
