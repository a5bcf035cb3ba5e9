"""The reviews that a release stored must open in every later one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from claimseek import ClaimseekError
from claimseek.server.reviews.store import Store
from tests.server.serving import LONG, OPENED, OTTERS, OpenReview

STORED = sorted(Path(__file__).parents[1].glob("stored/*/reviews"))


@pytest.fixture(params=STORED, ids=lambda folder: folder.parent.name)
def data(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "data")


def test_a_stored_review_opens_whole_and_can_be_carried_on(data, serve):
    client = serve().client
    (listed,) = client.get("/desk/reviews").json()
    assert listed["sign_off"] == {"name": "Ada Lind", "date": "2027-01-05"}
    assert (listed["claims"], listed["decided"], listed["waiting"]) == (3, 1, 0)
    review = OpenReview(client, listed["id"])
    assert [each["name"] for each in review.view()["uploads"]] == ["history.pdf", "walk.txt"]
    opened, otters = review.sentence(OPENED), review.sentence(OTTERS)
    assert (opened["verdict"], opened["decision"]["verdict"]) == ("refuted", "supported")
    assert opened["note"] == "The council’s minutes are wrong."
    assert [each["quote"] for each in opened["attached"]] == ["Bees make honey."]
    assert otters["reopened"] == "The sentence has changed."
    place = {name: opened["quotes"][0][name] for name in ("text_sha256", "start", "end")}
    assert review.ask("GET", "/surroundings", params=place).json()["boxes"]
    assert "Signed off by" in review.export("html")

    review.ask("DELETE", "/sign-off", params={"revision": review.view()["revision"]})
    review.step(OPENED, undo=True).raise_for_status()
    review.edit(f"Bees make honey. {OPENED} {LONG}").check()
    assert review.sentence("Bees make honey.")["verdict"] == "supported"
    assert review.sentence(OPENED)["decision"]["verdict"] == "supported"
    assert review.sentence(OPENED)["reopened"] is None


def test_a_later_version_is_refused(data):
    with closing(sqlite3.connect(data / "reviews.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ClaimseekError, match="has format version 99.*upgrade claimseek"):
        Store(data)
