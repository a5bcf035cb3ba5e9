from claimseek.evaluation.ranking import Standing
from claimseek.report.sweep import plot_sweep
from claimseek.report.tables import Format, format_table, interval, score

HEADER = ("setting", "n", "F1", "95%", "χ²")
ROWS = [
    ("=1+1", 3, "", "", ""),
    (r"[a_b] | \input{x} 5%", 24, score(-0.5, 0.25), interval(-0.75, 1 / 3, signed=True), ""),
]


def test_csv_has_a_column_for_each_number_and_no_formula():
    assert format_table(HEADER, ROWS, Format.CSV).splitlines() == [
        "setting,n,F1,F1 deviation,95% low,95% high,χ²",
        "'=1+1,3,,,,,",
        r"[a_b] | \input{x} 5%,24,-0.5,0.25,-0.75,0.3333,",
    ]


def test_latex_runs_no_command_of_the_users():
    assert format_table(HEADER, ROWS[1:], Format.LATEX).splitlines() == [
        r"\begin{tabular}{lllll}",
        r"\toprule",
        r"setting & n & F1 & 95\% & $\chi$$^2$ \\",
        r"\midrule",
        r"{[}a\_b] \textbar{} \textbackslash{}input\{x\} 5\% & 24 & -0.500 $\pm$ 0.250"
        r" & -0.750 to +0.333 &  \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_markdown_keeps_a_text_in_its_cell():
    assert r"| \[a_b] \| \\input{x} 5% | 24 " in format_table(HEADER, ROWS)


def test_a_value_in_a_plot_is_no_formula(tmp_path):
    values = {r"$\nothing$": "text", "None": None}
    scores = [Standing(name, r"$\x$", 9, 0.5, (0.2, 0.8)) for name in values]
    plot_sweep(tmp_path / "plot.png", "seek.chunker", values, {"evidence": scores})
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
