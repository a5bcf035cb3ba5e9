"""The review page's own routes, which are private."""

import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from pydantic import BaseModel, StringConstraints

from claimseek.records import RawPage
from claimseek.report.last_word import SignOff
from claimseek.report.overview import LOOKS
from claimseek.results import Quote
from claimseek.server.reviews import views
from claimseek.server.reviews.decisions import Place, Step, take_step
from claimseek.server.reviews.desk import Desk
from claimseek.server.reviews.exports import Form, export
from claimseek.server.reviews.labels import labelled_claims
from claimseek.server.reviews.pictures import picture
from claimseek.server.reviews.reading import fetch, file_name, read_draft
from claimseek.server.reviews.records import MissingError
from claimseek.server.reviews.search import search
from claimseek.web.settings import CrawlSettings

_MEDIA_TYPES = {"html": "text/html", "csv": "text/csv", "json": "application/ld+json"}
_DOWNLOAD = {"Content-Disposition": "attachment"}
_LARGEST_NUMBER = 2**53


async def _body(request: Request) -> bytes:
    return await request.body()


Bytes = Annotated[bytes, Depends(_body)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Number = Annotated[int, Path(ge=1, le=_LARGEST_NUMBER)]
Json = dict[str, Any]


class Signature(BaseModel):
    """A sign-off on the `revision` that the page shows."""

    name: Line
    date: datetime.date
    revision: int


def desk_routes(desk: Desk) -> APIRouter:
    """All of them, under `/desk`."""
    router = APIRouter(prefix="/desk")
    for add in (_add_overview, _add_reviews, _add_sources, _add_work):
        add(router, desk)
    return router


def _add_overview(router: APIRouter, desk: Desk) -> None:
    @router.get("/setup")
    def setup() -> Json:
        return {
            "looks": {verdict: look._asdict() for verdict, look in LOOKS.items()},
            "server_sources": desk.server_sources.names,
            "most_bytes": desk.engine.settings[CrawlSettings].max_bytes,
        }

    @router.get("/reviews")
    def listing() -> list[Json]:
        return desk.store.listing()

    @router.post("/reviews")
    def create(body: Bytes, file: str = "", server_sources: bool = False) -> str:
        return desk.create(
            read_draft(file, body, desk.engine.settings), uses_server_sources=server_sources
        )

    @router.post("/example")
    def create_example() -> str:
        return desk.create_example()

    @router.get("/decisions.jsonl")
    def decisions() -> Response:
        return Response(labelled_claims(desk.store), 200, _DOWNLOAD, "application/jsonl")


def _add_reviews(router: APIRouter, desk: Desk) -> None:
    @router.get("/reviews/{name}")
    def view(
        name: str, since: Annotated[int, Query(ge=-1, le=_LARGEST_NUMBER)] = -1, draft: int = 0
    ) -> Json:
        return views.review_view(desk, name, since, draft)

    @router.delete("/reviews/{name}")
    def delete(name: str) -> None:
        desk.delete(name)

    @router.put("/reviews/{name}/draft")
    def revise(name: str, body: Bytes, version: int, file: str = "") -> None:
        desk.revise(name, read_draft(file, body, desk.engine.settings), version, is_typed=not file)

    @router.post("/reviews/{name}/run")
    def start(name: str) -> None:
        with desk.store.opened(name) as stored:
            stored.require_unsigned()
        if not desk.catch_up(name):
            desk.runs.start(name)

    @router.delete("/reviews/{name}/run")
    def stop(name: str) -> None:
        desk.runs.stop(name)

    @router.post("/reviews/{name}/catch-up")
    def catch_up(name: str) -> bool:
        return desk.catch_up(name)

    @router.get("/reviews/{name}/export.{form}")
    def download(name: str, form: Form) -> Response:
        return Response(export(desk, name, form), 200, _DOWNLOAD, _MEDIA_TYPES[form])


def _add_sources(router: APIRouter, desk: Desk) -> None:
    @router.post("/reviews/{name}/files")
    def add_file(name: str, file: str, body: Bytes) -> None:
        desk.add_source(name, RawPage(source=file_name(file), body=body))

    @router.post("/reviews/{name}/urls")
    def add_url(name: str, url: Annotated[Line, Body(embed=True)]) -> None:
        desk.add_source(name, desk.engine.with_its_cache(lambda: fetch(url, desk.engine.settings)))

    @router.delete("/reviews/{name}/sources")
    def remove_source(name: str, source: str) -> None:
        desk.remove_source(name, source)

    @router.put("/reviews/{name}/server-sources")
    def use_server_sources(name: str, is_used: bool) -> None:
        desk.use_server_sources(name, is_used)

    @router.get("/reviews/{name}/surroundings")
    def surroundings(name: str, place: Annotated[Place, Query()]) -> Json:
        return views.surroundings(desk, name, place)

    @router.get("/reviews/{name}/pictures/{text_sha256}/{page}")
    def page_picture(name: str, text_sha256: str, page: Number) -> Response:
        with desk.store.opened(name) as stored:
            pdf = stored.pdf(text_sha256)
        if pdf is None:
            raise MissingError("that source is no PDF")
        return Response(picture(pdf, page), media_type="image/png")


def _add_work(router: APIRouter, desk: Desk) -> None:
    @router.post("/reviews/{name}/sentences/{key}")
    def change(name: str, key: Number, step: Step) -> int:
        with desk.store.opened(name) as stored:
            return take_step(stored, key, step)

    @router.post("/reviews/{name}/search")
    def find(name: str, query: Annotated[Line, Body(embed=True)]) -> list[Quote]:
        return search(desk, name, query)

    @router.put("/reviews/{name}/sign-off")
    def sign(name: str, signature: Signature) -> None:
        desk.sign(name, SignOff(name=signature.name, date=signature.date), signature.revision)

    @router.delete("/reviews/{name}/sign-off")
    def withdraw(name: str, revision: int) -> None:
        desk.sign(name, None, revision)
