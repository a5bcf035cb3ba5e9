"""The command that starts the server."""

import os
from concurrent.futures import Future
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path

from claimseek.check.parameters import CHECKING, settings_for
from claimseek.cli.checking import ClassifierName, SourceNames
from claimseek.cli.options import Assignments, NoCache, Ocr, changed_parameters
from claimseek.console import emit
from claimseek.errors import ClaimseekError, needing_extra


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option(help="Any but a loopback address needs CLAIMSEEK_TOKEN to be set.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Holds the reviews; by default, your data folder."),
    ] = None,
    sources: SourceNames = None,
    detector: ClassifierName = None,
    verifier: ClassifierName = None,
    ocr: Ocr = False,
    no_cache: NoCache = False,
    assignments: Assignments = None,
) -> None:
    """Serve the review page, and the routes for programs."""
    changes = changed_parameters(context, assignments, False, no_cache, ocr)
    settings_for(CHECKING, changes)
    with needing_extra("serve"):
        from claimseek.server.app import listen, make_app, make_server
    from claimseek.server.engine import Engine
    from claimseek.server.guard import is_loopback
    from claimseek.server.reviews.store import Store
    from claimseek.server.server_sources import require_usable

    token = os.environ.get("CLAIMSEEK_TOKEN") or None
    if not (token or is_loopback(host)):
        raise ClaimseekError(
            f"--host {host} lets other computers in: set CLAIMSEEK_TOKEN to a long random secret"
        )
    data, sources = data or user_data_path("claimseek"), sources or []
    require_usable(sources, data)
    listener = context.with_resource(listen(host, port))
    store = context.with_resource(closing(Store(data)))
    engine = Engine(detector=detector, verifier=verifier, settings=changes, cache=not no_cache)
    server = make_server(make_app(engine, sources, store, token))

    def stop_without_models(loaded: Future[None]) -> None:
        server.should_exit |= loaded.exception() is not None

    engine.loaded.add_done_callback(stop_without_models)
    name = f"[{host}]" if ":" in host else host
    emit(f"claimseek is at http://{name}:{listener.getsockname()[1]}")
    emit(f"Reviews are kept in {store.path}. Ctrl+C stops it.")
    with closing(engine), suppress(KeyboardInterrupt):
        server.run([listener])
    if engine.loaded.done():
        engine.loaded.result()
