"""Stages that are killed, disks that fill up, and runs that share the cache."""

import json
import os
import resource
import signal
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import train_classifier
from claimseek.classifiers.settings import VerifierSettings
from claimseek.context.background import Background, Entity, Link, Mentions
from claimseek.datasets.settings import VERDICTS
from claimseek.documents import pages
from claimseek.documents.settings import ExtractSettings
from claimseek.errors import ClaimseekError
from claimseek.models.embedder import Embedder
from claimseek.models.runtime import Runtime
from claimseek.models.settings import EmbedderSettings, RuntimeSettings
from claimseek.records import Article, Findings, Problem, RawPage
from claimseek.storage.atomic import write_text
from claimseek.storage.cache import Cache
from claimseek.storage.jsonl import beside_claims, write_json, write_records
from tests.support.doubles import claim, page
from tests.support.endpoint import COMPLETIONS, completion, prompt_of
from tests.support.processes import finish, start
from tests.support.site import Answer

NAMES = ["Varno", "Orvan", "Lisbon", "Harrowmere", "Marlueca"]
ENTITIES = [Entity(text=name, type="LOC", start=0, end=len(name)) for name in NAMES]
DETECTION, VERIFICATION = Path("artifacts/detection"), Path("artifacts/verification")


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_records(DETECTION / "claims.jsonl", [claim(f"{name} is old.", name) for name in NAMES])


def outputs():
    return {path: path.read_bytes() for path in Path("artifacts").rglob("*") if path.is_file()}


@pytest.fixture
def kill_and_resume(site, monkeypatch, tmp_path):
    """Kills a stage during its fourth request. Gives how often each request was made in all."""

    def run(stage, params, routes, answer):
        Path("params.yaml").write_text(json.dumps(params))
        asked = []

        def route(request):
            asked.append(repr((request.path, request.body)))
            if len(asked) == 4:
                victim.kill()
            return answer(request)

        site.routes = dict.fromkeys(routes, route)
        victim = start("-m", f"stages.{stage}")
        errors = victim.communicate()[1]
        assert victim.returncode == -signal.SIGKILL, errors
        finish("-m", f"stages.{stage}")
        resumed, counts = outputs(), list(Counter(asked).values())
        monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path / "empty"))
        finish("-m", f"stages.{stage}")
        assert resumed == outputs()
        return counts

    return run


def test_a_killed_crawl_goes_on_where_it_was(site, kill_and_resume):
    paths = [f"/{name}" for name in NAMES]
    write_records(VERIFICATION / "claims.jsonl", [claim(sources=tuple(map(site.url, paths)))])
    crawl = {"private_hosts": ["127.0.0.1"], "host_delay_seconds": 0.05}
    params = {"crawl": crawl, "verification": {"path": "."}}
    assert kill_and_resume("crawl", params, paths, lambda r: Answer(r.path)) == [1, 1, 1, 2, 1]


def test_a_killed_lookup_goes_on_where_it_was(site, kill_and_resume, tiny):
    def answer(request):
        (name,) = parse_qs(urlsplit(request.path).query)["gsrsearch"]
        return Answer({"query": {"pages": [{"title": name, "extract": f"{name} is a town."}]}})

    Embedder(EmbedderSettings(model=tiny.embedder), Runtime(RuntimeSettings()))
    mentions = [Mentions(claim_id=entity.text, entities=(entity,)) for entity in ENTITIES]
    write_records(DETECTION / "entities.jsonl", mentions)
    params = {
        "lookup": {"source": "wikipedia", "embedder": tiny.embedder, "leads": "unused"},
        "wikipedia": {"api_url": site.url("/api"), "requests_per_minute": 60_000},
    }
    assert kill_and_resume("lookup", params, ["/api"], answer) == [1, 1, 1, 2, 1]


def test_killed_summaries_are_not_paid_for_twice(site, kill_and_resume):
    links = [
        Link(entity=e, article=Article(title=e.text, extract="A town."), score=1, kept=True)
        for e in ENTITIES
    ]
    background = [Background(claim_id=link.entity.text, links=(link,)) for link in links]
    write_records(DETECTION / "background.jsonl", background)
    params = {
        "summary": {"method": "chat", "model": "model"},
        "chat": {"base_url": site.url("/v1"), "concurrency": 1},
    }
    counts = kill_and_resume(
        "summarize", params, [COMPLETIONS], lambda r: completion(f"Of {len(prompt_of(r))} signs.")
    )
    assert counts == [1, 1, 1, 2, 1]


EMBED_UNTIL_KILLED = """
import os, sys
from claimseek.models import embedder
from stages import embed

compute, calls = embedder.Embedder._compute, []

def counted(self, texts, prefix):
    calls.append(texts)
    if len(calls) == int(sys.argv[1]):
        os.kill(os.getpid(), 9)
    print(*texts, sep="\\n", flush=True)
    return compute(self, texts, prefix)

embedder._TEXTS_PER_SAVE, embedder.Embedder._compute = 2, counted
embed.main()
"""


def test_a_killed_embedding_goes_on_where_it_was(tiny, monkeypatch, tmp_path):
    Embedder(EmbedderSettings(model=tiny.embedder), Runtime(RuntimeSettings()))
    texts = [f"{name} is old." for name in NAMES]
    write_records(VERIFICATION / "translated/pages.jsonl", [page(text, text) for text in texts])
    params = {"embedder": {"model": tiny.embedder}, "verification": {"path": "."}}
    Path("params.yaml").write_text(json.dumps(params))
    before, _ = finish("-c", EMBED_UNTIL_KILLED, 2, status=-signal.SIGKILL)
    after, _ = finish("-c", EMBED_UNTIL_KILLED, 0)
    assert (before.splitlines(), after.splitlines()) == (texts[:2], texts[2:])
    resumed = outputs()
    monkeypatch.setenv("CLAIMSEEK_CACHE", str(tmp_path / "empty"))
    finish("-c", EMBED_UNTIL_KILLED, 0)
    assert resumed == outputs()


TRAIN_UNTIL_KILLED = """
import os, sys
from torch.optim.optimizer import register_optimizer_step_post_hook
from stages import train_verifier

steps = []

def count(*_):
    steps.append(print("step", flush=True))
    if len(steps) == int(sys.argv[1]):
        os.kill(os.getpid(), 9)

register_optimizer_step_post_hook(count)
train_verifier.main()
"""


@pytest.mark.parametrize("kind", ["causal_lora", "cross_attention"])
def test_a_killed_training_repeats_only_the_epoch_under_way(tiny, kind):
    labels = dict(zip(NAMES, VERDICTS.names, strict=False))
    claims = [claim(f"{n} is old.", n, label=label, split="train") for n, label in labels.items()]
    write_records(VERIFICATION / "translated/claims.jsonl", claims)
    write_records(
        VERIFICATION / "training_evidence.jsonl",
        [Findings(claim_id=name, evidence=()) for name in labels],
    )
    write_json(VERIFICATION / "labels.json", VERDICTS)
    model = tiny.causal if kind == "causal_lora" else tiny.encoder
    verifier = {"kind": kind, "model": model, "epochs": 3, "batch_size": 1, "max_tokens": 288}
    Path("params.yaml").write_text(json.dumps({"verifier": verifier}))

    def steps(last, **expected):
        return finish("-c", TRAIN_UNTIL_KILLED, last, **expected)[0].splitlines().count("step")

    assert (steps(5, status=-signal.SIGKILL), steps(0)) == (5, 6)
    resumed = outputs()
    assert any(path.suffix == ".safetensors" for path in resumed)
    assert steps(0) == 9
    assert outputs() == resumed


@contextmanager
def no_room_beyond(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_leaves_the_old_output_and_the_cache_as_they_were():
    report, cache = Path("artifacts/report.md"), Cache("pages")
    write_text(report, "old"), cache.put({"paid for": b"kept"})
    before = outputs()
    with pytest.raises(ClaimseekError, match="report.md cannot be written"), no_room_beyond(10**6):
        write_text(report, "new" * 10**6)
    with pytest.raises(ClaimseekError, match="pages.sqlite .* make room"), no_room_beyond(10**6):
        cache.put({"paid for": b"lost", "large": bytes(3 * 10**6)})
    assert outputs() == before
    assert (Cache("pages").get("paid for"), Cache("pages").get("large")) == (b"kept", None)


@pytest.mark.parametrize(
    ("kind", "room"), [("claim_only", 5_000), ("causal_lora", 5_000), ("causal_lora", 800_000)]
)
def test_a_full_disk_is_named_when_a_training_saves(tiny, runtime, kind, room):
    """With more room, the adapter fits and the optimizer's state does not."""
    examples = [Example(claim("It is old.", label="supported", split="train"), ("Yes.",))]
    model = tiny.causal if kind == "causal_lora" else tiny.encoder
    lora = {"rank": 128, "train_head": False}
    settings = VerifierSettings(kind=kind, model=model, max_tokens=288, lora=lora)
    with pytest.raises(ClaimseekError, match="cannot be written.*make room"), no_room_beyond(room):
        train_classifier(Path("model"), examples, VERDICTS, settings, runtime)


def test_an_abandoned_partial_file_is_removed_and_a_live_one_is_not():
    abandoned, live = Path(".out.1.partial"), Path(".out.2.partial")
    abandoned.touch(), live.touch(), os.utime(abandoned, (0, 0))
    write_text(Path("out"), "whole")
    assert (abandoned.exists(), live.exists()) == (False, True)


def test_evidence_is_never_given_to_another_claim():
    stale = [Findings(claim_id=name, evidence=()) for name in "ba"]
    with pytest.raises(ClaimseekError, match="is about other claims"):
        list(beside_claims([claim(id="a"), claim(id="b")], stale))


def test_a_cache_file_that_is_ruined_is_named_and_left_alone(cache):
    (cache / "chat.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(ClaimseekError, match="chat.sqlite .* move a damaged file away"):
        Cache("chat")
    assert (cache / "chat.sqlite").read_bytes() == b"not a database" * 100


def test_runs_that_start_and_fill_one_cache_together_lose_nothing():
    script = (
        "import sys; from claimseek.storage.cache import Cache; input()\n"
        "for n in range(50): Cache('chat').put({f'{sys.argv[1]} {n}': b'%d' % n, 'all': b'same'})"
    )
    runs = {name: start("-c", script, name, stdin=-1) for name in "abc"}
    for run in runs.values():
        print(file=run.stdin, flush=True)
    assert [run.communicate()[1] for run in runs.values()] == [""] * 3
    cache = Cache("chat")
    assert all(cache.get(f"{name} {n}") == b"%d" % n for name in runs for n in range(50))


def test_a_page_that_breaks_a_parser_costs_that_page(monkeypatch):
    monkeypatch.setattr(pages, "read_parts", lambda *_: [][0])
    outcome = pages.extract_page(RawPage(source="a", body=b"x"), ExtractSettings())
    assert outcome == Problem(source="a", reason="it broke the parser (IndexError)")
