"""A server in this process, whose verdicts can be worked out by hand."""

import threading
import time

import httpx2

from claimseek.claims.detection import Detection
from claimseek.server.app import listen, make_app, make_server
from claimseek.server.engine import Engine
from claimseek.server.reviews.store import Store
from claimseek.verdicts.nli_verifier import NliVerifier
from tests.support.doubles import WordEncoder, WordReaders

GREETING, OPENED = "Hello, neighbours!", "The Varno bridge opened in 2004."
LONG, OTTERS = "The Varno bridge is long.", "Otters nest under Marl lock."
DRAFT = f"{GREETING}\n\n{LONG} {OPENED} {OTTERS}"
NOTES = "Bees make honey. The Varno bridge is long. The Varno bridge opened in 1998."

SOURCE_CHANGED = "A source that it rests on has changed, or is gone."


class ExclamationDetector:
    """Passes every sentence but an exclamation."""

    def __init__(self, *_):
        pass

    def detect(self, claims):
        return [Detection(not claim.text.endswith("!"), 0.5) for claim in claims]


class WatchedVerifier:
    """Notes its batches. While `allowed` is a semaphore, each batch has to be let through."""

    def __init__(self):
        self._verifier = NliVerifier(WordReaders(), WordEncoder())
        self.batches, self.allowed, self.error = [], None, None

    def decide(self, claims):
        if texts := [claim.text for claim, found in claims if found.evidence]:
            if allowed := self.allowed:
                assert allowed.acquire(timeout=30)
            if self.error:
                raise self.error
            self.batches.append(texts)
        return self._verifier.decide(claims)

    def hold(self, after=0):
        self.allowed = threading.Semaphore(after)

    def release(self):
        allowed, self.allowed = self.allowed, None
        if allowed:
            allowed.release(100)


class Served:
    def __init__(self, data, settings, sources=(), token=None, port=0, **options):
        self.engine, self.store = Engine(settings=settings, **options), Store(data)
        listener = listen("127.0.0.1", port)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = httpx2.Client(base_url=self.url, timeout=30, trust_env=False)
        app = make_app(self.engine, list(map(str, sources)), self.store, token)
        self._server = make_server(app)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]])
        self._thread.start()

    def stop(self):
        if self._thread.is_alive():
            self.client.close()
            self._server.should_exit = True
            self._thread.join()
            self.engine.close()
            self.store.close()


class OpenReview:
    """What the page would ask of one review."""

    def __init__(self, client, name):
        self.client, self.name = client, name

    @classmethod
    def checked(cls, client, draft=DRAFT, files=None, server_sources=False):
        created = client.post(
            "/desk/reviews", params={"server_sources": server_sources}, content=draft
        )
        review = cls(client, created.raise_for_status().json())
        for name, body in ({"notes.txt": NOTES} if files is None else files).items():
            review.add(name, body).raise_for_status()
        return review.check()

    def ask(self, method, path="", **options):
        return self.client.request(method, f"/desk/reviews/{self.name}{path}", **options)

    def view(self):
        return self.ask("GET").raise_for_status().json()

    def check(self):
        self.ask("POST", "/run").raise_for_status()
        until(lambda: not self.view()["is_running"])
        return self

    def add(self, name, body):
        return self.ask("POST", "/files", params={"file": name}, content=body)

    def edit(self, text):
        version = {"version": self.view()["draft_version"]}
        self.ask("PUT", "/draft", params=version, content=text).raise_for_status()
        return self

    def sentence(self, said, which=0):
        return [each for each in self.view()["sentences"] if each["said"] == said][which]

    def step(self, said, which=0, **change):
        sentence = self.sentence(said, which)
        step = {name: sentence[name] for name in ("version", "result_version")} | change
        return self.ask("POST", f"/sentences/{sentence['key']}", json=step)

    def search(self, query):
        found = self.ask("POST", "/search", json={"query": query}).raise_for_status().json()
        return {
            q["quote"]: {name: q[name] for name in ("text_sha256", "start", "end")} for q in found
        }

    def sign(self, name="Ada Lind"):
        signature = {"name": name, "date": "2027-01-05", "revision": self.view()["revision"]}
        return self.ask("PUT", "/sign-off", json=signature)

    def export(self, form):
        return self.ask("GET", f"/export.{form}").raise_for_status().text


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
