import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.site import Answer

TEXT = (
    "Bees make honey. " * 5 + "The 🌉 Varno bridge opened in 1998. " + "Copper conducts heat. " * 5
)


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    Path("notes/a.txt").write_text(TEXT, encoding="utf-8")


def test_chunks_refer_to_the_text_that_read_prints(claimseek):
    text = claimseek("read", "-", input=TEXT)
    chunks = claimseek(
        "chunk", "notes/a.txt", "--json", "--set", "seek.max_tokens=40", "--plot", "a.png"
    )
    assert len(chunks) > 2
    assert all(text[chunk["start"] : chunk["end"]] == chunk["text"] for chunk in chunks)
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def test_a_documents_sentences_get_evidence_from_other_files(claimseek):
    Path("notes/speech.md").write_text("Hello. The Varno bridge opened in 1998.")
    Path("notes/photo.png").write_bytes(b"\x89PNG")
    first, line = claimseek(
        "evidence", "notes/speech.md", "--sources", "notes", "--words", "7", "--json"
    )
    assert (line["version"], line["id"], line["start"], line["end"]) == (1, "2", 7, 39)
    (piece,) = line["evidence"]
    assert (
        piece["quote"]
        == TEXT[piece["start"] : piece["end"]]
        == "The 🌉 Varno bridge opened in 1998."
    )
    assert (piece["source"], piece["text_sha256"]) == (
        "notes/a.txt",
        hashlib.sha256(TEXT.encode()).hexdigest(),
    )
    assert first["problems"] == [
        {
            "source": "notes/photo.png",
            "reason": "image/png is neither text nor a kind of document that can be read",
        }
    ]


def test_every_row_comes_out_in_order_and_one_that_could_not_look_sets_the_status(claimseek):
    rows = [
        {"id": "b", "claim": "Bees make honey.", "sources": ["a.txt"], "label": "of any kind"},
        {"id": "a", "claim": "Otters eat fish.", "sources": ["gone.txt"]},
        {"id": "c", "claim": "Otters eat fish.", "passages": ["They do."]},
    ]
    Path("notes/claims.json").write_text(json.dumps(rows))
    lines = claimseek("evidence", "notes/claims.json", "--json", status=1)
    assert [
        (x["id"], {piece["source"] for piece in x["evidence"]}, len(x["problems"])) for x in lines
    ] == [
        ("b", {"a.txt"}, 0),
        ("a", set(), 1),
        ("c", {"passage:0"}, 0),
    ]


@pytest.mark.parametrize("engine", ["wikipedia", "searxng"])
def test_a_search_finds_pages_and_the_document_is_never_its_own_evidence(claimseek, site, engine):
    claim, urls = "The Varno bridge opened in 1998.", [site.url("/copy"), site.url("/page")]
    pages = [
        {"pageid": n, "index": n, "title": "A", "extract": "B", "fullurl": url}
        for n, url in enumerate(urls)
    ]
    found = {"query": {"pages": pages}, "results": [{"url": url} for url in urls]}
    site.routes = {
        "/search": Answer(status=400),
        "/page": Answer(TEXT),
        "/copy": Answer(f"<p>{claim}"),
    }
    settings = [f"{name}={site.url('/search')}" for name in ("searxng.url", "wikipedia.api_url")]
    settings += ["crawl.private_hosts=[127.0.0.1]", "crawl.host_delay_seconds=0"]
    arguments = ["evidence", "-", "--json", "--search", engine, *(f"--set={s}" for s in settings)]
    (line,) = claimseek(*arguments, input=claim, status=1)
    assert line["problems"] == [{"source": engine, "reason": "HTTP 400"}]
    site.routes["/search"] = Answer(found)
    (line,) = claimseek(*arguments, input=claim)
    assert {piece["source"] for piece in line["evidence"]} == {urls[1]}
    assert line["problems"] == [{"source": urls[0], "reason": "a copy of the document itself"}]


def test_other_peoples_text_is_only_text_in_the_terminal(claimseek):
    Path("notes/a.txt").write_text("[red]Bees[/red] \x1b[2J sting.")
    shown = claimseek("evidence", "-", "--sources", "notes", input="Bees sting.")
    assert "[red]Bees[/red] \ufffd[2J sting." in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chunk", "notes/a.txt", "--set", "seek.percentile=120"], "seek.percentile = 120: should"),
        (["chunk", "notes/a.txt", "--set", "verifier.seed=1"], "verifier.seed is no parameter of"),
        (["chunk", "missing.txt"], "missing.txt: No such file"),
        (["evidence", "notes/a.txt", "--sources", "notes"], "there is nothing to search"),
        (["check", "notes/a.txt"], "there is nothing to search: give --sources"),
        (["check", "notes/a.txt", "--json", "--csv"], "--json and --csv both print"),
        (["evidence", "notes/a.txt", "--sources", "nowhere"], "the source nowhere is no file"),
    ],
)
def test_bad_input_is_one_line_and_the_status_2(arguments, message):
    command = [Path(sys.executable).with_name("claimseek"), *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"error: {message}")


def test_help_needs_no_heavy_import():
    script = (
        "import sys, claimseek.cli.app; print({'torch', 'numpy', 'aiohttp'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
