"""What a release stored must open in every later one. The files in `stored/` are never remade."""

import json
import shutil
import socket
import sqlite3
from pathlib import Path

import numpy as np
import pytest

from claimseek import Answer, ClaimseekError, Result
from claimseek.check.folders import open_sources
from claimseek.check.inputs import Sources
from claimseek.check.parameters import INDEXING, settings_for
from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import load_classifier
from claimseek.classifiers.settings import DetectorSettings, TuneSettings
from claimseek.classifiers.training import search as tuning
from claimseek.context.background import Summary
from claimseek.context.recipe import Recipe
from claimseek.corpus.index import ChunkIndex
from claimseek.corpus.index_files import index_path, open_catalogue
from claimseek.corpus.sentence_store import StoredSentences
from claimseek.datasets.settings import CHECKABILITY
from claimseek.evaluation.outcomes import EvidenceOutcome, LabelOutcome, parse_outcomes
from claimseek.evaluation.rating_study import Study
from claimseek.models.chat import ChatClient, whole_text
from claimseek.models.embedder import Embedder
from claimseek.models.generation import LocalWriter
from claimseek.models.pairs import PairModel
from claimseek.models.replies import Reply
from claimseek.models.runtime import Runtime
from claimseek.models.settings import ChatSettings, EmbedderSettings
from claimseek.models.translators import Sentence, Seq2SeqTranslator
from claimseek.records import Claim
from claimseek.report.json_lines import result_json
from claimseek.report.summary import result_rows
from claimseek.storage.jsonl import read_manifest, read_records
from claimseek.storage.keyed import pages_by_id
from claimseek.web.searxng import Searxng
from claimseek.web.session import fetch_all
from claimseek.web.settings import CrawlSettings, SearxngSettings, WikipediaSettings
from claimseek.web.wikipedia import Wikipedia
from tests.support.doubles import claim

STORED = Path(__file__).parents[1] / "stored"
KINDS = ["causal_lora", "claim_only", "cross_attention", "encoder_lora", "probe", "wording"]


@pytest.fixture(autouse=True, params=sorted(folder.name for folder in STORED.iterdir()))
def version(request, tmp_path, monkeypatch, cache):
    monkeypatch.chdir(shutil.copytree(STORED / request.param, tmp_path / "stored"))
    shutil.copytree("cache", cache, dirs_exist_ok=True)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("not in the cache"))


@pytest.fixture
def embedder(runtime):
    return Embedder(EmbedderSettings(model="models/encoder"), runtime)


def test_crawled_pages_and_paid_answers_come_from_the_cache():
    (page,) = fetch_all(["https://pages.invalid/a"], CrawlSettings())
    assert (page.url, page.body) == ("https://pages.invalid/a/moved", b"<p>Die Br\xfccke</p>")
    chat = ChatClient("model", ChatSettings(base_url="https://chat.invalid/v1"))
    assert chat.ask(["How old is it?"], whole_text, reply_tokens=9) == ["It is old."]
    wikipedia = Wikipedia(WikipediaSettings(api_url="https://wiki.invalid/api"))
    assert [article.extract for article in wikipedia.search("Varno", 5, "en")] == ["A river."]
    searxng = Searxng(SearxngSettings(url="https://search.invalid"))
    assert searxng.search("Varno", 1) == ["https://pages.invalid/a"]


def test_vectors_come_from_the_cache_and_equal_the_stored_sentences(embedder, monkeypatch):
    monkeypatch.delattr(Embedder, "_encoder")
    page, spans, vectors = StoredSentences(Path("sentences"), pages_by_id(Path("pages.jsonl")))[
        "bees"
    ]
    texts = [span.of(page.text) for span in spans]
    assert texts == ["Bees make honey.", "Hives hold wax."]
    np.testing.assert_array_equal(vectors, embedder.documents(texts))


def test_a_local_models_answers_come_from_the_cache(runtime, monkeypatch):
    monkeypatch.delattr(Runtime, "load")
    assert LocalWriter("models/causal", runtime).reply(["How old?"], 9) == [Reply(text="Old.")]
    translator = Seq2SeqTranslator("models/causal", "", runtime)
    assert translator.translate([Sentence("Sie ist alt.", "de")]) == ["It is old."]
    model, pairs = PairModel("models/encoder", runtime, 64, claim_first=False), [("A", "No.")]
    assert model.logits(pairs, "")[0].tolist() == [[0.5, -1]]
    probe = load_classifier(Path("classifiers/probe"), runtime)
    assert probe.features(["It is old."]).tolist() == [list(range(8))]


def test_the_other_commands_keep_every_field(claimseek):
    commands = {
        "chunk": [],
        "detect": ["--detector", "classifiers/wording_detector"],
        "evidence": ["--sources", "source.txt"],
    }
    for command, options in commands.items():
        (line,) = claimseek(command, "claim.txt", "--json", *options)
        assert holds(line, json.loads(Path(f"{command}.jsonl").read_bytes()))


def holds(new, old, exactly=False):
    """Whether all that was stored is still there, but for a model's scores unless `exactly`."""
    if isinstance(old, dict):
        return all(holds(new[key], old[key], exactly) for key in old)
    if isinstance(old, list):
        return all(holds(*pair, exactly) for pair in zip(new, old, strict=True))
    return isinstance(new, float) if isinstance(old, float) and not exactly else new == old


def test_the_index_is_searched(embedder):
    index = ChunkIndex.load(Path("index"), embedder.space)
    (hits,) = index.search_pool(embedder.queries(["Copper conducts heat."]), 5)
    assert [hit.chunk.page_id for hit in hits] == ["copper", "bees"]


def test_a_hybrid_pool_is_searched_by_its_words_too(embedder):
    index = ChunkIndex.load(Path("hybrid"), embedder.space)
    near_copper = embedder.queries(["Copper conducts heat."])
    for words, second in (("honey", "bees"), ("river", "varno")):
        (hits,) = index.search_pool(near_copper, 2, [words])
        assert [hit.chunk.page_id for hit in hits] == ["copper", second]


@pytest.fixture
def folder_index(embedder, cache):
    """The stored index, where that of the folder `library` belongs."""
    (cache / "vectors.sqlite").unlink()
    (path := index_path(Path("library"), embedder.space)).parent.mkdir()
    return shutil.copy("library.sqlite", path)


def test_a_folders_index_is_searched_and_no_sentence_embedded_again(
    embedder, folder_index, monkeypatch
):
    (query,) = embedder.queries([text := "Copper conducts heat."])
    monkeypatch.delattr(Embedder, "_compute")
    _, (library,), _ = open_sources(Sources(["library"]), embedder, settings_for(INDEXING, {}))
    best, other = library.search(text, query)
    assert (best.sentences, best.cosine) == ([text], pytest.approx(1, abs=1e-3))
    assert best.match.by_words
    assert library.read(other).page.source == "library/bees.md"
    assert [problem.source for problem in library.problems] == ["library/empty.txt"]


def test_a_later_version_of_a_folders_index_is_refused(embedder, folder_index):
    sqlite3.connect(folder_index).execute("PRAGMA user_version = 99")
    with pytest.raises(ClaimseekError, match="has format version 99.*upgrade claimseek"):
        open_catalogue(Path("library"), embedder.space)


@pytest.mark.parametrize("kind", KINDS)
def test_a_classifier_scores_as_it_did(kind, runtime):
    example = Example(claim("Bridge 1 is old."), ("No, never.",))
    (scores,) = load_classifier(Path("classifiers", kind), runtime).score([example])
    expected = json.loads(Path("classifiers/expected.json").read_text())[kind]
    assert scores.probabilities == pytest.approx(expected, abs=1e-4)


def test_a_detectors_context_is_made_as_in_training():
    recipe = Recipe.read(Path("context"), {})
    stored = json.loads(Path("context/context.json").read_bytes())
    assert (recipe.entities.lexicon, recipe.wikipedia.language) == ({"LOC": ["Varno"]}, "de")
    assert recipe.lookup.leads == Path("leads.jsonl").resolve()
    assert recipe.summary.model == str(Path("models/causal").resolve())
    assert recipe.summary.prompt == Path("context/summary.txt")
    for step in (recipe.entities, recipe.lookup, recipe.summary):
        own = stored[step.section]
        plain = {key: own[key] for key in own.keys() - {"leads", "embedder", "model"}}
        assert holds(step.model_dump(mode="json"), plain, exactly=True)


@pytest.mark.parametrize(("name", "kind"), [("results.jsonl", Result), ("answers.jsonl", Answer)])
def test_a_result_keeps_every_field(name, kind):
    for line in Path(name).read_text("utf-8").splitlines():
        again = json.loads(result_json(kind.model_validate_json(line)))
        assert holds(again, json.loads(line), exactly=True)


def test_a_finished_trial_comes_from_the_cache(runtime, monkeypatch):
    monkeypatch.delattr(tuning, "_run")
    examples = [Example(claim("It is old.", label="checkable", split="dev"), ("A river.",))]
    settings = DetectorSettings(kind="claim_only", model="models/encoder")
    found = tuning.tune(examples, CHECKABILITY, settings, TuneSettings(trials=1), runtime)
    assert found.trials[0].dev_f1s == (0.5, 0.75)


def test_an_old_experiment_can_be_listed_and_compared():
    metrics = {path.stem: json.loads(path.read_bytes()) for path in Path("run").glob("*.json")}
    scores = sorted(row[4] for row in result_rows(metrics))
    assert scores == ["0.343", "0.375", "0.746", "0.750", "0.800", "0.850", "1.000"]
    for task, kind in (("detection", LabelOutcome), ("evidence", EvidenceOutcome)):
        (outcome,) = parse_outcomes(Path(f"run/{task}.csv").read_text(), kind)
        assert outcome.is_right
    (asked,) = read_records(Path("run/claims.jsonl"), Claim)
    (summary,) = read_records(Path("run/summaries.jsonl"), Summary)
    assert asked.id == summary.claim_id == "train-1"
    with pytest.raises(ClaimseekError, match="the column `new`: upgrade claimseek"):
        parse_outcomes("new," + Path("run/detection.csv").read_text(), LabelOutcome)


def test_a_rating_study_is_unblinded():
    (item,) = read_manifest(Path("key.json"), Study).items
    assert (item.number, item.system, item.claim_id) == (1, "first", "7")


def test_a_damaged_classifier_is_named(runtime):
    Path("classifiers/probe/probe.safetensors").write_bytes(b"cut short")
    with pytest.raises(ClaimseekError, match="probe is damaged"):
        load_classifier(Path("classifiers/probe"), runtime)


def test_a_later_version_of_each_format_is_refused(embedder, runtime, cache):
    def from_the_future(path):
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"version": 99, "new": 1}))
        return path

    sqlite3.connect(cache / "vectors.sqlite").execute("PRAGMA user_version = 99")
    for opening in (
        lambda: embedder.documents(["Bees make honey."]),
        lambda: ChunkIndex.load(
            from_the_future(Path("index/manifest.json")).parent, embedder.space
        ),
        lambda: StoredSentences(from_the_future(Path("sentences/manifest.json")).parent, {}),
        lambda: load_classifier(
            from_the_future(Path("classifiers/probe/classifier.json")).parent, runtime
        ),
        lambda: Result.model_validate_json(from_the_future(Path("results.jsonl")).read_bytes()),
        lambda: Answer.model_validate({"version": 99, "new": 1}),
        lambda: Recipe.read(from_the_future(Path("context/context.json")).parent, {}),
    ):
        with pytest.raises(ClaimseekError, match="has format version 99.*upgrade claimseek"):
            opening()
