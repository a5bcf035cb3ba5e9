"""A detector that was trained with context, in `detect`, `check` and `Checker`."""

import json
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from claimseek.check.checker import Checker
from claimseek.classifiers.examples import Example
from claimseek.classifiers.folders import load_classifier, train_classifier
from claimseek.classifiers.settings import DetectorSettings
from claimseek.context.recipe import Recipe
from claimseek.context.settings import EntitySettings, LookupSettings, SummarySettings
from claimseek.datasets.settings import CHECKABILITY
from claimseek.errors import ClaimseekError
from claimseek.web.settings import WikipediaSettings
from tests.support.doubles import claim
from tests.support.endpoint import COMPLETIONS, completion, prompt_of
from tests.support.site import Answer

FLOOD, RIVER = "The Varno flooded in secret.", "The Varno is a river."
SPEECH = f"Thank you! {FLOOD}"
URL = "https://wiki.example/Varno"
FOLDER = Path("project/artifacts/detector")


@pytest.fixture(scope="module")
def weights(tmp_path_factory, tiny, runtime):
    folder = tmp_path_factory.mktemp("detector")
    examples = [
        Example(claim(FLOOD, label="checkable", split="train"), (RIVER,)),
        Example(claim("Thank you!", label="not_checkable", split="train"), ()),
    ]
    settings = DetectorSettings(kind="cross_attention", model=tiny.encoder, epochs=1, max_tokens=48)
    train_classifier(folder, examples, CHECKABILITY, settings, runtime)
    return folder


@pytest.fixture(autouse=True)
def trained_with(weights, tiny, tmp_path, monkeypatch):
    """Rewrites the detector's recipe. The commands run outside its project."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(weights, FOLDER)
    write_leads("project/leads.jsonl", RIVER)

    def write(source="leads", wikipedia=None, **summary):
        entities = EntitySettings(model=None, lexicon={"LOC": ["Varno"]})
        lookup = LookupSettings(source=source, leads="leads.jsonl", embedder=tiny.embedder)
        live = WikipediaSettings(**wikipedia or {})
        Recipe(entities, lookup, SummarySettings(**summary), live).write(FOLDER)

    write()
    return write


@pytest.fixture
def detect(claimseek):
    def run(*settings, text=SPEECH):
        options = [f"--set={each}" for each in (*settings, "runtime.precision=fp32")]
        return claimseek("detect", "-", f"--detector={FOLDER}", "--json", *options, input=text)

    return run


def write_leads(name, extract):
    Path(name).write_text(json.dumps({"title": "Varno", "extract": extract, "url": URL}))


def test_the_detector_reads_the_context_and_detect_shows_the_articles(detect, claimseek, runtime):
    thanks, flood = detect()
    assert (thanks["context"], thanks["articles"]) == ("", [])
    assert flood["context"] == RIVER
    assert flood["articles"] == [{"entity": "Varno", "title": "Varno", "url": URL}]
    (scores,) = load_classifier(FOLDER, runtime).score([Example(claim(FLOOD), (RIVER,))])
    at = CHECKABILITY.names.index("checkable")
    assert flood["probability"] == pytest.approx(scores.probabilities[at], abs=1e-4)
    assert "Varno → Varno" in claimseek("detect", "-", f"--detector={FOLDER}", input=SPEECH)


def test_a_checker_gives_it_the_context_too():
    write_leads("other.jsonl", "The Varno is a stream.")
    settings = {"lookup.leads": "other.jsonl", "chat.base_url": "http://unused.invalid/v1"}
    checker = Checker(detector=FOLDER, verifier="chat:never-asked", settings=settings)
    (found,) = checker._detector.detect([claim(FLOOD)])
    assert found.context == "The Varno is a stream."


def test_wikipedia_gets_the_names_alone_and_only_when_asked(detect, trained_with, site):
    lead = {"pageid": 1, "title": "Varno", "extract": "The Varno is a long river."}
    site.routes["/nl/api"] = Answer({"query": {"pages": [lead]}})
    address = site.url("/{language}/api")
    trained_with("wikipedia", {"language": "nl", "api_url": address, "contact": "me@example.org"})
    stored = (FOLDER / "context.json").read_text()
    assert "example.org" not in stored
    assert "/api" not in stored

    api = f"wikipedia.api_url={address}"
    with pytest.raises(ClaimseekError, match=r"set lookup\.source=wikipedia to send"):
        detect(api)
    assert detect(api, "lookup.leads=project/leads.jsonl")[1]["context"] == RIVER
    assert not site.requests

    assert detect(api, "lookup.source=wikipedia")[1]["context"] == lead["extract"]
    (request,) = site.requests
    assert dict(parse_qsl(urlsplit(request.path).query))["gsrsearch"] == "Varno"
    assert "secret" not in request.path


def test_an_endpoint_writes_summaries_only_when_asked(detect, trained_with, site):
    site.routes[COMPLETIONS] = completion("Written.")
    Path("prompt.txt").write_text("As in training: $claim $extracts")
    trained_with(method="chat", model="writer", prompt="prompt.txt")
    Path("prompt.txt").unlink()
    endpoint = f"chat.base_url={site.url('/v1')}"
    with pytest.raises(ClaimseekError, match=r"set summary\.method=chat and"):
        detect(endpoint)
    assert detect(endpoint, "summary.method=extractive")[1]["context"] == RIVER
    assert not site.requests

    assert (
        detect(endpoint, "summary.method=chat", "summary.model=writer")[1]["context"] == "Written."
    )
    assert list(map(prompt_of, site.requests)) == [f"As in training: {FLOOD} {RIVER}"]


def test_neighbours_need_no_leads_and_a_lone_sentence_has_none(detect, trained_with):
    trained_with(method="neighbours")
    Path("project/leads.jsonl").unlink()
    assert [line["context"] for line in detect()] == ["", "Thank you!"]
    assert [line["context"] for line in detect(text=FLOOD)] == [""]


def test_a_long_sentence_passes_but_a_long_context_lets_none_pass(detect):
    write_leads("project/leads.jsonl", "The Varno is a " + "very " * 60 + "long river.")
    lines = detect("detect.threshold=1", text=f"{FLOOD} The Varno {'flooded and ' * 40}fell.")
    assert [(line["checkable"], bool(line["context"])) for line in lines] == [
        (False, True),
        (True, True),
    ]


def test_leads_that_are_gone_are_named(detect):
    Path("project/leads.jsonl").unlink()
    with pytest.raises(ClaimseekError, match=r"leads\.jsonl, which is not there: set lookup"):
        detect()


def test_an_older_folder_gets_context_only_if_told_how(detect, tiny, caplog):
    (FOLDER / "context.json").unlink()
    assert detect()[1]["context"] == ""
    assert "gets each sentence alone" in caplog.text
    steps = "entities.model=null", "entities.lexicon={LOC: [Varno]}"
    lookup = "lookup.leads=project/leads.jsonl", f"lookup.embedder={tiny.embedder}"
    assert detect(*steps, *lookup)[1]["context"] == RIVER


def test_a_detector_that_reads_no_context_refuses_its_parameters(claimseek):
    with pytest.raises(ClaimseekError, match="the default detector reads no context"):
        claimseek("detect", "-", "--set=lookup.source=wikipedia", input=SPEECH)
