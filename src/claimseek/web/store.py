"""What servers have answered: the pipeline's snapshot, and the commands' later copies."""

import logging
from datetime import UTC, datetime
from typing import Generic, Protocol, Self, TypeVar

from claimseek.storage.cache import Cache

_WITHDRAWN = b"null"

log = logging.getLogger(__name__)


class _Dated(Protocol):
    @property
    def fetched(self) -> datetime | None: ...
    def model_dump_json(self) -> str: ...
    @classmethod
    def model_validate_json(cls, json_data: bytes) -> Self: ...


Answer = TypeVar("Answer", bound=_Dated)


def now() -> datetime:
    """The time at which an answer is stamped."""
    return datetime.now(UTC).replace(microsecond=0)


class Store(Generic[Answer]):
    """Stored answers. With `max_age_hours`, new ones go beside the snapshot, which is only read."""

    def __init__(
        self, kind: str, model: type[Answer], max_age_hours: float | None, **conditions: object
    ) -> None:
        self._model, self._max_age_hours = model, max_age_hours
        self._snapshot = self._own = Cache(kind, **conditions)
        if max_age_hours is not None:
            self._own = Cache(kind, **conditions, latest=True)

    def get(self, question: str) -> Answer | None:
        """The stored answer, of whatever age. An age limit of 0 admits none."""
        if self._max_age_hours == 0:
            return None
        stored = self._own.get(question) or self._snapshot.get(question) or _WITHDRAWN
        return None if stored == _WITHDRAWN else self._model.model_validate_json(stored)

    def is_fresh(self, answer: Answer) -> bool:
        """Whether an answer is young enough to be used. One without a date is too old."""
        if self._max_age_hours is None:
            return True
        hours = (now() - answer.fetched).total_seconds() / 3600 if answer.fetched else -1
        return 0 <= hours < self._max_age_hours

    def put(self, question: str, answer: Answer) -> None:
        """Store an answer."""
        self._own.put({question: answer.model_dump_json().encode()})

    def withdraw(self, question: str) -> None:
        """Mark an answer as gone from the server, so that no copy stands in for it later."""
        if self._own is not self._snapshot:
            self._own.put({question: _WITHDRAWN})


def stand_in(stored: Answer, name: str, reason: object) -> Answer:
    """An old answer, with a warning that it is one."""
    date = f"{stored.fetched:%Y-%m-%d %H:%M} UTC" if stored.fetched else "an unknown date"
    log.warning("%s: %s, so the copy of %s is used.", name, reason, date)
    return stored
