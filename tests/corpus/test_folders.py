"""Which files of a folder are found, and what is said of the rest."""

import os
from pathlib import Path

import pytest

from claimseek.corpus.folders import File, walk


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("notes/a.txt")


def write(*names):
    for path in map(Path, names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Otters swim.")


def paths(*arguments):
    return sorted(each.path for each in walk(Path("notes"), *arguments) if isinstance(each, File))


def problems():
    return {p.source: p.reason for p in walk(Path("notes")) if not isinstance(p, File)}


def test_a_linked_folder_is_followed_once_and_never_back_up():
    write("archive/b.txt", "notes/z/c.txt", "beside.txt")
    links = {"notes/old": "../archive", "notes/older": "../archive", "notes/alias": "z"}
    links |= {"notes/up": "..", "archive/back": "../notes", "archive/again": "."}
    for link, target in links.items():
        Path(link).symlink_to(target)
    assert (paths(), problems()) == (["a.txt", "old/b.txt", "z/c.txt"], {})


def test_what_cannot_be_read_is_listed_and_costs_only_itself(monkeypatch):
    def entries(folder, of=os.scandir):
        if Path(folder).name == "closed":  # No mode closes a folder to root.
            raise PermissionError(13, "Permission denied")
        return of(folder)

    write("notes/closed/b.txt", os.fsdecode(b"notes/caf\xe9.txt"), "notes/two\nlines [1].txt")
    Path("notes/gone.txt").symlink_to("nowhere.txt")
    Path("notes/loop").symlink_to("loop")
    os.mkfifo("notes/pipe")
    monkeypatch.setattr(os, "scandir", entries)
    assert paths() == ["a.txt", "two\nlines [1].txt"]
    assert problems() == {
        "notes/closed": "Permission denied",
        "notes/caf\\xe9.txt": "its name is not valid Unicode",
        "notes/gone.txt": "a broken link",
        "notes/loop": "a broken link",
        "notes/pipe": "not a regular file",
    }


def test_what_programs_keep_is_left_out_and_so_is_the_cache(monkeypatch):
    monkeypatch.setenv("CLAIMSEEK_CACHE", "notes/cache")
    write("notes/.git/HEAD", "notes/web/node_modules/x/README.md", "notes/~$report.docx")
    write("notes/cache/vectors.sqlite", "notes/venv.txt")
    assert (paths(), problems()) == (["a.txt", "venv.txt"], {})


@pytest.mark.parametrize(
    ("pattern", "gone"),
    [
        ("*.log", {"old/run.log", "x/RUN.LOG"}),
        ("old", {"old/run.log", "x/old/b.txt"}),
        ("old/", {"old/run.log", "x/old/b.txt"}),
        ("x/old", {"x/old/b.txt"}),
        ("x/*", {"x/old/b.txt", "x/RUN.LOG"}),
        ("notes/old", {"old/run.log"}),
        ("./notes/x/old/", {"x/old/b.txt"}),
        ("{here}/notes/x/old", {"x/old/b.txt"}),
        ("**/*.log", {"old/run.log", "x/RUN.LOG"}),
        ("**/old/**", {"old/run.log", "x/old/b.txt"}),
        ("o*.txt", set()),
        ("b [1].txt", {"b [1].txt"}),
    ],
)
def test_a_pattern_leaves_out_names_and_paths(pattern, gone):
    write("notes/old/run.log", "notes/x/old/b.txt", "notes/x/RUN.LOG", "notes/b [1].txt")
    assert set(paths()) - set(paths([pattern.format(here=Path.cwd())])) == gone


@pytest.mark.parametrize("folder", ["notes", "{here}/notes", "notes/../notes", "link"])
@pytest.mark.parametrize("pattern", ["notes/Büro", "{here}/notes/Büro/", "link/Büro", "büro"])
def test_a_path_is_left_out_however_it_and_the_folder_are_written(folder, pattern):
    write("notes/Bu\u0308ro/pay.txt")
    Path("link").symlink_to("notes")
    found = walk(Path(folder.format(here=Path.cwd())), [pattern.format(here=Path.cwd())])
    assert [each.path for each in found] == ["a.txt"]


def test_the_input_is_left_out_under_any_name():
    write("notes/draft.md")
    Path("notes/link.md").symlink_to("draft.md")
    assert paths((), "notes/draft.md") == ["a.txt"]
