import pytest
from openpyxl import load_workbook

from claimseek.errors import ClaimseekError
from claimseek.evaluation.rating_study import DIMENSIONS, draw_study, paired_tests, system_scores
from claimseek.report.rating_sheets import read_sheet, write_sheet

CLAIMS = {"a": "=1+1 is two.", "b": "Bees hum.", "c": "Otters swim.", "d": "No names here."}
SUMMARIES = {
    "alpha": {"a": "One\x07.", "b": "Two.", "c": "Three.", "d": "Four."},
    "beta": {"a": "Five.", "b": "Six.", "c": "Seven.", "d": ""},
}
STUDY = draw_study(CLAIMS, SUMMARIES, 3, seed=1)
HEADER = "item,relevance,signal_clarity,usefulness\n"


def rater(alpha, beta):
    scores = {
        "alpha": dict(zip("abc", alpha, strict=True)),
        "beta": dict(zip("abc", beta, strict=True)),
    }
    return {i.number: dict.fromkeys(DIMENSIONS, scores[i.system][i.claim_id]) for i in STUDY.items}


def test_a_study_is_seeded_shuffled_and_paired():
    pairs = [(item.system, item.claim_id) for item in STUDY.items]
    assert sorted(pairs) == [(system, id_) for system in SUMMARIES for id_ in "abc"]
    assert [system for system, _ in pairs] != ["alpha", "beta"] * 3
    assert draw_study(CLAIMS, SUMMARIES, 3, seed=1) == STUDY != draw_study(CLAIMS, SUMMARIES, 3, 2)
    with pytest.raises(ClaimseekError, match="3 have a summary in every run"):
        draw_study(CLAIMS, SUMMARIES, 4, seed=1)


def test_the_sheet_is_blind_holds_no_formula_and_is_read_back(tmp_path):
    write_sheet(path := tmp_path / "sheet.xlsx", STUDY)
    book = load_workbook(path)
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert not any(system in cell.value for cell in cells for system in SUMMARIES)
    with pytest.raises(ClaimseekError, match="row 2: `relevance` is '', and should be 1, 2 or 3"):
        read_sheet(path, STUDY)
    for row in list(book["ratings"])[1:]:
        row[3].value, row[4].value, row[5].value = 3, "2,0", "Poor"
    book.save(path)
    expected = {"relevance": 3, "signal_clarity": 2, "usefulness": 1}
    assert read_sheet(path, STUDY) == dict.fromkeys(range(1, 7), expected)


def test_a_sheet_may_be_saved_as_a_european_spreadsheet_does(tmp_path):
    rows = ["Ana's ratings;;;", "", "Item;Relevance;Signal clarity;Usefulness"]
    rows += [f"{number};3,0;2;1" for number in range(6, 0, -1)]
    (path := tmp_path / "sheet.csv").write_bytes("\r\n".join([*rows, ";;;"]).encode("utf-16"))
    expected = {"relevance": 3, "signal_clarity": 2, "usefulness": 1}
    assert read_sheet(path, STUDY) == dict.fromkeys(range(1, 7), expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "1,1,1,1\n", "lacks 5 items .the first is 2"),
        (HEADER + "1,1,1,1\n1,2,2,2\n", "row 3: item 1 is rated twice"),
        (HEADER + "1,1,4,1\n", "row 2: `signal_clarity` is '4'"),
        (HEADER + "9,1,1,1\n", "no item of the study"),
        ("claim," + HEADER + "Another study's claim,1,1,1,1\n", "made with another key"),
        ("summary," + HEADER + "Another run's summary,1,1,1,1\n", "made with another key"),
    ],
)
def test_a_faulty_sheet_names_its_row(tmp_path, text, message):
    (path := tmp_path / "sheet.csv").write_text(text)
    with pytest.raises(ClaimseekError, match=message):
        read_sheet(path, STUDY)


def test_means_kappa_and_t_match_a_count_by_hand():
    raters = [rater([1, 2, 3], [3, 3, 3]), rater([1, 2, 2], [3, 3, 3])]
    alpha, beta = list(system_scores(STUDY, raters))[:2]
    chance = (2**2 + 3**2 + 1**2) / 6**2
    assert alpha.kappa == pytest.approx((2 / 3 - chance) / (1 - chance))
    assert (alpha.mean, alpha.standard_error) == pytest.approx((11 / 6, 7**0.5 / 6))
    assert (beta.mean, beta.kappa) == (3, None)
    test = next(paired_tests(STUDY, raters))
    assert (test.difference, test.t) == pytest.approx((7 / 6, 7**0.5))
    assert test.p == pytest.approx(1 - (7 / 9) ** 0.5)
    assert next(paired_tests(STUDY, [rater([1, 1, 1], [2, 2, 2])])).p is None
