"""The decisions of the review page, as `score` and `tune` get them."""

from pathlib import Path

from claimseek.check import checker
from claimseek.verdicts.verifiers import load_verifier
from tests.server.serving import OpenReview

TOWNS = "Varno", "Marl", "Oskel", "Brenna", "Tolva", "Ruden"
PLACES = "bridge", "school", "market", "tower"


def test_the_exported_decisions_are_scored_and_learned(
    client, claimseek, tiny, tmp_path, monkeypatch
):
    verdicts = "supported", "refuted", "supported", "not_enough_evidence"
    for number, town in enumerate(TOWNS):
        said = [f"The {town} {place} is open." for place in PLACES]
        draft = f"# Letter #{number}\n\n{' '.join(said)}"
        review = OpenReview.checked(client, draft, {"notes.txt": " ".join(said[::2])})
        for sentence, verdict in zip(said, verdicts, strict=True):
            review.step(sentence, verdict=verdict).raise_for_status()
    exported = client.get("/desk/decisions.jsonl").content

    monkeypatch.setattr(checker, "load_verifier", load_verifier)
    monkeypatch.chdir(tmp_path)
    Path("decisions.jsonl").write_bytes(exported)
    common = "decisions.jsonl", f"--set=nli.model={tiny.nli}", "--json", "--no-cache"
    (card,) = claimseek("score", *common)
    labels = {label: sum(row.values()) for label, row in card["confusion"].items()}
    assert labels == {"supported": 12, "refuted": 6, "not_enough_evidence": 6}
    assert (card["groups"], card["grouped_by"]) == (6, "source")
    (trial,) = claimseek("tune", *common, "--out", "desk")
    assert trial["before"]["confusion"] == card["confusion"]
    (tuned,) = claimseek("score", *common, "--verifier", "desk")
    assert tuned["rows"] == trial["after"]["rows"] == 24
