"""The verifier, over stand-ins for the embedder and the readers."""

import datetime

import pytest

from claimseek.evidence.candidates import Excerpt
from claimseek.evidence.selection import quote
from claimseek.records import Findings, Span
from claimseek.text.rumours import withdraws
from claimseek.verdicts import comparison
from claimseek.verdicts.calibration import Chances
from claimseek.verdicts.decision import Decision
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.reader import Reading
from claimseek.verdicts.unclear_subjects import for_any_subject
from tests.support.doubles import FixedReaders, WordEncoder, WordReaders, claim, page

OPENED = "The Varno bridge opened to traffic in 1998."
OTHERS = "Otters eat fish in winter. Copper conducts heat well."


def decide(text, *pages, readers=None, dates=(None,) * 9):
    scores = [1, *[0.7] * len(pages)]
    excerpts = (
        Excerpt(page(t, f"p{n}", date=dates[n]), Span(0, len(t)), scores[n])
        for n, t in enumerate(pages)
    )
    found = Findings(claim_id="1", evidence=tuple(map(quote, excerpts)))
    verifier = NliVerifier(readers or WordReaders(), WordEncoder())
    (decision,) = verifier.decide([(claim(text), found)])
    for each in decision.evidence:
        assert pages[int(each.source[-1])][each.start : each.end] == each.quote
    return decision


def stances(decision):
    return [(each.stance, each.quote) for each in decision.evidence]


def test_the_sentence_that_decides_is_quoted_first_and_alone():
    decision = decide(OPENED, f"{OTHERS} {OPENED}")
    assert (decision.verdict, decision.unsupported_parts) == ("supported", ())
    assert stances(decision) == [("supports", OPENED), ("neutral", OTHERS)]
    assert 0.5 < decision.confidence < 1


def test_a_refutation_names_the_wrong_value_and_the_right_one():
    decision = decide(OPENED.replace("1998", "2004"), f"{OPENED} {OTHERS}")
    assert (decision.verdict, decision.unsupported_parts) == ("refuted", ("2004",))
    assert decision.reason == "The source has “1998” where the claim has “2004”."
    assert stances(decision)[0] == ("refutes", OPENED)


def test_a_value_that_the_page_gives_for_something_else_supports_nothing():
    text = "The pilot ran in 55 schools. The main test ran in 180 schools."
    decision = decide("The pilot ran in 180 schools.", text)
    assert (decision.verdict, decision.unsupported_parts) == ("refuted", ("180",))


def test_a_rumour_is_quoted_with_its_denial():
    text = "A rumour says the Varno bridge was sold to a hotel. That is false."
    decision = decide("The Varno bridge was sold to a hotel.", text)
    assert (decision.verdict, stances(decision)) == ("refuted", [("refutes", text)])


def test_a_rumour_is_never_the_quote_that_refutes_for_lack_of_a_sure_one():
    class Vague(WordReaders):
        def _reading(self, statement, lines):
            return super()._reading(statement, lines)._replace(lines={0: 0.2, 1: 0.4})

    denial = "The deeds show that it never changed hands."
    text = f"A rumour says the Varno bridge was sold to a hotel. {denial}"
    decision = decide("The Varno bridge was sold to a hotel.", text, readers=Vague())
    assert stances(decision)[0] == ("refutes", denial)


def test_support_needs_every_part():
    decision = decide(f"{OPENED[:-1]} and its tolls pay for a hospital.", f"{OPENED} {OTHERS}")
    assert decision.verdict == "not_enough_evidence"
    assert decision.unsupported_parts == ("its tolls pay for a hospital",)


def test_two_sources_may_support_a_part_each():
    tolls = "Varno has tolls, and its tolls pay for a hospital."
    decision = decide(f"{OPENED[:-1]} and its tolls pay for a hospital.", OPENED, tolls)
    assert decision.verdict == "supported"
    assert stances(decision) == [("supports", OPENED), ("supports", tolls)]


def test_sources_that_disagree_conflict_however_often_one_is_copied():
    other = OPENED.replace("1998", "2004")
    once, twice = decide(OPENED, OPENED, other), decide(OPENED, OPENED, other, other)
    assert (once.verdict, once.confidence) == ("conflicting", twice.confidence)
    assert set(stances(once)) == {("supports", OPENED), ("refutes", other)}


def test_the_last_of_many_sources_is_read():
    agreeing = [f"{OPENED[:-1]} {how}." for how in ("at last", "in style", "as planned", "again")]
    assert decide(OPENED, *agreeing, OPENED.replace("1998", "2004")).verdict == "conflicting"


def test_a_source_about_another_year_is_no_conflict():
    workers = "Norrin Mills had 120 workers in 2019."
    assert decide(workers, workers, "Norrin Mills had 45 workers in 2023.").verdict == "supported"
    assert decide(workers, workers, "Norrin Mills had 45 workers in 2019.").verdict == "conflicting"


def test_an_unrelated_page_or_none_leaves_a_claim_open():
    assert decide(OPENED, OTHERS)[:2] == (
        "not_enough_evidence",
        "Nothing was found on this subject.",
    )
    assert decide(OPENED).verdict == "not_enough_evidence"


def test_a_claim_that_does_not_fit_fails_and_is_not_cut():
    decision = decide("word " * 70, OPENED)
    assert (decision.verdict, "too long" in decision.reason) == ("failed", True)


@pytest.mark.parametrize(("year", "verdict"), [("1998", "supported"), ("2004", "refuted")])
def test_a_model_without_a_head_is_taken_at_its_word(year, verdict):
    readers = WordReaders(has_a_head=False)
    decision = decide(OPENED.replace("1998", year), f"{OPENED} {OTHERS}", readers=readers)
    assert (decision.verdict, decision.evidence[0].quote) == (verdict, OPENED)


@pytest.mark.parametrize(
    ("days", "ending"),
    [
        ((3, 5), "The later one, p1 of 2024-05-05, contradicts it."),
        ((5, 3), "The later one, p0 of 2024-05-05, bears it out."),
        ((3, 3), "another contradicts it."),
        ((None, 5), "another contradicts it."),
    ],
)
def test_a_conflict_names_the_later_source_if_that_is_known(days, ending):
    dates = [day and datetime.date(2024, 5, day) for day in days]
    decision = decide(OPENED, OPENED, OPENED.replace("1998", "2004"), dates=dates)
    assert decision.reason.endswith(ending)


def test_a_wrong_figure_is_refuted_though_the_model_lets_it_pass():
    said, true = "The bridge cost $4.2 million.", "The bridge cost $4.2 billion."
    decision = decide(said, true, readers=FixedReaders({said: "supported", true: "supported"}))
    assert (decision.verdict, stances(decision)) == ("refuted", [("refutes", true)])
    assert decision.reason == "The source has “$4.2 billion” where the claim has “$4.2 million”."


def test_a_figure_for_something_else_refutes_nothing_and_supports_nothing():
    said = "The bridge cost $4.2 million."
    decision = decide(
        said, "The tunnel cost $9 million.", readers=FixedReaders({said: "supported"})
    )
    assert decision[:3] == ("not_enough_evidence", "Nothing found confirms “$4.2 million”.", None)


def test_the_same_figure_for_another_year_refutes_nothing():
    said, true = "Norrin had 120 workers in 2019.", "Norrin had 120 workers in 2023."
    decision = decide(said, true, readers=FixedReaders({true: "supported"}))
    assert decision.verdict == "not_enough_evidence"


def test_a_rounded_figure_is_read_in_the_words_of_the_source():
    true = "The baseline reaches 68.29% accuracy."
    assert decide("The baseline reaches 68.3% accuracy.", true).verdict == "supported"
    longer = decide("The baseline reaches 68.3% accuracy and cures gout.", true)
    assert longer.unsupported_parts == ("cures gout",)


def test_an_altered_quotation_stays_open():
    said = "“The results were a disaster,” Okafor said."
    source = "“The results were disappointing,” Okafor said."
    decision = decide(said, source, readers=FixedReaders({said: "supported"}))
    assert (decision.verdict, "disappointing" in decision.reason) == ("not_enough_evidence", True)


def test_sources_are_not_spliced_into_a_claim_about_one_person():
    said = "Orla Vance founded Norrin Mills and was jailed for fraud."
    founded = "Orla Vance founded Norrin Mills."
    assert decide(said, founded, "Orla Vance was jailed for fraud.").verdict == "supported"
    assert decide(said, founded, "He was jailed for fraud.").verdict == "not_enough_evidence"


@pytest.mark.parametrize("guess", ["supported", "refuted"])
def test_a_claim_stays_open_if_its_verdict_depends_on_what_it_means(guess):
    said = claim("It was founded in 1921.", context="Norrin Mills bought Kelda Foods in 2019.")
    text = "Kelda Foods was founded in 1921. Norrin Mills was founded in 1987."
    found = Findings(claim_id="1", evidence=(quote(Excerpt(page(text), Span(0, len(text)), 1)),))
    verdicts = {
        "Kelda Foods was founded in 1921.": "supported",
        "Norrin Mills was founded in 1921.": "refuted",
    }
    verifier = NliVerifier(FixedReaders(verdicts), WordEncoder())
    decision = for_any_subject(Decision(guess, ""), said, found, verifier)
    assert decision.verdict == "not_enough_evidence"
    assert {each.stance for each in decision.evidence} == {"neutral"}


def test_sources_that_name_different_authors_conflict():
    said, other = (
        "Ana Roig designed the Belmar library.",
        "Piet Harlow designed the Belmar library.",
    )

    class ByAuthor(WordReaders):
        def _relation(self, statement, text):
            return int(("Harlow" in statement) != ("Harlow" in text))

    assert decide(said, said, other, readers=ByAuthor()).verdict == "conflicting"


@pytest.mark.parametrize(("said", "true"), [("over 60", "over 65"), ("over $100", "over $75")])
def test_a_threshold_is_neither_rewritten_nor_refuted_by_code(said, true):
    said, true = f"Orders {said} ship free.", f"Orders {true} ship free."
    decision = decide(said, true, readers=FixedReaders({true: "supported"}))
    assert decision.verdict == "not_enough_evidence"


@pytest.mark.parametrize("text", ["?!...", "\u200b", "\ufffd"])
def test_a_claim_without_words_is_not_read(text):
    assert decide(text, OPENED)[:2] == ("not_enough_evidence", "It has no words to check.")


@pytest.mark.parametrize(
    ("kind", "chance", "verdict"),
    [
        ("denial", 0.9, "not_enough_evidence"),
        ("denial", 0.97, "supported"),
        ("notice", 0.99, "not_enough_evidence"),
    ],
)
def test_beside_a_retraction_support_must_be_surer(monkeypatch, kind, chance, verdict):
    class Unsure(WordReaders):
        def _reading(self, statement, lines):
            worst_token = Span(0, 3), Chances(chance, 1 - chance, 0)
            return Reading("supported", 0.99, Chances(0.99, 0.01, 0), [worst_token], {})

    assert decide(OPENED, f"{OPENED} Retracted.", readers=Unsure()).verdict == "supported"
    monkeypatch.setattr(comparison, "_retracting", lambda *_: {1: kind})
    decision = decide(OPENED, f"{OPENED} Retracted.", readers=Unsure())
    assert decision.verdict == verdict
    assert ("Retracted" in decision.evidence[0].quote) == (verdict != "supported")


NOTICE = "This study has been retracted."


@pytest.fixture
def notices(monkeypatch):
    """`NOTICE` is the one sentence that takes something back."""
    (vector,) = WordEncoder().documents([NOTICE])

    def retracting(_, lines, __):
        return {row: "notice" for row, own in enumerate(lines) if own @ vector > 0.99}

    monkeypatch.setattr(comparison, "_retracting", retracting)


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        (OPENED, "not_enough_evidence"),
        (f"VARNO (AP) - {OPENED}", "not_enough_evidence"),
        ("The Varno bridge is the subject of a study in Norway.", "not_enough_evidence"),
        (f"{OPENED[:-1]}, as the town's archive and many old photographs show.", "supported"),
    ],
)
def test_only_a_source_of_its_own_outweighs_a_retraction(notices, other, verdict):
    decision = decide(OPENED, other, f"{OPENED} {NOTICE}")
    assert decision.verdict == verdict
    assert ("takes something back" in decision.reason) == (verdict != "supported")


def test_a_notice_that_names_only_the_page_takes_all_of_it_back(notices):
    assert decide(OPENED, f"The study took years. {OPENED} {NOTICE}").verdict != "supported"


def test_a_figure_that_is_taken_back_is_not_put_in_the_claims_place(notices):
    said, source = "The Varno bridge cost $40 million.", "The Varno bridge cost $90 million."
    readers = FixedReaders({source: "supported"})
    assert decide(said, source, readers=readers).verdict == "refuted"
    assert decide(said, f"{source} {NOTICE}", readers=readers).verdict == "not_enough_evidence"


@pytest.mark.parametrize(
    ("objecting", "others", "verdict"),
    [
        ("walkers", (), "not_enough_evidence"),
        ("walkers", (f"{OPENED[:-1]}, as old photographs show.",), "conflicting"),
        ("retracted", (), "refuted"),
    ],
)
def test_a_withdrawn_page_refutes_only_by_its_notice(notices, objecting, others, verdict):
    class ByWord(WordReaders):
        def _relation(self, statement, text):
            return int(objecting in text)

    withdrawn = f"{OPENED.replace('traffic', 'walkers')} {NOTICE}"
    decision = decide(OPENED, withdrawn, *others, readers=ByWord())
    assert decision.verdict == verdict
    assert ("taken back" in decision.reason) == (verdict == "not_enough_evidence")


@pytest.mark.parametrize(
    ("notice", "is_one"),
    [
        ("Dieser Artikel wurde zurückgezogen.", True),
        ("Our verdict: this story is false.", False),
        ("The newspaper later retracted its story.", False),
        ("An earlier version of this article misspelled a name.", False),
    ],
)
def test_a_rating_or_a_correction_withdraws_no_page(notice, is_one):
    assert withdraws(notice) == is_one


def test_a_close_call_on_a_retracted_page_leans_to_nothing(notices):
    class Close(WordReaders):
        def _reading(self, statement, lines):
            return Reading("not_enough_evidence", None, Chances(0.7, 0, 0.3), (), {})

    assert decide(OPENED, OPENED, readers=Close()).leaning == 0.7
    assert decide(OPENED, f"{OPENED} {NOTICE}", readers=Close()).leaning == 0


@pytest.mark.parametrize(("joint", "verdict"), [(0, "not_enough_evidence"), (2, "refuted")])
def test_an_objection_that_the_sources_together_explain_away_refutes_nothing(joint, verdict):
    objecting, silent = OPENED.replace("traffic", "walkers"), "The Varno bridge is of stone."

    class BySource(WordReaders):
        def _relation(self, statement, text):
            return {objecting: 1, silent: 2}.get(text, joint)

    assert decide(OPENED, objecting, silent, readers=BySource()).verdict == verdict


def test_where_the_head_points_to_no_line_the_closest_one_is_quoted():
    class Vague(WordReaders):
        def _reading(self, statement, lines):
            return Reading("refuted", 0.8, Chances(0.1, 0.8, 0.1), (), {0: 0.4, 1: 0.1, 2: 0.2})

    decision = decide("The Varno bridge never opened.", f"{OTHERS} {OPENED}", readers=Vague())
    assert stances(decision)[0] == ("refutes", OPENED)
