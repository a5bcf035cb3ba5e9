"""What becomes of verdicts and decisions when people and their drafts and sources change."""

import os
from io import BytesIO

import docx
import pytest

from claimseek import Checker, ClaimseekError
from tests.server.serving import (
    DRAFT,
    GREETING,
    LONG,
    NOTES,
    OPENED,
    OTTERS,
    SOURCE_CHANGED,
    OpenReview,
    until,
)
from tests.support.site import Answer

CORRECTED = OPENED.replace("2004", "1998")


def standing(review, said):
    sentence = review.sentence(said)
    return sentence["decision"] and sentence["decision"]["verdict"], sentence["reopened"]


def test_a_review_has_the_checkers_verdicts(serve, settings, tmp_path):
    (notes := tmp_path / "notes.txt").write_text(NOTES)
    client = serve(sources=[notes]).client
    fields = "id", "claim", "start", "end", "verdict", "confidence", "reason"
    results = Checker(settings=settings).check(DRAFT, sources=notes)
    expected = [[getattr(each, name) for name in fields] for each in results]
    for review in (
        OpenReview.checked(client),
        OpenReview.checked(client, files={}, server_sources=True),
    ):
        assert [[each[name] for name in fields] for each in review.view()["sentences"]] == expected


def test_each_step_can_be_undone_and_the_machines_verdict_stays(review):
    review.step(OPENED, verdict="supported")
    review.step(OPENED, note="The notes are old.")
    review.step(OPENED, attach=review.search("Bees make honey")["Bees make honey."])
    sentence = review.sentence(OPENED)
    assert (sentence["verdict"], sentence["decision"]["verdict"]) == ("refuted", "supported")
    assert [each["quote"] for each in sentence["attached"]] == ["Bees make honey."]
    for gone in ("attached", "note", "decision"):
        assert review.sentence(OPENED)[gone]
        review.step(OPENED, undo=True)
        assert not review.sentence(OPENED)[gone]


def test_a_skipped_sentence_is_checked_once_it_is_marked(review):
    review.step(GREETING, mark=True)
    assert review.check().sentence(GREETING)["verdict"] == "not_enough_evidence"
    review.step(GREETING, undo=True)
    sentence = review.sentence(GREETING)
    assert (sentence["is_claim"], sentence["is_waiting"]) == (False, False)


def test_a_second_tab_overwrites_nothing_unnoticed(review):
    shown = review.sentence(OPENED)["version"]
    review.step(OPENED, verdict="refuted")
    assert review.step(OPENED, verdict="supported", version=shown).status_code == 409
    assert review.step(LONG, verdict="supported").is_success
    seen = review.view()
    review.edit(f"{DRAFT} More.").check()
    late = review.ask("PUT", "/draft", params={"version": seen["draft_version"]}, content="Other.")
    signature = {"name": "Ada", "date": "2027-01-05", "revision": seen["revision"]}
    assert late.status_code == review.ask("PUT", "/sign-off", json=signature).status_code == 409
    assert standing(review, OPENED) == ("refuted", None)


def test_decisions_move_with_their_sentences_and_only_new_ones_are_checked(review, verifier):
    review.step(OPENED, verdict="refuted", note="Ask the council.")
    verifier.batches.clear()
    moved = f"# News!\n\n{OTTERS}\n\nHerons eat fish. **{OPENED}**\n\n{LONG}"
    sentence = review.edit(moved).check().sentence(OPENED)
    assert verifier.batches == [["Herons eat fish."]]
    assert moved[sentence["start"] : sentence["end"]] == sentence["claim"] == f"**{OPENED}**"
    assert (standing(review, OPENED), sentence["note"]) == (("refuted", None), "Ask the council.")


def test_an_edit_of_a_word_file_keeps_its_headings_items_and_rows(client):
    document = docx.Document()
    document.add_heading("The bridge")
    for text in (OPENED, "Parts:"):
        document.add_paragraph(text)
    for text in ("Two towers of steel", "One deck of oak"):
        document.add_paragraph(text, style="List Bullet")
    for row, texts in zip(
        document.add_table(3, 2).rows, ["Year Cars", "2001 5", "2002 7"], strict=True
    ):
        row.cells[0].text, row.cells[1].text = texts.split()
    document.save(file := BytesIO())
    created = client.post("/desk/reviews", params={"file": "a.docx"}, content=file.getvalue())
    review = OpenReview(client, created.json())
    review.add("notes.txt", NOTES)
    text = review.check().view()["draft"]["text"]
    for old, new in {"2004": "1998", "oak": "elm", "Cars: 7": "Cars: 8"}.items():
        text = text.replace(old, new)
    view = review.edit(f"{text}\n\n{OTTERS}").view()
    assert [each["checked_as"] for each in view["sentences"] if each["is_waiting"]] == [
        CORRECTED,
        "Parts: One deck of elm.",
        "The bridge, Year: 2002, Cars: 8.",
        OTTERS,
    ]
    assert view["draft"]["html"].count("<h1") == 1


def test_a_changed_sentence_reopens_its_decision_until_it_is_changed_back(review):
    review.step(OPENED, verdict="refuted")
    review.edit(DRAFT.replace(OPENED, CORRECTED)).check()
    assert standing(review, CORRECTED) == ("refuted", "The sentence has changed.")
    assert review.sentence(CORRECTED)["verdict"] == "supported"
    assert standing(review.edit(DRAFT).check(), OPENED) == ("refuted", None)


def test_a_sentence_that_is_cut_and_pasted_back_later_has_its_decision(review):
    review.step(OTTERS, verdict="supported")
    assert [each["said"] for each in review.edit(LONG).view()["sentences"]] == [LONG]
    assert standing(review.edit(f"{OTTERS} {LONG}").check(), OTTERS) == ("supported", None)


@pytest.mark.parametrize("other", ["The Marl lock is deep.", "Marl Lock faces Tarn Weir."])
def test_a_pronoun_that_comes_to_mean_something_else_reopens_the_decision(client, other):
    first = "Varno Bridge faces Tarn Weir." if "faces" in other else LONG
    review = OpenReview.checked(client, f"{first} It opened in 1998.")
    review.step("It opened in 1998.", verdict="supported")
    review.edit(f"{other} It opened in 1998.")
    assert review.sentence("It opened in 1998.")["reopened"]


def test_of_two_equal_sentences_the_decided_one_keeps_its_decision(client):
    review = OpenReview.checked(client, f"{LONG} {OPENED} {LONG} {OTTERS}")
    review.step(LONG, 1, verdict="refuted")
    assert standing(review.edit(f"{OPENED} {LONG} {OTTERS}"), LONG) == ("refuted", None)


def test_equal_sentences_keep_their_own_decisions_when_their_sections_move(client):
    free, places = "Entry is free.", ["Varno", "Marl", "Tarn"]
    sections = [f"## {place}!\n\n{free}\n\n" for place in places]
    review = OpenReview.checked(client, "".join(sections))
    for which, place in enumerate(places):
        review.step(free, which, verdict="refuted", note=place)
    for order in ([2, 1, 0], [0], [1, 2, 0]):
        review.edit("".join(sections[at] for at in order))
        notes = [review.sentence(free, which)["note"] for which in range(len(order))]
        assert notes == [places[at] for at in order]


def test_a_deleted_sentence_leaves_its_note_to_no_similar_one(client):
    other = "The Marl bridge opened in 1950."
    review = OpenReview.checked(client, f"{OPENED} {other}")
    review.step(OPENED, verdict="refuted", note="Ask Varno.")
    reworded = other.replace("1950", "1951")
    sentence = review.edit(reworded).sentence(reworded)
    assert (sentence["decision"], sentence["note"]) == (None, "")
    assert standing(review.edit(f"{reworded} {OPENED}"), OPENED) == ("refuted", None)


def test_no_decision_is_taken_on_evidence_that_the_page_has_not_shown(review):
    shown = review.sentence(OTTERS)["result_version"]
    review.add("more.txt", f"Swans are white. {OTTERS}")
    assert review.check().step(OTTERS, verdict="refuted", result_version=shown).status_code == 409
    assert review.step(OTTERS, note="Ask the warden.", result_version=shown).is_success


def test_a_decision_is_not_signed_before_a_new_source_has_been_searched(client):
    review = OpenReview.checked(client, OTTERS)
    review.step(OTTERS, verdict="refuted")
    review.add("more.txt", f"Swans are white. {OTTERS}")
    assert "not checked yet" in review.sign().json()["detail"]


def test_removing_a_quote_that_is_gone_does_not_close_its_decision(review):
    review.add("more.txt", "Swans are white.")
    review.check().step(
        OPENED, verdict="refuted", attach=review.search("swans")["Swans are white."]
    )
    review.ask("DELETE", "/sources", params={"source": "more.txt"})
    assert "decide again" in review.step(OPENED, detach=0).json()["detail"]
    assert standing(review, OPENED) == ("refuted", SOURCE_CHANGED)
    review.step(OPENED, verdict="refuted")
    assert (standing(review, OPENED), review.sentence(OPENED)["attached"]) == (
        ("refuted", None),
        [],
    )


def test_a_search_brings_back_no_source_that_was_removed_meanwhile(serve, monkeypatch):
    server = serve()
    review, search = OpenReview.checked(server.client), server.engine.search

    def remove_and_search(*asked):
        review.ask("DELETE", "/sources", params={"source": "more.txt"})
        return search(*asked)

    review.add("more.txt", "Swans are white.")
    monkeypatch.setattr(server.engine, "search", remove_and_search)
    assert review.ask("POST", "/search", json={"query": "swans"}).status_code == 409


def test_a_new_source_reopens_only_the_decisions_that_it_speaks_against(review):
    for said, verdict in {LONG: "supported", OPENED: "refuted", OTTERS: "refuted"}.items():
        review.step(said, verdict=verdict)
    review.add("more.txt", f"Swans are white. {OTTERS} Reeds grow. {LONG} Herons fish.")
    review.check()
    assert standing(review, OTTERS) == ("refuted", "There is new evidence.")
    assert review.sentence(LONG)["reopened"] is review.sentence(OPENED)["reopened"] is None
    review.step(OTTERS, verdict="refuted")
    assert standing(review, OTTERS) == ("refuted", None)


def test_a_changed_or_removed_source_reopens_what_rests_on_it(review):
    review.step(OPENED, verdict="refuted")
    review.add("notes.txt", NOTES.encode("utf-16"))
    assert standing(review, OPENED) == ("refuted", None)
    review.add("notes.txt", NOTES.replace("1998", "1997"))
    assert standing(review, OPENED) == ("refuted", SOURCE_CHANGED)
    review.check().step(OPENED, verdict="refuted")
    assert standing(review, OPENED) == ("refuted", None)
    review.ask("DELETE", "/sources", params={"source": "notes.txt"})
    assert standing(review, OPENED) == ("refuted", SOURCE_CHANGED)
    assert review.check().view()["failure"] == "there is nothing to search: add a source"


def test_a_change_among_the_servers_sources_is_noticed_unless_the_review_is_signed(serve, tmp_path):
    (folder := tmp_path / "library").mkdir()
    (notes := folder / "notes.txt").write_text(NOTES)
    client = serve(sources=[folder]).client
    review, signed = (OpenReview.checked(client, files={}, server_sources=True) for _ in range(2))
    for each in (review, signed):
        each.step(OPENED, verdict="refuted")
    assert signed.sign().is_success and review.ask("POST", "/catch-up").json() is False
    notes.write_text(NOTES.replace("1998", "2004"))
    os.utime(notes, (0, 0))
    assert review.sign().status_code == 409
    until(lambda: not review.view()["is_running"])
    assert standing(review, OPENED) == ("refuted", SOURCE_CHANGED)
    assert review.sentence(OPENED)["verdict"] == "supported"
    assert signed.ask("POST", "/catch-up").json() is False
    assert "opened in 1998" in signed.export("html")


def test_an_indexed_folder_is_quoted_and_searched_like_any_other(serve, tmp_path, claimseek):
    (folder := tmp_path / "archive").mkdir()
    (folder / "notes.txt").write_text(NOTES)
    claimseek("index", str(folder))
    review = OpenReview.checked(serve(sources=[folder]).client, files={}, server_sources=True)
    assert review.sentence(OPENED)["verdict"] == "refuted"
    review.step(OPENED, verdict="refuted", attach=review.search("honey")["Bees make honey."])
    (folder / "more.txt").write_text(f"Swans are white. {OTTERS}")
    assert review.ask("POST", "/catch-up").json() is True
    assert review.check().sentence(OTTERS)["verdict"] == "supported"
    assert standing(review, OPENED) == ("refuted", None)


def test_a_url_is_kept_as_it_was_until_it_is_fetched_again(serve, site):
    plain = {"Content-Type": "text/plain"}
    site.routes["/a"] = [Answer(text, headers=plain) for text in (NOTES, f"Swans swim. {OPENED}")]
    review = OpenReview.checked(serve({"crawl.private_hosts": ["127.0.0.1"]}).client, files={})
    for verdict in ("refuted", "supported"):
        review.ask("POST", "/urls", json={"url": site.url("/a")}).raise_for_status()
        assert review.check().check().sentence(OPENED)["verdict"] == verdict
    assert site.asked_for() == ["/a", "/a"]


def test_a_review_reaches_only_its_own_uploads(review, client):
    place = review.search("honey")["Bees make honey."]
    other = OpenReview.checked(client, files={"../../other.txt": "Swans are white."})
    assert [each["name"] for each in other.view()["uploads"]] == ["other.txt"]
    assert list(other.search("honey")) == ["Swans are white."]
    assert other.step(LONG, attach=place).status_code == 404
    assert other.ask("GET", "/surroundings", params=place).status_code == 404


def test_what_cannot_be_used_is_refused_with_its_cause(review, client):
    refused = {
        "cannot be read": review.add("a.pdf", b"%PDF-1.4 broken"),
        "no text": review.add("a.txt", b""),
        "is no source": review.add("a.html", review.export("html")),
        "no name of a file": review.add("", NOTES),
        "starts with http": review.ask("POST", "/urls", json={"url": "notes.txt"}),
        "draft is empty": client.post("/desk/reviews", content=" "),
        "may have 300,000": client.post("/desk/reviews", content="Word. " * 50_001),
        "no such place": review.step(
            LONG, attach=review.search("honey").popitem()[1] | {"end": 999}
        ),
    }
    for cause, response in refused.items():
        assert response.status_code == 422 and cause in response.json()["detail"]
    assert len(review.view()["uploads"]) == len(client.get("/desk/reviews").json()) == 1


def test_a_failed_check_says_why_and_can_be_tried_again(review, verifier):
    verifier.error = ClaimseekError("the endpoint is down")
    assert review.edit("Bees make honey.").check().view()["failure"] == "the endpoint is down"
    assert review.sign().status_code == 422
    assert review.client.get("/desk/reviews").json()[0]["waiting"] == 1
    verifier.error = None
    assert review.check().view()["failure"] is None


def test_a_signed_review_stays_as_it_is_until_that_is_withdrawn(review):
    review.sign().raise_for_status()
    assert (
        review.step(LONG, note="Late.").status_code == review.add("b.txt", LONG).status_code == 409
    )
    review.ask("DELETE", "/sign-off", params={"revision": review.view()["revision"]})
    assert review.step(LONG, note="Late.").is_success


def test_a_deleted_review_leaves_nothing_in_the_file(serve):
    server = serve()
    review = OpenReview.checked(server.client)
    review.step(OPENED, verdict="refuted", note="A Varno secret.")
    assert b"Varno" in server.store.path.read_bytes()
    review.ask("DELETE")
    assert review.ask("GET").status_code == 404
    assert b"Varno" not in server.store.path.read_bytes()
    assert server.store.path.stat().st_mode & 0o077 == 0
