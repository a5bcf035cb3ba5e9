import threading
from concurrent.futures import wait
from functools import partial

import pytest

from claimseek.records import Evidence, Findings
from claimseek.server.stepwise import Stepwise
from claimseek.server.turns import MOST_JOBS, BusyError, Turns
from claimseek.verdicts.decision import Decision
from tests.support.doubles import WordEncoder, claim

PIECE = Evidence(
    page_id="a", source="a", text_sha256="", date=None, start=0, end=1, quote="A", score=1
)


class Echo:
    """Gives each claim's text as its reason."""

    def __init__(self):
        self.batches = []

    def decide(self, claims):
        assert len({each.id for each, _ in claims}) == len(claims)
        self.batches.append(texts := [each.text for each, _ in claims])
        if "bad" in texts:
            raise ValueError("bad")
        return [Decision("supported", text) for text in texts]


@pytest.fixture
def echo():
    return Echo()


@pytest.fixture
def go():
    return threading.Event()


@pytest.fixture
def turns(echo, go):
    """Its first job holds it up until `go` is set, so that the next ones arrive together."""
    turns = Turns(echo)
    turns.submit(go.wait)
    yield turns
    go.set()
    turns.close()


def ask(turns, *texts):
    found = Findings(claim_id="1", evidence=[PIECE])
    claims = [(claim(text, id=str(number)), found) for number, text in enumerate(texts)]
    return turns.submit(lambda: [each.reason for each in turns.decide(claims)])


def test_jobs_that_arrive_together_share_a_batch_and_each_gets_its_own_verdicts(turns, echo, go):
    asked = [ask(turns, f"{name}1", f"{name}2") for name in "abc"]
    go.set()
    assert [each.result() for each in asked] == [["a1", "a2"], ["b1", "b2"], ["c1", "c2"]]
    assert echo.batches == [["a1", "a2", "b1", "b2", "c1", "c2"]]


def test_a_short_job_is_in_the_first_batch_after_a_long_one(turns, echo, go):
    texts = list(map(str, range(100)))
    long, short = ask(turns, *texts), ask(turns, "short")
    go.set()
    assert (long.result(), short.result()) == (texts, ["short"])
    assert echo.batches[0] == ["0", "1", "2", "3", "short"]
    assert max(map(len, echo.batches)) == 8


def test_a_failure_costs_only_the_job_that_caused_it(turns, go):
    good, bad = ask(turns, "good"), ask(turns, "bad")
    go.set()
    assert good.result() == ["good"]
    assert str(bad.exception()) == "bad"


def test_a_full_queue_refuses_at_once_and_cancelled_jobs_make_room(turns, echo, go):
    waiting = [ask(turns, "waits") for _ in range(MOST_JOBS - 1)]
    with pytest.raises(BusyError):
        ask(turns, "one more")
    for each in waiting[:-1]:
        each.cancel()
    go.set()
    assert waiting[-1].result() == ["waits"]
    assert all(each.result() for each in [ask(turns, "later") for _ in range(MOST_JOBS)])
    assert echo.batches[0] == ["waits"]


def test_a_job_that_waits_for_the_network_holds_up_no_other(turns, go):
    answered = threading.Event()
    slow = turns.submit(lambda: turns.elsewhere(lambda: answered.wait(30)))
    go.set()
    assert ask(turns, "quick").result(timeout=20) == ["quick"]
    answered.set()
    assert slow.result() is True


def test_a_short_job_is_judged_between_the_steps_of_a_long_embedding(turns, echo, go):
    encoder, texts = WordEncoder(), [f"Reed {number % 300}." for number in range(400)]
    judged_before = []

    def give_way():
        judged_before.append(len(echo.batches))
        turns.give_way()

    long = turns.submit(lambda: Stepwise(encoder, give_way).documents(texts))
    ask(turns, "short")
    go.set()
    assert (long.result() == encoder.documents(texts)).all()
    assert judged_before == [0, 1, 1]


@pytest.mark.parametrize("ending", ["judged", "failed"])
def test_one_job_at_a_time_opens_folders_while_others_go_on(turns, go, ending):
    events = []

    def search(name):
        turns.wait_for_folders()
        events.append(f"{name} locks")
        turns.give_way()
        events.append(f"{name} unlocks")
        if ending == "failed":
            raise OSError
        turns.decide([])

    jobs = [turns.submit(partial(search, name)) for name in "ab"]
    turns.submit(lambda: events.append("passages"))
    go.set()
    wait(jobs, timeout=20)
    assert events == ["a locks", "passages", "a unlocks", "b locks", "b unlocks"]
