"""The head that ships, over stand-ins for the embedder and the NLI model."""

import numpy as np
import pytest
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.selection import quote
from claimseek.models.pairs import nli_model
from claimseek.records import Findings, Span
from claimseek.verdicts.head import Head
from claimseek.verdicts.nli_verifier import NliVerifier
from tests.support.doubles import WordEncoder, WordInference, claim, page

OPENED = "The Varno bridge opened to traffic in 1998."
OTHERS = "Otters eat fish in winter. Copper conducts heat well."


def rule(text, *pages, fitted_for="words"):
    scores = [1, *[0.7] * len(pages)]
    excerpts = (Excerpt(page(t, f"p{n}"), Span(0, len(t)), scores[n]) for n, t in enumerate(pages))
    found = Findings(claim_id="1", evidence=tuple(map(quote, excerpts)))
    head = Head.shipped().model_copy(update={"nli_model": fitted_for})
    verifier = NliVerifier(WordInference(), WordEncoder(), head)
    (decision,) = verifier.decide([(claim(text), found)])
    for each in decision.evidence:
        assert pages[int(each.source[-1])][each.start : each.end] == each.quote
    return decision


def stances(decision):
    return [(each.stance, each.quote) for each in decision.evidence]


def test_the_sentence_that_decides_is_quoted_first_and_alone():
    decision = rule(OPENED, f"{OTHERS} {OPENED}")
    assert (decision.verdict, decision.unsupported_parts) == ("supported", ())
    assert stances(decision) == [("supports", OPENED), ("neutral", OTHERS)]
    assert 0.5 < decision.confidence < 1


def test_a_refutation_names_the_wrong_value_and_the_right_one():
    decision = rule(OPENED.replace("1998", "2004"), f"{OPENED} {OTHERS}")
    assert (decision.verdict, decision.unsupported_parts) == ("refuted", ("2004",))
    assert decision.reason == "The source has “1998” where the claim has “2004”."
    assert stances(decision)[0] == ("refutes", OPENED)


def test_a_value_that_the_page_gives_for_something_else_supports_nothing():
    text = "The pilot ran in 55 schools. The main test ran in 180 schools."
    decision = rule("The pilot ran in 180 schools.", text)
    assert (decision.verdict, decision.unsupported_parts) == ("refuted", ("180",))


def test_a_rumour_is_quoted_with_its_denial():
    text = "A rumour says the Varno bridge was sold to a hotel. That is false."
    decision = rule("The Varno bridge was sold to a hotel.", text)
    assert (decision.verdict, stances(decision)) == ("refuted", [("refutes", text)])


def test_a_denial_reaches_back_past_more_about_the_same_rumour():
    sold = "The Varno bridge was sold to a hotel"
    decision = rule(f"{sold}.", f"{sold}, a blog wrote. The rumour spread in hours. It is false.")
    assert decision.verdict == "refuted"


def test_the_denial_of_a_rumour_does_not_reach_back_past_it():
    decision = rule(OPENED, f"{OPENED} A rumour says the Varno bridge was sold. That is untrue.")
    assert (decision.verdict, stances(decision)[0]) == ("supported", ("supports", OPENED))


def test_what_a_page_states_and_then_negates_is_not_supported():
    sold, denial = "The bridge was sold.", "The old bridge over the river was never sold."
    decision = rule(sold, f"Ann says the bridge was sold. {denial}")
    assert decision.verdict != "supported"
    assert denial in decision.evidence[0].quote


def test_support_needs_every_part():
    decision = rule(f"{OPENED[:-1]} and its tolls pay for a hospital.", f"{OPENED} {OTHERS}")
    assert decision.verdict == "not_enough_evidence"
    assert decision.unsupported_parts == ("its tolls pay for a hospital",)


def test_two_sources_may_support_a_part_each():
    tolls = "Its tolls pay for a hospital."
    decision = rule(f"{OPENED[:-1]} and its tolls pay for a hospital.", OPENED, tolls)
    assert decision.verdict == "supported"
    assert stances(decision) == [("supports", OPENED), ("supports", tolls)]


def test_sources_that_disagree_conflict_however_often_one_is_copied():
    other = OPENED.replace("1998", "2004")
    once, twice = rule(OPENED, OPENED, other), rule(OPENED, OPENED, other, other)
    assert (once.verdict, once.confidence) == ("conflicting", twice.confidence)
    assert set(stances(once)) == {("supports", OPENED), ("refutes", other)}


def test_the_last_of_many_sources_is_heard():
    agreeing = [f"{OPENED[:-1]} {how}." for how in ("at last", "in style", "as planned", "again")]
    assert rule(OPENED, *agreeing, OPENED.replace("1998", "2004")).verdict == "conflicting"


def test_a_source_about_another_year_is_no_conflict():
    workers = "Norrin Mills had 120 workers in 2019."
    assert rule(workers, workers, "Norrin Mills had 45 workers in 2023.").verdict == "supported"
    assert rule(workers, workers, "Norrin Mills had 45 workers in 2019.").verdict == "conflicting"


def test_an_unrelated_page_or_none_leaves_a_claim_open():
    assert rule(OPENED, OTHERS)[:2] == ("not_enough_evidence", "Nothing was found on this subject.")
    assert rule(OPENED).verdict == "not_enough_evidence"


def test_a_claim_that_does_not_fit_fails_and_is_not_cut():
    decision = rule("word " * 70, OPENED)
    assert (decision.verdict, "too long" in decision.reason) == ("failed", True)


@pytest.mark.parametrize(("year", "verdict"), [("1998", "supported"), ("2004", "refuted")])
def test_a_model_without_probes_is_taken_at_its_word(year, verdict, monkeypatch):
    monkeypatch.delattr(WordInference, "read")
    decision = rule(OPENED.replace("1998", year), f"{OPENED} {OTHERS}", fitted_for="another")
    assert (decision.verdict, decision.evidence[0].quote) == (verdict, OPENED)


def test_the_states_are_those_of_the_claims_own_tokens(tiny, runtime):
    model = nli_model(tiny.nli, runtime, 64)
    network = AutoModelForSequenceClassification.from_pretrained(tiny.nli)
    tokenizer = AutoTokenizer.from_pretrained(tiny.nli)
    inputs = tokenizer(OTHERS, "Bees make honey.", return_tensors="pt")
    expected = network(**inputs, output_hidden_states=True)
    own = [at for at, side in enumerate(inputs.sequence_ids()) if side == 1]
    lens = np.random.default_rng(0).random((network.config.hidden_size, 2), np.float32)
    short, long = model.read([("Bees make honey.", OTHERS), (OPENED, OTHERS * 9)], lens, "")
    assert short.logits == pytest.approx(expected.logits.detach().numpy(), abs=1e-4)
    states = expected.hidden_states[-2][:, own].detach().numpy()
    assert short.states == pytest.approx(states @ lens, abs=1e-4)
    assert (short.places[0].start, short.places[-1].end) == (0, len("Bees make honey."))
    assert len(long.states) == len(long.logits) > 1


@pytest.mark.parametrize("name", ["nli_model", "embedder"])
def test_other_models_than_the_calibrated_ones_get_a_warning(caplog, name):
    head = Head.shipped().model_copy(update={"nli_model": "words", "embedder": "words"})
    NliVerifier(WordInference(), WordEncoder(), head)
    assert not caplog.text
    NliVerifier(WordInference(), WordEncoder(), head.model_copy(update={name: "another"}))
    assert "calibrated for" in caplog.text
