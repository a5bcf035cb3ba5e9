import csv
import json

import pandas as pd
import pytest

from claimseek.datasets.answers_file import read_answers
from claimseek.errors import ClaimseekError
from claimseek.records import AnswerRow, BadRow, Passage

TEXTS = ["It's “old”.", "It opened\nin 1987."]
ROW = AnswerRow(id="1", question="When?", answer="1987", passages=[Passage(text=t) for t in TEXTS])
OURS = "question", "answer", "passages"
RAGAS = "user_input", "response", "retrieved_contexts"
DEEPEVAL = "input", "actual_output", "retrieval_context"


@pytest.fixture
def read(tmp_path):
    def rows(*lines, suffix=".jsonl"):
        path = tmp_path / f"answers{suffix}"
        with path.open("w", newline="", encoding="utf-8") as file:
            if suffix == ".csv":
                csv.writer(file).writerows(lines)
            else:
                file.writelines(f"{x if isinstance(x, str) else json.dumps(x)}\n" for x in lines)
        return list(read_answers(path))

    return rows


def test_one_row_of_objects_is_no_table_by_columns(read):
    (row,) = read({"answer": {"year": 1987}, "passages": {"id": "a", "text": "Old."}})
    assert (row.answer, row.passages) == ('{"year": 1987}', (Passage(id="a", text="Old."),))


@pytest.mark.parametrize("columns", [OURS, RAGAS, DEEPEVAL, ("question", "answer", "contexts")])
def test_each_programs_columns_give_the_same_row(read, columns):
    assert read(dict(zip(columns, ("When?", 1987, TEXTS), strict=True))) == [ROW]


@pytest.mark.parametrize(
    "cell", [json.dumps(TEXTS), repr(TEXTS), f"[{TEXTS[0]!r}\n {TEXTS[1]!r}]", "|".join(TEXTS)]
)
def test_a_cell_holds_a_list_as_json_python_numpy_or_deepeval_write_it(read, cell):
    assert read(DEEPEVAL, ("When?", "1987", cell), suffix=".csv") == [ROW]


@pytest.mark.parametrize(
    "header",
    [
        ("User Input", "Response", "Retrieved Contexts"),
        ("input", "actualOutput", "retrievalContext"),
    ],
)
def test_a_header_may_be_spelt_with_spaces_or_in_camel_case(read, header):
    assert read(header, ("When?", "1987", repr(TEXTS)), suffix=".csv") == [ROW]
    assert read(dict(zip(header, ("When?", "1987", TEXTS), strict=True))) == [ROW]


@pytest.mark.parametrize(
    ("suffix", "save"),
    [
        (".csv", pd.DataFrame.to_csv),
        (".xlsx", pd.DataFrame.to_excel),
        (".json", pd.DataFrame.to_json),
        (".json", lambda table, path: table.to_json(path, orient="records", indent=2)),
        (".json", lambda table, path: path.write_text(json.dumps(table.to_dict("records")))),
    ],
)
def test_a_table_reads_the_same_however_pandas_saves_it(tmp_path, suffix, save):
    rows = [dict(zip(RAGAS, ("When?", "1987", TEXTS), strict=True)), {"response": "No."}]
    save(pd.DataFrame(rows), tmp_path / f"a{suffix}")
    assert list(read_answers(tmp_path / f"a{suffix}")) == [ROW, AnswerRow(id="2", answer="No.")]


def test_the_ids_that_ragas_keeps_apart_name_the_passages(read):
    cells = "['a', 'b']", "[7, 9]", "['a']"
    rows = (("When?", "1987", repr(TEXTS), ids) for ids in cells)
    *good, bad = read((*RAGAS, "retrieved_context_ids"), *rows, suffix=".csv")
    assert [[each.id for each in row.passages] for row in good] == [["a", "b"], ["7", "9"]]
    assert "an id for each passage" in bad.reason


def test_a_table_in_a_cell_is_one_passage(read):
    table = "|Day|Price|\n|---|---|\n|Monday|4|"
    (row,) = read(DEEPEVAL, ("When?", "1987", table), suffix=".csv")
    assert row.passages == (Passage(text=table),)


def test_passages_keep_their_ids_and_may_be_none(read):
    cells = repr([{"id": 7, "text": "A."}]), "[]", ""
    rows = read(OURS, *(("", "Yes.", cell) for cell in cells), suffix=".csv")
    assert [row.passages for row in rows] == [(Passage(id="7", text="A."),), (), ()]


def test_an_answer_keeps_its_white_space_and_may_be_an_object(read):
    assert read({"answer": "\n\n1987 "})[0].answer == "\n\n1987 "
    (row,) = read({"answer": {"answer": "Café", "sources": [1]}, "passages": TEXTS})
    assert (row.answer, row.passages) == ('{"answer": "Café", "sources": [1]}', ROW.passages)


def test_a_reference_answer_never_stands_in_for_the_response(read):
    header = (*RAGAS, "answer")
    rows = read(header, ("When?", "1993", "A.", "1987"), ("When?", "", "A.", "1987"), suffix=".csv")
    assert rows[0].answer == "1993"
    assert "`response` is missing" in rows[1].reason


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"answer": "cut sho', "line 2 is not valid JSON"),
        ("7", "line 2 is not a JSON object"),
        ({"question": "When?"}, "`answer` is missing"),
        ({"answer": ["1987"]}, "`answer` must be a text"),
        ({"answer": "1987", "passages": [7]}, "passage 0 must be a text"),
        ({"answer": "1987", "passages": "['cut sho"}, "`passages` is not a valid JSON list"),
    ],
)
def test_a_bad_row_costs_that_row(read, line, reason):
    good = {"answer": "1987", "passages": TEXTS}
    first, bad, last = read(good, line, good)
    assert (type(first), type(bad), type(last), last.id) == (AnswerRow, BadRow, AnswerRow, "3")
    assert reason in bad.reason


def test_a_row_with_a_stray_comma_costs_that_row(read):
    rows = read(OURS, ("When?", "Well", "1987", "A."), ("When?", "1987", "A."), suffix=".csv")
    assert list(map(type, rows)) == [BadRow, AnswerRow]


def test_a_file_without_answers_is_refused_with_the_columns_that_it_has(read):
    with pytest.raises(ClaimseekError, match="it has output, prompt"):
        read({"prompt": "When?", "output": "1987"})
    with pytest.raises(ClaimseekError, match="holds no answers"):
        read(OURS, suffix=".csv")
