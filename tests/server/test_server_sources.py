"""What can be reached of the server's `--sources`, and what a review notices of them."""

import pytest

from tests.server.serving import (
    DRAFT,
    LONG,
    NOTES,
    OPENED,
    OTTERS,
    SOURCE_CHANGED,
    OpenReview,
    until,
)
from tests.support.site import Answer

PLAIN = {"Content-Type": "text/plain"}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "archive").mkdir()
    (folder / "notes.txt").write_text(NOTES)
    return folder


def shared(server):
    return OpenReview.checked(server.client, files={}, server_sources=True)


def test_a_request_reaches_nothing_that_a_search_of_the_folder_leaves_out(serve, folder, claimseek):
    left_out = ".git/a.txt", "node_modules/a.txt", "~$a.txt", "Drafts/a.txt", "old/secret.txt"
    for name in left_out:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(f"Swans are white. {OTTERS}")
    (folder / "old/open.txt").write_text(NOTES)
    claimseek("index", str(folder), "--exclude=drafts/", "--exclude=/old/secret.txt")
    (folder / "link.txt").symlink_to(folder / "Drafts/a.txt")
    client = serve(sources=[folder]).client

    def check(name):
        return client.post("/v1/check", json={"text": OTTERS, "sources": [str(folder / name)]})

    for name in (*left_out, "Drafts", "link.txt"):
        assert "neither a URL nor among the --sources" in check(name).json()["detail"]
    (result,) = check("old").json()["results"]
    assert {each["source"] for each in result["evidence"]} == {str(folder / "old/open.txt")}


def test_a_review_follows_the_patterns_of_an_index(serve, folder, claimseek):
    (folder / "other.txt").write_text("Swans are white.")
    claimseek("index", str(folder), "--exclude=*.log")
    review = shared(serve(sources=[folder]))
    review.step(OPENED, verdict="refuted")
    (folder / "backup.log").write_text("Done.")
    assert review.ask("POST", "/catch-up").json() is False
    claimseek("index", str(folder), "--exclude=*.log", "--exclude=notes.txt")
    assert review.ask("POST", "/catch-up").json() is True
    assert review.sentence(OPENED)["reopened"] == SOURCE_CHANGED


def test_a_file_that_changes_during_the_check_reopens_what_rests_on_it(serve, folder, verifier):
    review = OpenReview.checked(serve(sources=[folder]).client, "Hello!", {}, server_sources=True)
    decide = verifier.decide

    def change_and_decide(claims):
        (folder / "notes.txt").write_text(NOTES.replace("1998", "2004"))
        return decide(claims)

    verifier.decide = change_and_decide
    assert review.edit(OPENED).check().sentence(OPENED)["verdict"] == "refuted"
    verifier.decide = decide
    review.step(OPENED, verdict="refuted")
    assert review.ask("GET", "/export.csv").status_code == 409
    assert review.sentence(OPENED)["reopened"] == SOURCE_CHANGED


def test_a_quoted_url_of_the_server_is_watched(serve, site):
    site.routes["/a"] = Answer(NOTES, headers=PLAIN)
    settings = {"crawl.private_hosts": ["127.0.0.1"], "crawl.max_age_hours": 0}
    review = shared(serve(settings, sources=[site.url("/a")]))
    review.step(OPENED, verdict="refuted")
    assert review.ask("POST", "/catch-up").json() is False
    site.routes["/a"] = Answer(NOTES.replace("1998", "2004"), headers=PLAIN)
    assert review.ask("POST", "/catch-up").json() is True
    until(lambda: not review.view()["is_running"])
    assert review.sentence(OPENED)["reopened"] == SOURCE_CHANGED
    assert review.ask("POST", "/catch-up").json() is False


def test_a_removed_url_is_not_taken_for_a_path_in_the_folder(serve, site, folder, monkeypatch):
    monkeypatch.chdir(folder)
    site.routes["/a"] = Answer(f"Swans are white. {OTTERS}", headers=PLAIN)
    review = shared(serve({"crawl.private_hosts": ["127.0.0.1"]}, sources=["."]))
    review.ask("POST", "/urls", json={"url": site.url("/a")}).raise_for_status()
    review.check().step(OTTERS, verdict="supported")
    review.ask("DELETE", "/sources", params={"source": site.url("/a")})
    assert review.sentence(OTTERS)["reopened"] == SOURCE_CHANGED


def test_an_unreadable_file_stays_listed_whatever_becomes_of_the_first_claim(serve, folder):
    (broken := folder / "broken.pdf").write_text("%PDF-")
    review = shared(serve(sources=[folder]))
    review.edit(DRAFT.replace(LONG, "")).check().step(OPENED, verdict="no_claim")
    assert [each["source"] for each in review.view()["problems"]] == [str(broken)]
    report = review.export("html")
    assert "broken.pdf" in report and "archive" not in report
    assert review.export("csv").count("broken.pdf") == 1
    broken.unlink()
    assert review.check().view()["problems"] == []
    assert "broken.pdf" not in review.export("html")
