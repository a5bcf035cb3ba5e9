"""The parts of the server, joined."""

import socket
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from claimseek.errors import ClaimseekError
from claimseek.server.engine import Engine
from claimseek.server.guard import Guard
from claimseek.server.refusals import refuse_fields, refuse_input
from claimseek.server.reviews.desk import Desk
from claimseek.server.reviews.routes import desk_routes
from claimseek.server.reviews.store import Store
from claimseek.server.routes import public_routes
from claimseek.server.server_sources import ServerSources
from claimseek.web.settings import CrawlSettings

_PAGE = Path(__file__).with_name("page")
_REPORT_STYLE = Path(__file__).parents[1] / "report/templates/style.css"
_SECONDS_TO_FINISH = 5


def make_app(engine: Engine, sources: Sequence[str], store: Store, token: str | None) -> ASGIApp:
    """FastAPI's own pages of documentation are off, as they load scripts from other hosts."""
    server_sources = ServerSources(sources, engine.excluded_from)
    app = FastAPI(
        title="claimseek",
        version=version("claimseek"),
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={ClaimseekError: refuse_input, RequestValidationError: refuse_fields},
    )
    app.include_router(public_routes(engine, server_sources))
    app.include_router(desk_routes(Desk(store, engine, server_sources)), include_in_schema=False)
    app.get("/", include_in_schema=False)(lambda: FileResponse(_PAGE / "index.html"))
    app.get("/page/report.css", include_in_schema=False)(lambda: FileResponse(_REPORT_STYLE))
    app.mount("/page", StaticFiles(directory=_PAGE))
    return Guard(app, token, engine.settings[CrawlSettings].max_bytes)


def make_server(app: ASGIApp) -> uvicorn.Server:
    """It logs no requests, as their addresses hold the names of files."""
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int) -> socket.socket:
    """The port 0 stands for any free one."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise ClaimseekError(
            f"cannot listen on {host}, port {port} ({error.strerror}): try another --port or --host"
        ) from None
    # Else an answer's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
