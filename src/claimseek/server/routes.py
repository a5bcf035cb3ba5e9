"""The public routes."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from claimseek.errors import ClaimseekError
from claimseek.results import Answer, Result
from claimseek.server.engine import Engine
from claimseek.server.refusals import Refusal, refusal
from claimseek.server.reviews.records import LONGEST_TEXT
from claimseek.server.server_sources import ServerSources

T = TypeVar("T")

_MOST_PASSAGES, _MOST_SOURCES, _LONGEST_QUESTION = 1000, 100, 20_000
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": meaning}
    for status, meaning in {
        400: "The body cannot be decoded.",
        401: "The token is missing or wrong.",
        403: "Another host name, or a request from another site.",
        413: "The body is too large.",
        422: "A bad field.",
        429: "The queue is full.",
    }.items()
}

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Question = Annotated[str | None, Field(max_length=_LONGEST_QUESTION)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class CheckRequest(_Body):
    """Without `passages` and `sources`, all the server's `--sources` are searched."""

    text: Text
    passages: list[str] | None = Field(None, max_length=_MOST_PASSAGES)
    """Texts, which quotes name as `passage:0` and so on."""
    sources: list[str] | None = Field(None, max_length=_MOST_SOURCES)
    """URLs, and paths among the server's `--sources`."""
    question: Question = None
    """What the text answers."""
    detect: bool = True
    """If false, every sentence is a claim."""


class Checked(BaseModel):
    """A result for each sentence, as `claimseek check --json` prints it."""

    results: list[Result]


class Passage(BaseModel):
    """A text that citations can name."""

    id: str | int
    text: str


class AnswerRequest(_Body):
    """A generated answer, and what it was written from."""

    answer: Text
    passages: list[str | Passage] = Field(max_length=_MOST_PASSAGES)
    question: Question = None


class Health(BaseModel):
    """The models are loaded."""

    status: Literal["ready"] = "ready"


def public_routes(engine: Engine, server_sources: ServerSources) -> APIRouter:
    """Those that the schema lists."""
    router = APIRouter()

    async def in_turn(request: Request, work: Callable[[], T]) -> T:
        """A client that has left takes no more turns."""
        outcome = asyncio.wrap_future(engine.submit(work))
        left: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        await asyncio.wait([outcome, left], return_when=asyncio.FIRST_COMPLETED)
        left.cancel()
        if outcome.cancel():
            raise ClaimseekError("the client has left")
        return outcome.result()

    @router.post("/v1/check", responses=_REFUSALS)
    async def check(body: CheckRequest, request: Request) -> Checked:
        """Find a text's claims, and give each a verdict with quotes."""
        if body.sources:
            sources = await asyncio.to_thread(server_sources.admit, body.sources)
        else:
            sources = server_sources.names if body.sources is body.passages is None else []
        if not (sources or body.passages):
            raise ClaimseekError("there is nothing to search: give passages or sources")
        options = body.model_dump(exclude={"sources"}, exclude_none=True)
        results = await in_turn(request, lambda: engine.check(**options, sources=sources))
        return Checked(results=results)

    @router.post("/v1/answers", responses=_REFUSALS)
    async def answers(body: AnswerRequest, request: Request) -> Answer:
        """Check a generated answer against its own passages."""
        return await in_turn(request, lambda: engine.check_answer(**body.model_dump()))

    @router.get("/healthz", response_model=Health, responses={503: {"model": Refusal}})
    async def health() -> Health | Response:
        """Whether the models are loaded. It needs no token."""
        if engine.loaded.done() and not engine.loaded.exception():
            return Health()
        return refusal(503, "the models are not loaded yet", {"Retry-After": "5"})

    return router
