"""`claimseek serve` as a process of its own."""

import signal
import sys
import tomllib
from contextlib import contextmanager

import httpx2
import pytest
from typer.testing import CliRunner

from claimseek.cli.app import app
from claimseek.errors import ClaimseekError
from claimseek.server import example
from claimseek.server.app import listen
from tests.server.serving import LONG, NOTES, OpenReview
from tests.support.endpoint import COMPLETIONS, completion, prompt_of
from tests.support.processes import ROOT, finish, start

MAIN = "from claimseek.cli.app import main; main()"


def refusal(*arguments):
    with pytest.raises(ClaimseekError) as raised:
        CliRunner().invoke(app, ["serve", *arguments], catch_exceptions=False)
    return str(raised.value)


@pytest.fixture
def process(tiny, site, tmp_path, claimseek):
    """Its models are an endpoint and the tiny embedder, which `chunk` has converted for it."""
    claimseek("chunk", "-", input=NOTES)
    options = ["--port=0", f"--data={tmp_path}", f"--set=embedder.model={tiny.embedder}"]
    options += [
        "--verifier=chat:any",
        "--detector=chat:any",
        f"--set=chat.base_url={site.url('/v1')}",
    ]

    @contextmanager
    def running():
        with start("-c", MAIN, "serve", *options) as server:
            try:
                url = server.stdout.readline().split()[-1]
                with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
                    yield server, client
            finally:
                server.kill()

    return running


def test_a_saved_decision_survives_a_kill(process, site):
    site.routes[COMPLETIONS] = lambda request: completion(
        "checkable" if "Statement:" in prompt_of(request) else "supported"
    )
    with process() as (_, client):
        review = OpenReview.checked(client, LONG)
        review.step(LONG, verdict="refuted", note="Too short.").raise_for_status()
    with process() as (server, client):
        sentence = OpenReview(client, review.name).sentence(LONG)
        server.send_signal(signal.SIGINT)
        assert server.wait() == 0
    found = sentence["verdict"], sentence["decision"]["verdict"], sentence["note"]
    assert found == ("supported", "refuted", "Too short.")


def test_what_cannot_start_says_why(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAIMSEEK_TOKEN", raising=False)
    assert "set CLAIMSEEK_TOKEN" in refusal("--host=desk.invalid")
    assert "is no file, folder or URL" in refusal(f"--sources={tmp_path / 'missing'}")
    assert "let --data name" in refusal(f"--sources={tmp_path}", f"--data={tmp_path / 'desk'}")
    with listen("127.0.0.1", 0) as taken:
        assert "try another --port" in refusal(f"--port={taken.getsockname()[1]}")
    (tmp_path / "reviews.sqlite").write_text("Not a database." * 20)
    assert "cannot be used" in refusal("--port=0", f"--data={tmp_path}")
    monkeypatch.delitem(sys.modules, "claimseek.server.app")
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install "claimseek[serve]"' in refusal()


def test_other_commands_import_nothing_of_the_server():
    code = "import sys, claimseek.cli.app, claimseek.check.checker; print(*sys.modules)"
    imported = set(finish("-c", code)[0].split())
    assert imported.isdisjoint({"fastapi", "starlette", "uvicorn", "greenlet", "claimseek.server"})


def test_a_wheel_gets_the_examples_files():
    build = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    paths = [each.relative_to(ROOT).as_posix() for each in (example.LETTER, *example.SOURCES)]
    assert build["targets"]["wheel"]["force-include"] == {
        path: f"claimseek/server/repository/{path}" for path in paths
    }
