"""Hostile and huge inputs, in a process whose memory and processor time are capped.

The caps are far above what the work needs, and far below what a quadratic cost would.
"""

import gzip
import json
import resource
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject

from tests.support.processes import finish

MEGABYTE = 1_000_000
COMMAND = "from claimseek.cli.app import main; main()"
READ_CLAIMS = """
import sys
from claimseek.errors import ClaimseekError
from claimseek.check.inputs import CrawlSettings, ExtractSettings, read_claims
for name in sys.argv[1:]:
    try:
        claims = read_claims(name, CrawlSettings(), ExtractSettings()).claims
        print(len(claims), claims[-1].text[-12:])
    except ClaimseekError as error:
        print(error)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def capped(script, *arguments, megabytes, seconds, **options):
    caps = {resource.RLIMIT_DATA: megabytes * MEGABYTE, resource.RLIMIT_CPU: seconds}
    limits = "".join(f"resource.setrlimit({kind}, ({n}, {n}))\n" for kind, n in caps.items())
    return finish("-c", f"import resource\n{limits}{script}", *arguments, **options)[0].splitlines()


def zip_bomb(name, part):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(part, bytes(201 * MEGABYTE))


def pdf_bomb(name):
    writer, drawing = PdfWriter(), StreamObject()
    drawing.set_data(b"0 0 m " * MEGABYTE)
    shared = writer._add_object(drawing.flate_encode())
    for _ in range(100):
        writer.add_blank_page(10, 10)[NameObject("/Contents")] = shared
    writer.write(name)


def test_what_is_past_a_limit_is_refused_by_name():
    Path("bomb.csv.gz").write_bytes(gzip.compress(bytes(10 * MEGABYTE)) * 1000)
    zip_bomb("bomb.xlsx", "xl/workbook.xml"), zip_bomb("bomb.docx", "word/document.xml")
    pdf_bomb("bomb.pdf")
    for name in ("huge.csv", "huge.txt"):
        with Path(name).open("wb") as file:
            file.truncate(5000 * MEGABYTE)
    Path("deep.html").write_text("<p>It starts.</p>" + "<div>" * 100_000 + "<p>It goes on.</p>")
    Path("deep.json").write_text("[" * 100_000)
    Path("long.csv").write_text("claim\n" + "grain " * 10_000)
    reasons = {
        "bomb.csv.gz": "larger than 500 MB when unpacked",
        "bomb.xlsx": "larger than 200 MB when unpacked",
        "bomb.docx": "larger than 200 MB when unpacked",
        "bomb.pdf": "larger than 200 MB when unpacked",
        "huge.csv": "larger than 500 MB",
        "huge.txt": "larger than 20 MB (crawl.max_megabytes)",
        "-": "larger than 20 MB (crawl.max_megabytes)",
        "deep.html": "nested more than 255 deep",
        "deep.json": "is not valid JSON",
        "long.csv": "row 2: the claim has 59,999 characters, and may have 20,000",
    }
    with Path("huge.txt").open("rb") as endless:
        said = capped(READ_CLAIMS, *reasons, megabytes=500, seconds=60, stdin=endless)
    for line, (name, reason) in zip(said, reasons.items(), strict=True):
        assert line.startswith(name)
        assert reason in line


def test_large_inputs_are_read_to_their_end():
    sentences = [
        f"The bridge that has the number {n} opened in the spring." for n in range(100_000)
    ]
    Path("claims.csv").write_text("\n".join(["claim", *sentences]))
    Path("line.txt").write_text(" ".join(sentences))
    paragraphs = (" ".join(sentences[n : n + 5]) for n in range(0, 100_000, 5))
    Path("page.html").write_text(f"<html><body><p>{'</p><p>'.join(paragraphs)}</p></body></html>")
    Path("unpunctuated.txt").write_text("grain " * 850_000 + "and the last words")
    Path("fences.md").write_text("```a\n" * 200_000 + "\nThe very end.")
    files = "claims.csv", "line.txt", "page.html", "unpunctuated.txt", "fences.md"
    *punctuated, unpunctuated, fenced = capped(READ_CLAIMS, *files, megabytes=1000, seconds=240)
    assert punctuated == ["100000  the spring."] * 3
    assert (unpunctuated, fenced[-12:]) == ("8501 e last words", "he very end.")


def test_evidence_is_found_at_the_end_of_a_page_of_five_megabytes(tiny, claimseek):
    filler = "".join(f"Walkers on trail {n} pass through quiet woodland. " for n in range(100_000))
    Path("page.txt").write_text(filler + "The Varno bridge opened in 1998.")
    Path("claims.csv").write_text("claim,language\nThe Varno bridge opened in 1998.,en")
    claimseek("chunk", "-", input="The embedder is converted outside the cap.")
    command = (
        "evidence",
        "claims.csv",
        "--sources=page.txt",
        f"--set=embedder.model={tiny.embedder}",
    )
    (line,) = capped(
        COMMAND, *command, "--json", "--set=runtime.device=cpu", megabytes=2000, seconds=240
    )
    assert any(each["quote"].endswith("opened in 1998.") for each in json.loads(line)["evidence"])


def test_five_megabytes_without_punctuation_are_chunked_to_their_end(tiny, claimseek):
    Path("page.txt").write_text("grain " * 850_000 + "and the last words")
    options = "--json", f"--set=embedder.model={tiny.embedder}", "--set=runtime.device=cpu"
    claimseek("chunk", "-", input="The embedder is converted outside the cap.")
    lines = capped(COMMAND, "chunk", "page.txt", *options, megabytes=2000, seconds=240)
    assert json.loads(lines[-1])["text"].endswith("the last words")


def test_a_hundred_thousand_claims_are_split_for_training():
    rows = (f"Bridge {n} is old.,en,supported,{n // 2}.txt" for n in range(100_000))
    Path("claims.csv").write_text("\n".join(["claim,language,label,sources", *rows]))
    Path("params.yaml").write_text('{"verification": {"path": "claims.csv"}}')
    stage = "from stages.prepare_verification import main; main()"
    capped(stage, megabytes=1000, seconds=240)
    assert Path("artifacts/verification/claims.jsonl").read_bytes().count(b"\n") == 100_000
