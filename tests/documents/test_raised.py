import pytest

from claimseek.documents.raised import lowered, raised


@pytest.mark.parametrize(
    ("before", "text", "reading"),
    [
        ("treated 48", "2", "treated 48 [2]"),
        ("opened in 2019", "3 ", "opened in 2019 [3] "),
        ("opened in 2010.", "8", "opened in 2010.[8]"),
        ("the head nurse", "1,2", "the head nurse [1,2]"),
        ("the firm", "2", "the firm [2]"),
        ("they came in", "2", "they came in [2]"),
        ("it cost £5m", "2", "it cost £5m [2]"),
        ("Plan B", "2", "Plan B [2]"),
        ("rose by 3.10", "2", "rose by 3.10 [2]"),
        ("Table 2", "1", "Table 2 [1]"),
        ("12%", "a", "12% [a]"),
        ("48", "(4)", "48 [4]"),
        ("48", "[4]", "48 [4]"),
        ("", "1", "[1]"),
        ("48", "[citation needed]", "48 [citation needed]"),
        ("350 m", "2", "350 m²"),
        ("350km", "2", "350km²"),
        ("9.8 m/s", "2", "9.8 m/s²"),
        ("4 mg kg", "-1", "4 mg kg⁻¹"),
        ("about 10", "6", "about 10⁶"),
        ("3x10", "\u22124", "3x10⁻⁴"),
        ("up to 2", "32", "up to 2³²"),
        ("an R", "2", "an R²"),
        ("Ca", "2+", "Ca²⁺"),
        ("10", "4.5", "10^(4.5)"),
        ("the 21", "st", "the 21st"),
        ("le 1", "er", "le 1er"),
    ],
)
def test_raised_text_keeps_its_meaning(before, text, reading):
    assert before + raised(before, text) == reading


def test_lowered_digits_join_no_figure():
    assert f"CO{lowered('2')} and V{lowered('max')}" == "CO₂ and Vmax"
