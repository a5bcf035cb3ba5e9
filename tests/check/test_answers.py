"""`Checker.check_answer` and `claimseek answers`, with a reader that compares words."""

import json
import re
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import lxml.html
import pytest

import claimseek as library
from claimseek import Checker, ClaimseekError
from claimseek.check import checker as checker_module
from claimseek.claims.detection import Detection
from claimseek.verdicts.nli_verifier import NliVerifier
from claimseek.verdicts.passing import Judged, doubt_of, shipped_passing
from claimseek.verdicts.reader import Reader
from claimseek.verdicts.verifiers import load_verifier
from tests.support.doubles import WordEncoder, WordReaders

MANUAL = Path(__file__).parents[2] / "docs/answers.md"
WHEN = "When did the museum open?"
HISTORY = "The museum opened in 1987. Ilsa Brenholt directs the museum."
VISIT = "A ticket costs 12 euros. The museum is open on Sundays."
PASSAGES = [{"id": "history", "text": HISTORY}, {"id": "visit", "text": VISIT}]


@pytest.fixture(autouse=True)
def doubles(tmp_path, monkeypatch):
    """The detector sees a claim only in what speaks of the museum."""
    monkeypatch.chdir(tmp_path)
    verifier = NliVerifier(WordReaders(), WordEncoder())
    monkeypatch.setattr(checker_module, "load_verifier", lambda *_: verifier)
    detector = SimpleNamespace(detect=lambda own: [Detection("museum" in c.text, 1) for c in own])
    monkeypatch.setattr(checker_module, "Detector", lambda *_: detector)


@pytest.fixture
def checker(tiny):
    return Checker(settings={"embedder.model": tiny.embedder})


@pytest.fixture
def check(checker):
    return lambda answer, question=None, passages=PASSAGES: checker.check_answer(
        answer, passages=passages, question=question
    )


@pytest.mark.parametrize(
    ("question", "answer", "verdict"),
    [
        (WHEN, "1987", "supported"),
        (WHEN, "1993", "refuted"),
        (WHEN, "No.", "not_enough_evidence"),
        (None, "No.", "not_enough_evidence"),
        (None, "Tomas Quenby", "not_enough_evidence"),
        ("Who directs the museum?", "Tomas Quenby", "not_enough_evidence"),
        ("Is the museum open on Sundays?", "Yes.", "supported"),
        ("Is the museum open on Sundays?", "No.", "refuted"),
        ("Is the museum open on Sundays?", "Nuh-uh.", "not_enough_evidence"),
        ("Does a ticket cost 15 euros?", "No.", "supported"),
        ("Does the museum have a café?", "No.", "not_enough_evidence"),
        ("Does the museum have a café?", "Yes.", "not_enough_evidence"),
    ],
)
def test_a_bare_answer_passes_only_if_it_is_supported(check, question, answer, verdict):
    checked = check(answer, question)
    assert [claim.verdict for claim in checked.claims] == [verdict]
    assert checked.passed == checked.score == (verdict == "supported")


def test_the_quote_that_refutes_the_question_supports_a_no(check):
    (claim,) = check("No.", "Does a ticket cost 15 euros?").claims
    assert claim.checked_as == "It is not true that a ticket costs 15 euros."
    assert (claim.evidence[0].source, claim.evidence[0].stance) == ("visit", "supports")


def test_what_the_question_states_needs_no_support_but_outweighs_no_passage(check):
    question = "Karl Benn built the museum. When did the museum open?"
    answer = "Karl Benn built the museum and the museum opened in 1987."
    assert not check(answer, WHEN, HISTORY).passed
    (claim,) = check(answer, question, HISTORY).claims
    quote = next(each for each in claim.evidence if each.source == "question")
    assert (claim.verdict, question[quote.start : quote.end]) == ("supported", quote.quote)
    assert not check("The museum opened in 1993.", "The museum opened in 1993. Why?").passed


def test_the_page_of_check_can_quote_the_question(claimseek):
    row = {
        "claim": "Karl Benn built the museum and the museum opened in 1987.",
        "question": "Karl Benn built the museum. When did the museum open?",
        "passages": [HISTORY],
    }
    Path("claims.jsonl").write_text(json.dumps(row))
    claimseek("check", "claims.jsonl", "--html", "a.html")
    assert "<bdi>question</bdi>" in Path("a.html").read_text("utf-8")


def test_a_refusal_passes_without_a_score_unless_it_states_something(check):
    refusal = check("Sorry, the passages do not say when the museum opened.", WHEN)
    assert (refusal.refusal, refusal.score, refusal.passed) == (True, None, True)
    assert check("That is not something for me to settle.", WHEN).refusal
    assert check("I don't know. Please contact us.", WHEN).refusal
    assert not check("I don't know. Happy Valley.", "Where is the museum?").passed
    guess = check("I don't know, but it's probably 1993.", WHEN)
    assert (guess.refusal, guess.score, guess.passed) == (False, 0, False)


@pytest.mark.parametrize("question", [None, "Can I bring my dog?"])
def test_a_denial_that_the_detector_overlooks_is_no_refusal(check, question):
    checked = check("Dogs are not allowed.", question)
    assert (checked.refusal, checked.passed) == (False, False)


def test_the_sentence_that_answers_is_checked_whatever_the_detector_thinks(check):
    assert not check("Dogs are welcome. The museum opened in 1987.", "Can I bring my dog?").passed


@pytest.mark.parametrize("opening", ["The museum opened in 1987.", "I don't know."])
def test_a_later_statement_is_checked_whatever_the_detector_thinks(check, opening):
    assert check(f"{opening} Enjoy your day!", WHEN).passed
    assert not check(f"{opening} Dogs are welcome. Enjoy your day!", WHEN).passed


def test_an_answer_is_not_supported_by_the_question_that_it_agrees_with(check):
    claim = "Karl Benn built the museum"
    assert not check(f"{claim}.", f"{claim}. Is that true?", HISTORY).passed


@pytest.mark.parametrize("passages", [[], [" "]])
def test_an_answer_without_passages_is_unsupported(check, passages):
    checked = check("1987", WHEN, passages)
    assert (checked.passed, checked.score, checked.error) == (False, 0, None)


@pytest.mark.parametrize(
    ("question", "wrapped"),
    [
        (WHEN, "<think>The museum opened in 1850.</think>\n\nYEAR"),
        (WHEN, '```json\n{"answer": "The museum opened in YEAR.", "sources": ["visit"]}\n```'),
        (f"{WHEN}\nA) 1850\nB) YEAR", "The answer is B."),
        ("Which is true?\nA: The museum opened in 1850.\nB: The museum opened in YEAR.", "B"),
    ],
)
def test_an_answer_passes_or_fails_by_what_is_in_its_wrapper(check, question, wrapped):
    for year in ("1987", "1993"):
        checked = check(wrapped.replace("YEAR", year), question.replace("YEAR", year))
        (claim,) = (each for each in checked.claims if each.verdict)
        assert claim.checked_as == f"The museum opened in {year}."
        assert checked.passed == (year == "1987")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("<think>The museum opened in 1987.", "only the model's reasoning"),
        ("<think>The museum opened in 1987.</think>\n", "only the model's reasoning"),
        ("<think>It is 1987.</think> Let me know if you need more.", "only the model's reasoning"),
        ('{"answer": null, "sources": ["history"]}', "nothing in it to check"),
        (" ", "is empty"),
    ],
)
def test_a_wrapper_without_an_answer_does_not_pass(check, answer, cause):
    checked = check(answer, WHEN)
    assert (checked.passed, checked.refusal, cause in checked.error) == (False, False, True)


def test_an_option_that_holds_does_not_pass_where_the_false_one_is_asked_for(check):
    options = "\nA) A ticket costs 12 euros.\nB) The museum opened in 1993."
    assert [check(each, "Which is false?" + options).passed for each in "AB"] == [False, True]
    question = "The museum opened in all years except:\nA) 1987\nB) 1993"
    (claim,) = check("A", question, "The museum opened in all years except 1987.").claims
    assert (claim.verdict, "does not hold" in claim.reason) == ("not_enough_evidence", True)


def test_citations_say_which_passage_supports_the_claim(check):
    checked = check(
        "Hello! The museum opened in 1987 [visit]. A ticket costs 12 euros [2][doc-9].",
    )
    assert [tuple(each.model_dump().values()) for each in checked.citations] == [
        ("2", "visit", False, True, ("history",)),
        ("3", "visit", True, True, ("visit",)),
        ("3", "doc-9", False, False, ("visit",)),
    ]
    assert (checked.passed, checked.score) == (True, 1)


def test_a_cited_passage_holds_though_another_has_the_same_sentence(check):
    checked = check("The museum opened in 1987 [1][2].", passages=[HISTORY, HISTORY])
    assert [each.holds for each in checked.citations] == [True, True]


def test_one_close_call_among_ten_true_claims_passes_and_one_plain_fault_does_not():
    def passes(true, verdict, leaning):
        result = library.Result(id="1", claim="A.", language="en", checkable=True)
        given = [("supported", 0.9)] * true + [(verdict, leaning)]
        judged = [Judged(result.model_copy(update={"verdict": v}), own) for v, own in given]
        return shipped_passing().risk(doubt_of(judged)) < 0.5

    assert passes(10, "not_enough_evidence", 0.45)
    assert not passes(100, "not_enough_evidence", 0.01)
    assert not passes(100, "refuted", 0.3)
    assert not passes(0, "not_enough_evidence", 0.6)


def test_check_takes_a_question_and_so_does_a_claims_file(checker, claimseek):
    (result,) = checker.check("1993", passages=HISTORY, question=WHEN)
    assert (result.claim, result.checked_as) == ("1993", "The museum opened in 1993.")
    Path("claims.csv").write_text(f"claim,question,passages\n1993,{WHEN},{HISTORY}\n")
    (line,) = claimseek("check", "claims.csv", "--json")
    assert line["checked_as"] == result.checked_as
    assert line["verdict"] == result.verdict == "refuted"


@pytest.mark.parametrize(
    "arguments",
    [{"answer": None}, {"question": 7}, {"passages": [7]}, {"passages": 7}, {"answer": "\ud800"}],
)
def test_bad_arguments_are_refused(checker, arguments):
    with pytest.raises(ClaimseekError):
        checker.check_answer(**{"answer": "1987", "passages": PASSAGES} | arguments)


def test_the_manuals_test_and_guard_run(checker, monkeypatch):
    monkeypatch.setattr(library, "Checker", lambda: checker)
    names = {"retrieve": lambda _: PASSAGES, "generate": lambda *_: "1987 [history]"}
    for code in re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL):
        exec(code, names)
    names["test_the_answer_keeps_to_its_passages"]()
    assert names["reply"](WHEN) == "1987 [history]"
    names["generate"] = lambda *_: "1993"
    assert "could not confirm" in names["reply"](WHEN)
    with pytest.raises(AssertionError, match="1987"):
        names["test_the_answer_keeps_to_its_passages"]()


@pytest.fixture
def answers(claimseek):
    texts = ["1987", "<b>&\x01</b> The museum opened in 1993.", "I don't know.", ""]
    rows = [{"question": WHEN, "answer": text, "passages": PASSAGES} for text in texts]
    Path("a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return lambda *more, **options: claimseek("answers", "./a.jsonl", *more, **options)


def test_each_row_gets_a_line_and_one_that_was_not_checked_sets_the_status(answers):
    lines = answers("--json", status=1)
    assert [(x["id"], x["passed"], x["score"], x["refusal"], bool(x["error"])) for x in lines] == [
        ("1", True, 1, False, False),
        ("2", False, 0, False, False),
        ("3", True, None, True, False),
        ("4", False, None, False, True),
    ]
    assert library.Answer.model_validate(lines[0]).claims[0].evidence[0].source == "history"


def test_fail_under_sets_the_status_by_the_share_that_pass(answers):
    shown = answers("--fail-under", "0.5")
    assert "The source has “1987” where the claim has “1993”." in shown
    assert "Answers that passed: 2 of 4 (50%)." in shown
    answers("--fail-under", "0.51", status=1)
    with pytest.raises(ClaimseekError, match="a share from 0 to 1"):
        answers("--fail-under", "90")


def test_the_reports_hold_texts_as_text_and_replace_only_themselves(answers):
    for _ in range(2):
        answers("--html", "a.html", "--junit", "a.xml", status=1)
    suite = ElementTree.parse("a.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["4", "1", "1"]
    assert [[part.tag for part in case] for case in suite] == [[], ["failure"], [], ["error"]]
    page = lxml.html.parse("a.html").getroot()
    assert page.xpath("//*[@class='number']/bdi/text()") == ["2", "4", "1", "3"]
    assert page.xpath("//mark/text()") == ["1993"]
    assert not page.xpath("//*[@class='answer']//b")
    Path("mine.xml").write_text("<testsuites/>")
    with pytest.raises(ClaimseekError, match="claimseek did not write"):
        answers("--junit", "mine.xml")


def test_a_second_run_reads_nothing_anew(answers, monkeypatch):

    monkeypatch.setattr(checker_module, "load_verifier", load_verifier)
    first = answers("--json", status=1)
    monkeypatch.setattr(Reader, "_compute", None)
    assert answers("--json", status=1) == first
