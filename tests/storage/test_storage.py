import datetime
import os
import sqlite3

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Failure, Problem, RawPage, Skipped
from claimseek.storage.cache import TEXT, Cache, blockwise
from claimseek.storage.cache_folder import can_write, stored_bytes, subfolder
from claimseek.storage.jsonl import read_record, read_records, write_json, write_records
from claimseek.storage.problems import Problems, write_results
from claimseek.storage.vectors import read_vectors, write_vectors
from tests.support.doubles import claim


@given(st.text(), st.binary())
def test_records_survive_a_round_trip(tmp_path_factory, text, body):
    path = tmp_path_factory.getbasetemp() / "records.jsonl"
    for record in (
        claim(text, passages=(text,), date=datetime.date(2021, 3, 25)),
        RawPage(source=text, body=body),
    ):
        write_records(path, [record, record])
        assert list(read_records(path, type(record))) == [record, record]


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def interrupted():
        yield claim("New.")
        raise KeyboardInterrupt

    path = tmp_path / "claims.jsonl"
    write_records(path, [claim("Old.")])
    with pytest.raises(KeyboardInterrupt):
        write_records(path, interrupted())
    assert list(read_records(path, Claim)) == [claim("Old.")]
    assert list(tmp_path.iterdir()) == [path]


def test_json_refuses_nan(tmp_path):
    with pytest.raises(ValueError, match="JSON"):
        write_json(tmp_path / "metrics.json", {"f1": float("nan")})


def test_vectors_are_written_in_blocks_and_mapped(tmp_path):
    matrix = np.arange(12, dtype=np.float32).reshape(4, 3)
    write_vectors(tmp_path / "v.npy", [matrix[:1], np.empty((0, 0)), matrix[1:]])
    assert isinstance(read_vectors(tmp_path / "v.npy"), np.memmap)
    np.testing.assert_array_equal(read_vectors(tmp_path / "v.npy"), matrix)
    write_vectors(tmp_path / "none.npy", [])
    assert len(read_vectors(tmp_path / "none.npy")) == 0


def test_the_cache_answers_only_under_the_same_conditions():
    Cache("pages", snapshot="first").put({"question": b"answer"})
    assert Cache("pages", snapshot="first").get("question") == b"answer"
    assert Cache("pages", snapshot="second").get("question") is None


def test_a_damaged_cache_entry_is_no_answer(cache, caplog):
    Cache("pages").put({"question": b"answer"})
    with sqlite3.connect(cache / "pages.sqlite") as database:
        database.execute("UPDATE answers SET value = ?", [b"anzwer"])
    assert Cache("pages").get("question") is None
    assert "damaged" in caplog.text


def test_a_cache_from_a_later_release_is_refused(cache):
    sqlite3.connect(cache / "pages.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(ClaimseekError, match=r"format version 99.*upgrade"):
        Cache("pages")


def test_problems_are_counted_and_too_many_stop_the_stage(tmp_path):
    outcomes = [
        claim(),
        Problem(source="a", reason="HTTP 404"),
        Problem(source="b", reason="HTTP 404"),
    ]
    files = tmp_path / "results.jsonl", tmp_path / "problems.json"
    write_results(outcomes, *files, section="crawl", max_share=0.7)
    assert list(read_records(files[0], Claim)) == [claim()]
    assert read_record(files[1], Problems).counts == {"HTTP 404": 2}
    with pytest.raises(ClaimseekError, match=r"2 of 3 .*crawl.max_failure_share = 0.5"):
        write_results(outcomes, *files, section="crawl", max_share=0.5)
    write_results([claim(), Skipped(source="a", reason="limit")], *files, section="", max_share=0)


def test_a_cache_closes_its_file_as_soon_as_it_is_let_go():
    connection = Cache("pages")._database
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")


@pytest.mark.skipif(os.name != "posix", reason="other systems have no such modes")
def test_the_cache_is_private_also_where_an_earlier_release_left_it_open(cache, monkeypatch):
    (cache / "pages.sqlite").touch(0o644)
    Cache("texts").put({"draft": b"secret"})
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(cache / "new"))
    subfolder("checkpoints")
    assert {path.stat().st_mode & 0o077 for path in cache.rglob("*")} == {0}


def test_the_oldest_answers_are_evicted_but_no_page_or_paid_reply(cache, monkeypatch):
    monkeypatch.setenv("CLAIMSEEK_CACHE_MB", "1")
    caches = [Cache(kind) for kind in ("pages", "chat", "vectors", "texts")]
    for number in range(30):
        for each in caches:
            each.put({str(number): bytes(100_000)})
    assert [bool(each.get("0")) for each in caches] == [True, True, False, False]
    assert all(each.get("29") for each in caches)
    assert stored_bytes("vectors") + stored_bytes("texts") <= 1_000_000


def test_a_read_only_cache_is_read_and_ends_no_run(cache, monkeypatch, caplog):
    Cache("chat").put({"paid": b"for"})
    before = {path: path.read_bytes() for path in cache.iterdir()}
    can_write.cache_clear()
    monkeypatch.setattr(os, "access", lambda path, mode: mode == os.R_OK and path.exists())
    for kind in ("chat", "vectors"):
        Cache(kind).put({"new": b"answer"})
    assert Cache("chat").get("paid") == b"for"
    assert subfolder("checkpoints").is_dir()
    assert {path: path.read_bytes() for path in cache.iterdir()} == before
    assert caplog.text.count("cannot be written") == 1


def test_only_what_is_missing_is_computed_and_a_failure_is_asked_again():
    asked = []

    def shout(words):
        asked.extend(words)
        return [Failure(reason="no") if word == "bad" else word.upper() for word in words]

    for words in (["a", "bad", "a"], ["b", "a", "bad"]):
        answers = Cache("replies").get_or_compute(words, blockwise(shout, 2), TEXT)
    assert (answers, asked) == (["B", "A", Failure(reason="no")], ["a", "bad", "b", "bad"])
