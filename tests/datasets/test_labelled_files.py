import json

import pytest

from claimseek import ClaimseekError
from claimseek.datasets.label_spellings import parse_meanings
from claimseek.datasets.labelled_file import read_labelled

YES, NO, FALSE, OPEN = "supported", "unsupported", "refuted", "not_enough_evidence"


@pytest.fixture
def read(tmp_path):
    def read(content, *meanings, name="rows.jsonl"):
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (tmp_path / name).write_text(text, "utf-8")
        return read_labelled(tmp_path / name, parse_meanings(meanings))

    return read


def claims(*labels):
    return [{"claim": "It rains.", "passages": ["It pours."], "label": each} for each in labels]


@pytest.mark.parametrize(
    ("spellings", "labels"),
    [
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], [YES, FALSE, OPEN]),
        (["SUPPORT", "CONTRADICT", "NOTENOUGHINFO"], [YES, FALSE, OPEN]),
        (["entailment", "contradiction", "neutral"], [YES, FALSE, OPEN]),
        ([" Supported", "Not-Supported", "partially_supported"], [YES, NO, NO]),
        ([1, 0, 1.0, "0,0", "1.00"], [YES, NO, YES, NO, YES]),
        ([True, False, "Yes", "n", "WAHR", "１"], [YES, NO, YES, NO, YES, YES]),
        (["faithful", "hallucinated", "PASS", "FAIL"], [YES, NO, YES, NO]),
        (["true", "false", "unverifiable"], [YES, FALSE, OPEN]),
        (["conflicting", "not_enough_evidence"], ["conflicting", OPEN]),
    ],
)
def test_labels_are_read_as_people_spell_them(read, spellings, labels):
    assert [row.label for row in read(claims(*spellings)).rows] == labels


@pytest.mark.parametrize("numbers", [(0, 1, 2), (1, 0, -1), (1, 10, 0)])
def test_numbered_classes_are_not_guessed(read, numbers):
    with pytest.raises(ClaimseekError, match=f"line 1: .* '{numbers[0]}' means .*--label"):
        read(claims(*numbers))
    meanings = map("{}={}".format, numbers, ("Supported", "not enough evidence", "refuted"))
    file = read(claims(*numbers), *meanings)
    assert ([row.label for row in file.rows], file.may_be_reversed) == ([YES, OPEN, FALSE], False)


def test_the_users_meanings_go_before_ours(read):
    assert read(claims(1, 0)).may_be_reversed
    file = read(claims(1, 0), "1=unsupported", "0=supported")
    assert ([row.label for row in file.rows], file.may_be_reversed) == ([NO, YES], False)


def test_rows_without_a_label_are_counted_and_the_others_keep_their_ids(read, caplog):
    text = "Labels of May\n\nClaim;Passages;LABEL\nA;a;\nB;b;1\nC;c;n/a\nD;d;0\nE;e;Unsure\n"
    file = read(text, "unsure=none", name="rows.csv")
    assert [(row.subject.id, row.subject.text, row.label) for row in file.rows] == [
        ("2", "B", YES),
        ("4", "D", NO),
    ]
    assert "no label: 3 of 5 rows" in caplog.text


def test_an_answer_is_supported_or_not_and_a_bad_one_costs_only_its_row(read, caplog):
    answer = {"user_input": "When?", "response": "In 1992.", "retrieved_contexts": ["1993"]}
    file = read([answer | {"label": "refuted"}, {"label": 1}, answer | {"label": "faithful"}])
    assert [(row.subject.question, row.label) for row in file.rows] == [
        ("When?", NO),
        ("When?", YES),
    ]
    assert (file.labelled, "line 2" in caplog.text) == (3, True)


def test_the_export_of_the_review_page_is_grouped_by_review(read):
    exported = {"id": "a1-3-1", "language": "en", "note": "", "review": "Spring letter"}
    (row,) = read([claims("conflicting")[0] | exported]).rows
    assert (row.subject.id, row.label, row.group) == ("a1-3-1", "conflicting", "Spring letter")


@pytest.mark.parametrize(
    ("text", "meanings", "message"),
    [
        ("claim,verdict\nA,true\n", [], "has no labels: give its rows the column `label`"),
        ("sentence,label\nA,true\n", [], "no row with a `claim` or an `answer`"),
        ("claim,label\nA,true\nB,maybe\nC,sort of\n", [], "row 3: .*'maybe'.*nor 'sort of'"),
        ("claim,label\nA,true\nB, or C,true\nD,true\n", [], "row 3 has 3 cells"),
        ("claim,label\nA,true\n", ["true=right"], "should be SPELLING=MEANING"),
    ],
)
def test_a_fault_is_named(read, text, meanings, message):
    with pytest.raises(ClaimseekError, match=message):
        read(text, *meanings, name="rows.csv")
