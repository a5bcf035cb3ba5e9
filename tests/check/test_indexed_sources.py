"""A folder gives the same kind of answer with an index as without."""

import os
import signal
import sqlite3
import time
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from claimseek.check import folders
from claimseek.check.evidence_finder import EvidenceFinder
from claimseek.check.inputs import Claims, Sources, text_page
from claimseek.check.parameters import GATHERING, settings_for
from claimseek.corpus import library
from claimseek.evidence.retraction_kinds import RetractionKinds
from claimseek.evidence.search import PageSearch
from claimseek.storage.cache_folder import stored_paths
from tests.support.doubles import WordEncoder
from tests.support.processes import start

CLAIM = "Norrin Mills opened its Dunmere flour mill with 120 workers."
AGREEMENT = "The Dunmere flour mill has 120 workers."
OBJECTION = "Only 45 people work at the flour mill of Norrin in Dunmere."
PARAPHRASE = "A staff of ten dozen started the plant."


class Paraphrasing(WordEncoder):
    """Knows one paraphrase."""

    def __init__(self, tokenizer):
        super().__init__()
        self.tokenizer, self.conditions = tokenizer, ["words"]

    def documents(self, texts):
        return super().documents([CLAIM if text == PARAPHRASE else text for text in texts])


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes").mkdir()
    write(*(f"Walkers like trail {number}." for number in range(30)), name="trail")
    Path("draft.md").write_text(f"{CLAIM} Otters eat fish. Bees make honey.")


def write(*texts, name):
    for number, text in enumerate(texts):
        Path(f"notes/{name}{number}.txt").write_text(text)


@pytest.fixture(params=["indexed", "as it is"])
def find(request, tiny, tokenizer):
    """Gives a text's evidence, claim by claim, as `check` gathers it."""
    settings = settings_for(GATHERING, {"embedder.model": str(tiny.embedder), "select.words": 30})
    finder = EvidenceFinder(settings)
    finder.embedder = Paraphrasing(tokenizer)
    if request.param == "indexed":
        folders.index_folder(Path("notes"), [], finder.embedder, settings)

    def run(text=CLAIM):
        claims = Claims.of_draft(text_page(text))
        return list(finder.find(claims, Sources(["notes"]), from_every_source=True))

    return run


def test_a_paraphrase_is_found_although_many_pages_share_more_words(find):
    write(*(f"Norrin Mills sells Dunmere flour in shop {n}." for n in range(15)), name="shop")
    write(PARAPHRASE, name="z")
    assert PARAPHRASE in find()[0].findings.texts


def test_many_pages_that_agree_hide_none_that_objects(find):
    write(*(f"{CLAIM[:-1]} on day {number}." for number in range(90)), name="agree")
    write(OBJECTION, name="z")
    assert OBJECTION in find()[0].findings.texts


@pytest.mark.parametrize("objection", [OBJECTION, "Norrin has never had a flour mill in Dunmere."])
def test_nor_do_many_that_agree_in_other_words(find, objection):
    words = CLAIM.split()
    kept = (each for each in combinations(words, len(words) - 2) if "120" in each)
    write(*map(" ".join, kept), name="agree")
    write(objection, name="z")
    assert objection in find()[0].findings.texts


def test_pages_without_a_figure_hide_none_that_has_another(find):
    write(*(f"{CLAIM.replace('120 ', '')} Note {number}." for number in range(15)), name="vague")
    write(objection := CLAIM.replace("120", "only 45 part-time"), name="z")
    assert objection in find()[0].findings.texts


@pytest.mark.parametrize("reprints", [1, 40])
def test_reprints_hide_no_correction_of_the_story(find, monkeypatch, reprints):
    notice = "Correction: an earlier version of this story was mistaken."
    vector, hidden = WordEncoder().documents([notice]).T, np.array([-0.9])
    kinds = RetractionKinds(
        vector, hidden, np.array([[0, 0, 200, 0]]), np.eye(4)[0] * 9, 0.5, "words", ""
    )
    monkeypatch.setattr(RetractionKinds, "load", lambda: kinds)
    write(*(f"{CLAIM} Edition {number}." for number in range(reprints)), name="reprint")
    filler = [f"Walkers on path {number} pass through quiet woodland." for number in range(40)]
    write("\n".join([*filler[:20], CLAIM, *filler[20:], notice]), name="z")
    quotes = [each.quote for each in find()[0].findings.evidence if each.source == "notes/z0.txt"]
    assert CLAIM in quotes[0] and notice in quotes[-1]


def test_a_page_that_is_quoted_for_its_notice_is_quoted_for_the_story_too(find):
    write(CLAIM, name="a")
    write(f"{CLAIM}\n\nThis report on Norrin Mills in Dunmere is withdrawn.", name="z")
    evidence = find()[0].findings.evidence
    own = " ".join(each.quote for each in evidence if each.source == "notes/z0.txt")
    assert CLAIM in own and "withdrawn" in own


def test_copies_of_the_draft_confirm_nothing_and_hide_no_source(find):
    draft = Path("draft.md").read_text()
    write(*(f"{draft} Version {number}." for number in range(70)), name="draft")
    write(source := "The Dunmere flour mill opened with 45 workers.", name="z")
    first, *_ = find(draft)
    assert first.is_repeated
    assert not first.in_copies.evidence
    assert source in first.independent.texts


def test_a_new_source_repeats_only_the_search_that_it_can_alter(find, monkeypatch):
    write(AGREEMENT, "Otters eat fish.", name="mill")
    find(text := f"{CLAIM}\n\nWalkers like trail 7.")
    searched, search = [], PageSearch._findings
    monkeypatch.setattr(
        PageSearch, "_findings", lambda *given: searched.append(given[1].text) or search(*given)
    )
    write(news := "Norrin Mills opened the Dunmere flour mill with 45 workers.", name="z")
    assert news in find(text)[0].findings.texts
    assert searched == [CLAIM]


def test_a_problem_is_reported_once_and_counts_for_every_claim(find):
    Path("notes/gone.txt").symlink_to("nowhere")
    Path("notes/nothing.txt").touch()
    found = find(Path("draft.md").read_text())
    listed = {"notes/gone.txt": "a broken link", "notes/nothing.txt": "no text"}
    counted = {"notes": "files not read: 1, left out: 1; the first claim lists them"}
    assert [{p.source: p.reason for p in own.problems} for own in found] == [listed, *[counted] * 2]
    assert [(own.unread, own.has_failed) for own in found] == [(1, False)] * 3


def test_a_source_that_was_named_and_not_read_is_a_problem_of_every_claim(claimseek):
    Path("cut.pdf").write_text("%PDF-1.4 cut short")
    lines = claimseek("evidence", "draft.md", "--sources=notes", "--sources=cut.pdf", "--json")
    assert [[each["source"] for each in line["problems"]] for line in lines] == [["cut.pdf"]] * 3


@pytest.mark.parametrize("find", ["indexed"], indirect=True)
def test_a_file_that_goes_during_a_run_is_a_problem_of_the_claim_that_finds_it(find, monkeypatch):
    def deleting(*arguments, walk=folders.walk):
        yield from walk(*arguments)
        Path("notes/z0.txt").unlink()

    write(OBJECTION, name="z")
    find()
    monkeypatch.setattr(folders, "walk", deleting)
    (found,) = find()
    assert ([each.source for each in found.problems], found.unread) == (["notes/z0.txt"], 1)


@pytest.mark.parametrize("find", ["indexed"], indirect=True)
def test_only_the_pages_that_are_found_are_opened(find, monkeypatch):
    write(AGREEMENT, name="mill")
    opened, read = [], library.read_file
    monkeypatch.setattr(library, "read_file", lambda *f: opened.append(f[0]) or read(*f))
    find()
    assert opened == ["notes/mill0.txt"]


@pytest.mark.parametrize("find", ["indexed"], indirect=True)
def test_a_long_page_is_quoted_at_its_offsets(find):
    filler = [f"Walkers on path {number} pass through quiet woodland." for number in range(600)]
    write(text := "\n".join([*filler[:500], CLAIM, *filler[500:]]), name="long")
    piece = find()[0].findings.evidence[0]
    assert CLAIM in piece.quote == text[piece.start : piece.end]


def sources_of(results):
    return {quote["source"] for result in results for quote in result["evidence"]}


def test_the_commands_keep_to_what_the_index_leaves_out(claimseek):
    write(CLAIM, name="secret")
    Path("notes/photo.jpg").write_bytes(b"\xff\xd8\xff\0")
    indexing = "index", str(Path("notes").resolve()), "--exclude", str(Path("notes/sec*").resolve())
    problem, summary = claimseek(*indexing).splitlines()
    assert problem.startswith(f"Not used: {Path('notes/photo.jpg').resolve()}: ")
    assert summary == "Files in the index: 30 (31 read)."
    assert claimseek(*indexing).endswith("30 (no change).\n")
    for options in ([], ["--no-cache", "--exclude", "secret*"]):
        line = "draft.md", "--sources", "notes", "--exclude", "trail?.txt", "--json", *options
        quoted = sources_of(claimseek("evidence", *line) + claimseek("check", "--all", *line))
        assert {len(name) for name in quoted} == {len("notes/trail10.txt")}


def test_a_large_folder_is_indexed_by_itself_unless_the_cache_is_off(claimseek, monkeypatch):
    monkeypatch.setattr(folders, "_FILES_WITHOUT_AN_INDEX", 30)
    line = "evidence", "draft.md", "--sources", "notes"
    claimseek(*line)
    write(CLAIM, name="mill")
    claimseek(*line, "--no-cache")
    assert stored_paths("indexes") == []
    assert "notes/mill0.txt" in sources_of(claimseek(*line, "--json"))
    assert {path.stat().st_mode & 0o077 for path in stored_paths("indexes")} == {0}
    assert f"The index of {Path('notes').resolve()} is " in claimseek("cache")
    claimseek("cache", "--clear", "indexes")
    assert stored_paths("indexes") == []


def test_a_runs_patterns_come_after_those_of_the_index_and_lifting_one_is_told(claimseek, caplog):
    write(CLAIM, name="mill")
    claimseek("index", "notes", "--exclude=*0.txt", "--exclude=!mill*")
    line = "evidence", "draft.md", "--sources=notes", "--json"
    assert "notes/mill0.txt" in sources_of(claimseek(*line))
    assert "notes/mill0.txt" not in sources_of(claimseek(*line, "--exclude=mill0.txt"))
    claimseek("index", "notes", "--exclude=!mill*")
    assert caplog.messages == ["The index no longer leaves out *0.txt."]


def test_the_cache_is_listed_whatever_an_index_or_its_folders_name_is_like(claimseek, cache):
    claimseek("index", str(Path("notes").rename(os.fsdecode(b"caf\xe9"))))
    (cache / "indexes" / f"{'0' * 20}.sqlite").write_bytes(b"no database" * 100)
    *_, damaged, sound = claimseek("cache").splitlines()
    assert damaged.startswith("Not usable: the index ")
    assert "/caf\\xe9 is " in sound


def test_a_killed_process_leaves_an_index_that_the_next_one_finishes(claimseek, tiny):
    def saved():
        paths = (path for path in stored_paths("indexes") if path.suffix == ".sqlite")
        query = "SELECT count(*) FROM files"
        try:
            return sum(sqlite3.connect(path).execute(query).fetchone()[0] for path in paths)
        except sqlite3.OperationalError:  # It has no tables yet.
            return 0

    write(*(f"Note {number}." for number in range(1500)), name="note")
    main = "from claimseek.cli.app import main; main()"
    process = start("-c", main, "index", "notes", f"--set=embedder.model={tiny.embedder}")
    while not saved() and process.poll() is None:
        time.sleep(0.01)
    process.kill()
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    left = 1530 - saved()
    assert claimseek("index", "notes") == f"Files in the index: 1,530 ({left:,} read).\n"
