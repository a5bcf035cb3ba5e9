"""Which files count as claimseek's own, and so are no sources and may be overwritten."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from matplotlib.figure import Figure

from claimseek.errors import ClaimseekError
from claimseek.report.own_outputs import PLOT_TITLE, is_own_file, is_own_output, require_writable
from claimseek.results import Result


def plot(form):
    Figure().savefig(image := BytesIO(), format=form, metadata={"Title": PLOT_TITLE})
    return image.getvalue()


def thesis():
    with ZipFile(content := BytesIO(), "w") as archive:  # Word stores a picture as it is.
        archive.writestr("word/media/image1.png", plot("png"))
    return content.getvalue()


@pytest.mark.parametrize("form", ["png", "svg", "pdf"])
def test_a_plot_is_ours(form):
    assert is_own_file(plot(form))


@pytest.mark.parametrize(
    "content",
    [
        thesis,
        lambda: b"<!doctype html><p>My article.</p>" + plot("svg"),
        lambda: b"%PDF-1.5\n<< /PTEX.InfoDict << /Title (A plot by claimseek) >> >>",
        lambda: b'# Notes\n\nIts reports have `<meta name="generator" content="claimseek">`.',
    ],
    ids=["docx", "html", "pdf", "markdown"],
)
def test_a_document_that_holds_a_mark_of_ours_is_not_overwritten(content, tmp_path):
    (path := tmp_path / "work").write_bytes(content())
    with pytest.raises(ClaimseekError, match="did not write"):
        require_writable("--plot", path)


def test_results_are_known_after_another_program_has_saved_them():
    fields = Result(id="1", claim="Bees hum.", language="en", checkable=True).model_dump()
    assert is_own_output(json.dumps([fields], sort_keys=True, indent=2))
    assert is_own_output("," + ",".join(fields))
    assert not is_own_output("id,claim,checked as,verdict")


@pytest.mark.parametrize(
    "printed",
    [
        "7: did not pass (risk 80%)\n  When did it open?\n  › It opened in 1993.\n",
        "Answers that passed: 4 of 4 (100%).",
        "The most confident errors, 1 of 1:\n\n7: refuted (80%), but labelled supported\n",
    ],
)
def test_what_answers_and_score_print_is_ours(printed):
    assert is_own_output(printed)
    assert not is_own_output("The bill: did not pass\n  It was put off until May.")
