"""One thread for the models, on which jobs take turns and share the verifier's batches.

A job is plain code, such as `Checker.check`. It runs in a greenlet, which is set aside whenever it
asks for verdicts or gives way. So nothing that it calls has to be safe for threads.
"""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import BoundedSemaphore, Thread
from typing import Any, TypeVar

from greenlet import greenlet

from claimseek.errors import ClaimseekError
from claimseek.records import Claim, Findings
from claimseek.verdicts.decision import Decision, Verifier

T = TypeVar("T")

MOST_JOBS = 32
_CLAIMS_PER_BATCH = 8


class BusyError(ClaimseekError):
    """The queue is full."""


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    task: Any = None
    context: Context = field(default_factory=Context)
    asked: list[tuple[Claim, Findings]] = field(default_factory=list)
    decided: list[Decision] = field(default_factory=list)
    turns: int = 0


class Turns:
    """To its jobs it is a verifier. Each job that waits has an equal share of the next batch."""

    def __init__(self, verifier: Verifier) -> None:
        self._verifier = verifier
        self._room = BoundedSemaphore(MOST_JOBS)
        self._ready: SimpleQueue[_Job | None] = SimpleQueue()
        self._asking: deque[_Job] = deque()
        self._paused: deque[_Job] = deque()
        self._opening_folders: _Job | None = None
        self._others = ThreadPoolExecutor(MOST_JOBS)
        self._thread = Thread(target=self._serve, name="models", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[], T]) -> Future[T]:
        """Queue a job. If the future is cancelled, the job ends at its next turn."""
        if not self._room.acquire(blocking=False):
            raise BusyError(f"the server is busy with {MOST_JOBS} checks: try again shortly")
        self._ready.put(job := _Job(work))
        return job.future

    def close(self) -> None:
        """Stop after the step that is under way."""
        self._ready.put(None)
        self._thread.join()
        self._others.shutdown(cancel_futures=True)

    def decide(self, claims: Sequence[tuple[Claim, Findings]]) -> list[Decision]:
        """For a job to call. Without evidence, no model is needed."""
        job = self._running
        self._is_done_with_folders(job)
        if not any(found.evidence for _, found in claims):
            return self._verifier.decide(claims)
        job.asked, job.decided, job.context = list(claims), [], copy_context()
        self._asking.append(job)
        job.task.parent.switch()
        return job.decided

    def elsewhere(self, wait: Callable[[], T]) -> T:
        """For a job to call, so that the others go on while it waits for the network."""
        job = self._running
        outcome = self._others.submit(copy_context().run, wait)
        outcome.add_done_callback(lambda _: self._ready.put(job))
        job.task.parent.switch()
        return outcome.result()

    def give_way(self) -> None:
        """For a job to call between the steps of long work."""
        self._paused.append(job := self._running)
        job.task.parent.switch()

    def wait_for_folders(self) -> None:
        """For a job to call before it searches a folder. They are its own until it is judged.

        It may give way while it holds the lock of an index, on which another job would hang.
        """
        while self._opening_folders not in (None, self._running):
            self.give_way()
        self._opening_folders = self._running

    def _is_done_with_folders(self, job: _Job) -> None:
        if self._opening_folders is job:
            self._opening_folders = None

    def _serve(self) -> None:
        while True:
            for _ in range(MOST_JOBS):  # Bounded, or a stream of new jobs would hold up the old.
                if (self._asking or self._paused) and self._ready.empty():
                    break
                if (job := self._ready.get()) is None:
                    return
                self._resume(job)
            self._judge_a_batch()
            if self._paused:
                self._resume(self._paused.popleft())

    def _resume(self, job: _Job, error: Exception | None = None) -> None:
        self._running = job
        if job.task is None:
            job.task = greenlet(self._run)
            job.task.switch(job)
        elif job.future.cancelled():
            job.task.throw()
        else:
            job.task.throw(error) if error else job.task.switch()

    def _run(self, job: _Job) -> None:
        # Nobody may be waiting any more.
        with suppress(InvalidStateError):
            try:
                outcome = None if job.future.cancelled() else job.work()
            except Exception as error:
                job.future.set_exception(error)
            else:
                job.future.set_result(outcome)
            finally:
                self._is_done_with_folders(job)
                self._room.release()

    def _judge_a_batch(self) -> None:
        jobs = [self._asking.popleft() for _ in range(min(len(self._asking), _CLAIMS_PER_BATCH))]
        errors = self._judge([job for job in jobs if not job.future.cancelled()])
        for job in sorted(jobs, key=lambda job: job.turns):  # A short one may be all but done.
            job.turns += 1
            if job.asked and job not in errors and not job.future.cancelled():
                self._asking.append(job)
            else:
                self._resume(job, errors.get(job))

    def _judge(self, jobs: list[_Job]) -> dict[_Job, Exception]:
        """Move a share of each job's claims to its decisions, and say whose failed."""
        if not jobs:
            return {}
        share = _CLAIMS_PER_BATCH // len(jobs)
        batch = [(job, claim, found) for job in jobs for claim, found in job.asked[:share]]
        # Two jobs may have given their claims the same ids.
        renamed = [(c.model_copy(update={"id": str(n)}), f) for n, (_, c, f) in enumerate(batch)]
        try:
            decisions = jobs[0].context.run(self._verifier.decide, renamed)
        except Exception as error:
            if len(jobs) == 1:
                return {jobs[0]: error}
            return {job: own for job in jobs for own in self._judge([job]).values()}
        for (job, *_), decision in zip(batch, decisions, strict=True):
            job.decided.append(decision)
            del job.asked[0]
        return {}
