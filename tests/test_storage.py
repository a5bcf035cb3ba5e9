import datetime
import sqlite3

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Problem, RawPage, Skipped
from claimseek.storage.cache import Cache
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
