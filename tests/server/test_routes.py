"""The public routes, and the guards in front of all routes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import schemathesis
from hypothesis import HealthCheck, given
from hypothesis import settings as examples
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from claimseek import Checker
from claimseek.errors import ClaimseekError
from claimseek.server import engine
from claimseek.server.turns import MOST_JOBS
from tests.server.serving import DRAFT, LONG, NOTES, OpenReview, until
from tests.support.site import Answer

CHECK = {"text": DRAFT, "passages": [NOTES]}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "sources").mkdir()
    for path in (folder / "notes.txt", folder / ".hidden.txt", tmp_path / "private.txt"):
        path.write_text(NOTES)
    (folder / "up").symlink_to(tmp_path)
    return folder


def results(response):
    return response.raise_for_status().json()["results"]


def as_json(results):
    return [each.model_dump(mode="json") for each in results]


def test_they_give_what_the_checker_gives(serve, settings, folder):
    client, checker = serve(sources=[folder]).client, Checker(settings=settings)
    found = results(client.post("/v1/check", json=CHECK))
    assert [each["verdict"] for each in found] == [
        None,
        "supported",
        "refuted",
        "not_enough_evidence",
    ]
    assert found == as_json(checker.check(**CHECK))
    whole = results(client.post("/v1/check", json={"text": DRAFT, "detect": False}))
    assert whole == as_json(checker.check(DRAFT, sources=folder, detect=False))
    asked = {
        "answer": LONG,
        "passages": [{"id": "a", "text": NOTES}, "Otters."],
        "question": "Why?",
    }
    answer = client.post("/v1/answers", json=asked).json()
    assert answer == checker.check_answer(**asked).model_dump(mode="json")


def test_a_url_that_cannot_be_read_is_told_as_the_checker_tells_it(client, settings, site):
    asked = CHECK | {"sources": [site.url("/fenced")]}
    found = results(client.post("/v1/check", json=asked))
    assert [len(each["problems"]) for each in found] == [0, 1, 1, 1]
    assert found == as_json(Checker(settings=settings).check(**asked))


def test_health_waits_for_the_models(serve, verifier):
    verifier.hold()
    server = serve(waits=False)
    assert server.client.get("/healthz").status_code == 503
    verifier.release()
    server.engine.loaded.result()
    assert server.client.get("/healthz").json() == {"status": "ready"}


def test_a_request_reaches_no_file_outside_the_servers_sources(serve, folder):
    client = serve(sources=[folder]).client

    def check(path):
        return client.post("/v1/check", json={"text": LONG, "sources": [str(path)]})

    assert results(check(folder / "notes.txt"))[0]["verdict"] == "supported"
    outside = "../private.txt", "up/private.txt", ".hidden.txt", "../missing.txt", "..", "a\0"
    for path in (folder.parent / "private.txt", *(folder / each for each in outside)):
        assert "neither a URL nor among the --sources" in check(path).json()["detail"]
    (failed,) = results(check((folder.parent / "private.txt").as_uri()))
    assert failed["problems"][0]["reason"] == "not an http or https URL"


def test_urls_pass_the_crawlers_fence(serve, site):
    site.routes["/a"] = Answer(NOTES, headers={"Content-Type": "text/plain"})
    asked = {"text": LONG, "sources": [site.url("/a")]}
    fenced = serve().client
    assert results(fenced.post("/v1/check", json=asked))[0]["verdict"] == "failed"
    refused = OpenReview.checked(fenced).ask("POST", "/urls", json={"url": site.url("/a")})
    assert "private" in refused.json()["detail"]
    assert site.requests == []
    admitted = serve({"crawl.private_hosts": ["127.0.0.1"]}).client
    (result,) = results(admitted.post("/v1/check", json=asked))
    assert (result["verdict"], result["evidence"][0]["source"]) == ("supported", site.url("/a"))


@pytest.mark.parametrize(
    ("body", "status", "detail"),
    [
        (b'{"passages": []}', 422, "text: Field required"),
        (b'{"text": "a", "passages": [1]}', 422, "passages.0: Input should be a valid string"),
        (b'{"text": "a", "source": []}', 422, "source: Extra inputs"),
        (b'{"text": "a"}', 422, "nothing to search"),
        (b'{"text": "a", "passages": ["\\ud800"]}', 422, "passage 0 is not valid Unicode"),
        (b'{"text": "%s"}' % (b"a" * 300_001), 422, "at most 300000 characters"),
        (b"{", 422, "not JSON"),
        (b"[]", 422, "should be a JSON object"),
        (b" " * 2_000_001, 413, "larger than 2 MB"),
        ([b" " * 1_000_001] * 2, 413, "Too Large"),
    ],
    ids=range(10),
)
def test_a_bad_body_gets_a_status_and_its_cause(client, body, status, detail):
    content = iter(body) if isinstance(body, list) else body
    headers = {"Content-Type": "application/json"}
    response = client.post("/v1/check", content=content, headers=headers)
    assert response.status_code == status
    assert detail in response.text


def test_a_full_queue_says_when_to_try_again(serve, verifier):
    server = serve()
    verifier.hold()
    jobs = [server.engine.submit(lambda: server.engine.check(**CHECK)) for _ in range(MOST_JOBS)]
    response = server.client.post("/v1/check", json=CHECK)
    assert (response.status_code, response.headers["Retry-After"]) == (429, "5")
    for job in jobs:
        job.cancel()


def test_a_request_is_answered_in_the_midst_of_a_long_review(serve, verifier, monkeypatch):
    client = serve().client
    review = OpenReview.checked(client, "Hello!")
    review.edit(" ".join(f"The Varno bridge has {number} lamps." for number in range(12)))
    submit, submitted = engine.Engine.submit, []
    monkeypatch.setattr(
        engine.Engine, "submit", lambda *a: submitted.append(submit(*a)) or submitted[-1]
    )
    verifier.hold(after=1)
    review.ask("POST", "/run")
    until(lambda: verifier.batches)
    with ThreadPoolExecutor() as pool:
        short = pool.submit(client.post, "/v1/check", json={"text": LONG, "passages": [NOTES]})
        until(lambda: len(submitted) == 2)
        verifier.allowed.release(2)
        assert results(short.result())[0]["verdict"] == "supported"
    assert review.view()["is_running"]
    assert [len(batch) for batch in verifier.batches if LONG in batch] == [3]


def test_a_client_that_has_left_takes_no_more_turns(serve, verifier, monkeypatch):
    server, futures = serve(), []
    wrap = asyncio.wrap_future
    monkeypatch.setattr(asyncio, "wrap_future", lambda each: futures.append(each) or wrap(each))
    verifier.hold()
    with pytest.raises(httpx2.ReadTimeout):
        server.client.post("/v1/check", json=CHECK | {"text": DRAFT * 9}, timeout=0.3)
    until(lambda: futures and futures[0].cancelled())
    verifier.release()
    assert results(server.client.post("/v1/check", json=CHECK))
    assert len(verifier.batches) <= 2


def test_without_the_cache_no_passage_is_left_on_disk(serve, cache):
    client = serve(cache=False).client
    assert results(client.post("/v1/check", json=CHECK))
    assert OpenReview.checked(client).search("bridge")
    assert list(cache.glob("*.sqlite")) == []


def test_other_host_names_and_other_sites_are_refused(client):
    def status(path="/desk/reviews", **headers):
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.get(path, headers=sent).status_code

    own = str(client.base_url).rstrip("/")
    assert status(host="localhost:1") == status(host="[::1]") == status(origin=own) == 200
    assert (
        status(host="site.invalid") == status(host="localhost.invalid") == status(host="[") == 403
    )
    assert status(origin="http://127.0.0.1:1") == status(origin="null") == 403
    assert status(sec_fetch_site="cross-site") == status(sec_fetch_site="same-site") == 403
    assert status("/", sec_fetch_site="cross-site") == 200
    assert "default-src 'none'" in client.get("/").headers["Content-Security-Policy"]
    assert status("/docs") == 404


def test_with_a_token_only_health_is_open(serve):
    client = serve(token="sésame").client
    for path in ("/", "/openapi.json", "/desk/reviews", "/page/main.js"):
        assert client.get(path).status_code == 401
    assert client.get("/healthz").status_code == 200
    for wrong in ("Bearer sesame", "Bearer", "Basic ?", "sésame"):
        assert client.get("/", headers={"Authorization": wrong.encode()}).status_code == 401
    bearer = {"Authorization": "Bearer sésame".encode(), "Host": "desk.invalid"}
    assert results(client.post("/v1/check", json=CHECK, headers=bearer))
    assert client.get("/", auth=("anyone", "sésame")).status_code == 200
    assert client.get("/", headers=bearer | {"Origin": "http://site.invalid"}).status_code == 403


def test_schemathesis_finds_no_fault(serve, monkeypatch):
    def fetch_nothing(*_):
        raise ClaimseekError("this test fetches no made-up address")

    monkeypatch.setattr(engine, "read_sources", fetch_nothing)
    schema = schemathesis.openapi.from_url(f"{serve().url}/openapi.json")
    operations = [each.ok() for each in schema.get_all_operations()]
    assert {each.path for each in operations} == {"/v1/check", "/v1/answers", "/healthz"}
    checks, statuses = (
        [not_a_server_error, status_code_conformance, response_schema_conformance],
        set(),
    )
    for operation in operations:
        for mode in schemathesis.GenerationMode if operation.method == "post" else ():

            @given(operation.as_strategy(generation_mode=mode))
            @examples(max_examples=30, suppress_health_check=list(HealthCheck))
            def call(case):
                statuses.add(case.call_and_validate(checks=checks).status_code)

            call()
    assert {200, 422} <= statuses
