import pytest

from claimseek.check import checker
from tests.server.serving import ExclamationDetector, OpenReview, Served, WatchedVerifier


@pytest.fixture
def verifier(monkeypatch):
    watched = WatchedVerifier()
    monkeypatch.setattr(checker, "load_verifier", lambda *_, **__: watched)
    monkeypatch.setattr(checker, "Detector", ExclamationDetector)
    return watched


@pytest.fixture
def settings(tiny):
    return {"embedder.model": tiny.embedder, "crawl.host_delay_seconds": 0, "crawl.retries": 0}


@pytest.fixture
def serve(tmp_path, settings, verifier):
    """Starts a server on this test's reviews."""
    started = []

    def start(changes=None, *, waits=True, **options):
        started.append(Served(tmp_path / "data", settings | (changes or {}), **options))
        if waits:
            started[-1].engine.loaded.result()
            verifier.batches.clear()
        return started[-1]

    yield start
    verifier.release()
    for server in started:
        server.stop()


@pytest.fixture
def client(serve):
    return serve().client


@pytest.fixture
def review(client):
    return OpenReview.checked(client)
