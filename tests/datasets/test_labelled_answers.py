import pytest

from claimseek.datasets.labelled_file import read_labelled


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.csv", "Input,Actual Output,Retrieval Context,Label\nWhen?,1993,In 1987.,no\n"),
        (
            "rows.json",
            '{"answer": {"0": "1993"}, "passages": {"0": ["In 1987."]}, "label": {"0": 0}}',
        ),
    ],
)
def test_a_file_that_answers_reads_can_be_scored(tmp_path, name, content):
    (path := tmp_path / name).write_text(content)
    (row,) = read_labelled(path, {}).rows
    assert (row.subject.answer, row.as_claim.passages) == ("1993", ("In 1987.",))
    assert row.label == "unsupported"
