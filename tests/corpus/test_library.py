"""An index follows its folder, for no more work than the change."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from claimseek.check.parameters import INDEXING, settings_for
from claimseek.check.reading import library_reader
from claimseek.corpus import hybrid, library, updating, words
from claimseek.corpus.folders import walk
from claimseek.corpus.index_files import index_path, open_catalogue
from claimseek.corpus.library import Library
from claimseek.errors import ClaimseekError
from claimseek.records import Problem
from tests.support.doubles import WordEncoder

NOTES = Path("notes")
BRIDGE, OTTERS, BEES = "The Varno bridge opened in 1998.", "Otters eat fish.", "Bees make honey."


class Work(WordEncoder):
    """Opens the library, and notes which files were parsed and which sentences embedded."""

    def __init__(self, **reader):
        super().__init__()
        self.parsed, self.embedded = [], []
        self._real = library_reader(settings_for(INDEXING, {}))
        self._reader = self._real._replace(**{"page": self.parse} | reader)

    def parse(self, raw):
        self.parsed.append(Path(raw.source).name)
        return self._real.page(raw)

    def documents(self, texts):
        self.embedded += texts
        return super().documents(texts)

    def open(self, listing=None, **options):
        catalogue = open_catalogue(NOTES, self.space)
        return Library(NOTES, listing or walk(NOTES), catalogue, self._reader, self, **options)


@pytest.fixture(autouse=True)
def indexed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    NOTES.mkdir()
    write(bridge=f"{BRIDGE} It is long.", otters=OTTERS)
    Work().open()


def write(**texts):
    for name, text in texts.items():
        (NOTES / f"{name}.txt").write_text(text)


def found(opened, text):
    """The texts by file, likeliest first."""
    read = map(opened.read, opened.search(text, WordEncoder().queries([text])[0]))
    return {Path(each.page.source).stem: each.page.text for each in read if each}


def stored_rows():
    database = sqlite3.connect(index_path(NOTES, WordEncoder().space))
    tables = "files", "pages", "passages", "signs", "vectors"
    return [database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


def test_an_unchanged_folder_is_searched_without_opening_a_file(monkeypatch):
    for module in (library, updating):
        monkeypatch.delattr(module, "read_file")
    best, _ = Work().open().search(OTTERS, WordEncoder().queries([OTTERS])[0])
    assert best.sentences == [OTTERS]


def test_an_added_file_costs_only_its_own_work():
    write(bees=BEES)
    assert next(iter(found((work := Work()).open(), "Who makes honey?"))) == "bees"
    assert (work.parsed, work.embedded) == (["bees.txt"], [BEES])


def test_an_edit_embeds_only_its_new_sentence_even_if_size_and_time_are_the_same():
    before, edited = (NOTES / "bridge.txt").stat(), BRIDGE.replace("1998", "2004")
    write(bridge=f"{edited} It is long.")
    os.utime(NOTES / "bridge.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found((work := Work()).open(), BRIDGE)["bridge"].startswith(edited)
    assert (work.parsed, work.embedded) == (["bridge.txt"], [edited])
    assert stored_rows() == [2, 2, 2, 2, 3]


def test_a_moved_file_is_recognised_and_a_duplicate_is_found_once():
    (NOTES / "old").mkdir()
    (NOTES / "otters.txt").rename(NOTES / "old/animals.txt")
    shutil.copy(NOTES / "bridge.txt", NOTES / "twin.txt")
    assert list(found((work := Work()).open(), OTTERS)) == ["animals", "bridge"]
    assert work.parsed == work.embedded == []
    (NOTES / "bridge.txt").unlink()
    assert list(found(work.open(), OTTERS)) == ["animals", "twin"]


def test_a_deleted_file_leaves_no_row():
    (NOTES / "bridge.txt").unlink()
    assert list(found(Work().open(), BRIDGE)) == ["otters"]
    assert stored_rows() == [1] * 5


def test_a_change_that_the_stamp_misses_is_never_quoted_stale():
    listing = list(walk(NOTES))
    write(otters="Otters eat crab.")
    assert found(Work().open(listing), OTTERS)["otters"] == "Otters eat crab."
    assert Work().open(listing).changes["read"] == 1


def test_a_file_that_goes_during_a_run_is_left_out():
    first, second = Work().open(), Work().open()
    midway = second.search(BRIDGE, WordEncoder().queries([BRIDGE])[0])
    next(midway)
    (NOTES / "otters.txt").unlink()
    assert list(found(first, OTTERS)) == ["bridge"]
    Work().open()
    assert list(midway) == []
    gone = Problem(source="notes/otters.txt", reason="it has changed during this run")
    assert first.missed == second.missed == [gone]


@pytest.mark.parametrize("is_whole", [True, False])
def test_a_linked_folder_that_is_away_for_a_run_is_not_read_again(is_whole):
    Path("drive").mkdir()
    Path("drive/bees.txt").write_text(BEES)
    (NOTES / "old").symlink_to("../drive")
    Work().open()
    Path("drive").rename("away")
    assert "bees" not in found(Work().open(is_whole=is_whole), BEES)
    Path("away").rename("drive")
    assert "bees" in found((work := Work()).open(), BEES)
    assert work.parsed == []


def test_a_run_with_fewer_files_finds_only_those_and_keeps_the_rest():
    assert list(found(Work().open(walk(NOTES, ["otters*"])), OTTERS)) == ["bridge"]
    assert "otters" in found((work := Work()).open(), OTTERS)
    assert work.parsed == []
    Work().open(walk(NOTES, ["otters*"]), is_whole=True)
    assert stored_rows()[:2] == [1, 1]


def test_a_new_reader_parses_again_but_embeds_nothing():
    assert "otters" in found((work := Work(version="next")).open(), OTTERS)
    assert (sorted(work.parsed), work.embedded) == (["bridge.txt", "otters.txt"], [])
    assert stored_rows() == [2, 2, 2, 2, 3]


def test_a_problem_is_remembered_until_an_option_may_mend_it():
    (NOTES / "scan.pdf").write_bytes(b"%PDF-1.7 cut short")
    (problem,) = Work().open().problems
    assert (type(problem), problem.source) == (Problem, "notes/scan.pdf")
    assert ((work := Work()).open().problems, work.parsed) == ([problem], [])
    (work := Work(options="ocr")).open()
    assert work.parsed == ["scan.pdf"]
    assert ((work := Work()).open().problems, work.parsed) == ([problem], [])


def test_an_interrupted_run_goes_on_where_it_was(monkeypatch):
    def dying(raw):
        if len(first.parsed) == 5:
            raise KeyboardInterrupt
        return first.parse(raw)

    monkeypatch.setattr(updating, "_FILES_PER_BLOCK", 2)
    write(**{f"n{number}": f"Note {number}." for number in range(7)})
    with pytest.raises(KeyboardInterrupt):
        (first := Work(page=dying)).open()
    assert (second := Work()).open().size == 9
    assert second.parsed == ["n4.txt", "n5.txt", "n6.txt"]


def test_two_runs_at_once_do_the_work_once():
    write(**{f"n{number}": f"Note {number}." for number in range(60)})
    works = [Work(), Work()]
    with ThreadPoolExecutor(2) as pool:
        assert [each.size for each in pool.map(Work.open, works)] == [62, 62]
    assert sorted(len(work.parsed) for work in works) == [0, 60]


def test_words_find_what_meaning_does_not_in_any_script_and_spelling():
    write(sales="Umsätze: 48.213 Stück.", river="青川桥建于一九八七年。")
    opened, no_meaning = Work().open(), np.zeros(512, np.float32)
    for text, start in {
        "48,213": "Ums",
        "UMSATZES": "Ums",
        "青川桥": "青",
        '"otters* OR': "Ott",
    }.items():
        (match,) = (each for each in opened.search(text, no_meaning) if each.match.by_words)
        assert match.sentences[0].startswith(start)


def test_the_approximate_search_finds_the_nearest_sentence(monkeypatch):
    monkeypatch.setattr(hybrid, "_DEPTH", 5)
    write(**{f"n{number}": f"Walkers like trail {number}." for number in range(50)})
    best, *rest = Work().open().search("", WordEncoder().queries([OTTERS])[0])
    assert (best.sentences, best.cosine) == ([OTTERS], pytest.approx(1, abs=1e-3))
    assert len(rest) < 5


@pytest.mark.parametrize("by", ["words", "meaning"])
def test_long_pages_leave_room_for_others(monkeypatch, by):
    monkeypatch.setattr(hybrid, "_DEPTH", 100)
    monkeypatch.setattr(words, "_PASSAGE_WORDS", 3)
    write(one=f"{OTTERS}\n" * 120, two=f"{OTTERS}\n" * 130, otters="Otters never eat any fish.")
    text = OTTERS if by == "words" else ""
    matches = Work().open().search(text, WordEncoder().queries([OTTERS])[0])
    ranked = [each for each in matches if each.match.by_words or by == "meaning"]
    assert ranked[2].sentences == ["Otters never eat any fish."]


def test_a_damaged_index_is_named():
    index_path(NOTES, WordEncoder().space).write_bytes(b"no database" * 100)
    with pytest.raises(ClaimseekError, match=r"the index \S+sqlite cannot be used"):
        Work().open()
