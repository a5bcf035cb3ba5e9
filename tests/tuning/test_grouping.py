from claimseek.datasets.labelled_file import LabelledRow
from claimseek.records import Claim
from claimseek.results import Quote, Result
from claimseek.tuning.grading import Outcome
from claimseek.tuning.grouping import groups_of

PAIRS = [[at, at + 1] for at in range(0, 12, 2)]


def outcome(at, group=None, shared=(), quote=None, **fields):
    """It has a passage of its own, which is its best source."""
    own = f"The town has {at} bridges."
    claim = Claim(**{"id": str(at), "text": f"It has {at}.", "passages": (own, *shared)} | fields)
    best = Quote.model_construct(text_sha256=own, quote=quote or own)
    result = Result.model_construct(id=claim.id, verdict="supported", evidence=(best,))
    return Outcome(LabelledRow(claim, "supported", group), result)


def test_a_groups_name_counts_whole_but_for_its_case():
    names = [f"{('Letter', 'letter ')[at % 2]} #{at // 2}" for at in range(12)]
    assert groups_of(list(map(outcome, range(12), names))) == ("source", PAIRS)


def test_the_files_groups_stay_whole_beside_a_passage_that_all_rows_have():
    outcomes = [outcome(at, f"g{at // 2}", ["The desk opens at nine."]) for at in range(12)]
    assert groups_of(outcomes) == ("best source", PAIRS)


def test_one_large_group_is_split_by_its_sources_and_that_is_told(caplog):
    outcomes = [outcome(at, "all", [f"The desk opens at {at // 2}."]) for at in range(12)]
    assert groups_of(outcomes) == ("source", PAIRS)
    assert "too few or too large" in caplog.text


def test_excerpts_that_are_quoted_alike_stay_together(caplog):
    said = "The desk in the hall of the old library opens at {} on weekdays."
    outcomes = [outcome(at, quote=said.format(at // 2)) for at in range(12)]
    assert (groups_of(outcomes), caplog.text) == (("source", PAIRS), "")
    assert groups_of([outcome(at, quote="Dear customer,") for at in range(12)]).by == "source"


def test_equal_answers_to_other_questions_are_not_linked():
    outcomes = [outcome(at, text="Yes.", question=f"Are there {at // 2}?") for at in range(12)]
    assert groups_of(outcomes) == ("source", PAIRS)
