"""`dvc.yaml` against what the stages' code really reads."""

import ast
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import networkx
import pytest
from dvc.dependency import ParamsDependency
from dvc.repo import Repo

from claimseek.config.settings import ModelName
from stages._fingerprints import MODELS, model_slots
from stages._shell import read_yaml
from stages.check_params import SECTIONS
from tests.support.imports import parts_imported

ROOT = Path(__file__).parents[2]
PARAMS = read_yaml(ROOT / "params.yaml")
STAGES = list(read_yaml(ROOT / "dvc.yaml")["stages"])
CHANGES_NO_RESULT = (
    {"runtime.batch_tokens", "runtime.threads", "runtime.engine", "runtime.workers"}
    | {
        f"chat.{key}"
        for key in ("key_variable", "token_cap", "concurrency", "timeout_seconds", "retries")
    }
    | {
        f"wikipedia.{key}"
        for key in ("contact", "requests_per_minute", "timeout_seconds", "retries")
    }
)
DECIDE_THE_WINDOW = ("kind", "model", "prompt", "when_in_doubt", "max_tokens", "fit_evidence")
READ_BY_SELECT = {"retrieve.scope", "verifier.trains_on"}
READ_BY_SELECT |= {f"verifier.{key}" for key in DECIDE_THE_WINDOW}
NAMES_DATA = {
    "detection.path": ["prepare_detection"],
    "lookup.leads": ["lookup"],
    "summary.prompt": ["summarize"],
    "detector.prompt": ["train_detector"],
    "verification.path": ["prepare_verification", "crawl", "extract"],
    "judge.prompt": ["judge"],
    "verifier.prompt": ["select", "train_verifier"],
}
MODEL_READERS = {
    "entities.model": ["entities"],
    "lookup.embedder": ["lookup"],
    "summary.model": ["summarize"],
    "detector.model": ["tune_detector", "train_detector", "detect"],
    "translate.model": ["translate"],
    "embedder.model": ["embed", "chunk", "index", "retrieve", "select", "verify_nli", "check"],
    "embedder.query_model": ["retrieve", "select", "verify_nli", "check"],
    "retrieve.reranker": ["retrieve"],
    "judge.model": ["judge"],
    "verifier.model": ["select", "train_verifier", "verify"],
    "nli.model": ["verify_nli", "check"],
}


def leaves(values, prefix=""):
    for key, value in values.items():
        yield from leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]


@pytest.fixture(autouse=True)
def in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="module")
def index():
    with Repo(str(ROOT), config={"core": {"no_scm": True}}) as repo:
        yield repo.index


@pytest.fixture(scope="module")
def stages(index):
    return {stage.name: stage for stage in index.stages if stage.relpath == "dvc.yaml"}


@pytest.fixture(scope="module")
def with_downstream(index, stages):
    def reach(names):
        later = (each for name in names for each in networkx.ancestors(index.graph, stages[name]))
        return set(names) | {stage.name for stage in later}

    return reach


def sections_read(stage):
    module = import_module(f"stages.{stage}")
    calls = (n for n in ast.walk(ast.parse(inspect.getsource(module))) if isinstance(n, ast.Call))
    kinds = (call.args[0].id for call in calls if getattr(call.func, "id", None) == "params")
    return {getattr(module, kind).section for kind in kinds}


def declaring(parameter, stages):
    return {
        name
        for name, stage in stages.items()
        for dependency in stage.params
        if any(f"{parameter}.".startswith(f"{key}.") for key in dependency.params)
    }


def is_code(path):
    return path.startswith(("src/", "stages/")) and not path.endswith((".txt", ".yaml"))


def files_declared(stage):
    return [dep.def_path for dep in stage.deps if not isinstance(dep, ParamsDependency)]


def test_every_parameter_reaches_exactly_the_stages_downstream_of_its_readers(
    stages, with_downstream
):
    read = {stage: sections_read(stage) for stage in STAGES}
    for parameter in leaves(PARAMS):
        readers = {stage for stage in STAGES if parameter.partition(".")[0] in read[stage]}
        assert readers, f"no stage reads {parameter}"
        readers |= {"fingerprint_models"} if parameter in MODEL_READERS else set()
        if parameter in ("runtime.device", "runtime.precision"):
            readers.remove("extract")  # It runs no model, and reads the section for its engine.
        if parameter.startswith(("nli.method", "verification.")) and "evidence" not in parameter:
            readers.remove("check")  # It takes its claims from `prepare_verification`.
        if parameter not in NAMES_DATA and not parameter.endswith((".reader", ".more_training")):
            readers -= {"get_detection_data", "get_verification_data"}
        if parameter.startswith(("verifier.", "retrieve.")) and parameter not in READ_BY_SELECT:
            readers.remove("select")
        expected = set() if parameter in CHANGES_NO_RESULT else readers
        assert declaring(parameter, stages) == expected, parameter
        assert with_downstream(declaring(parameter, stages)) == with_downstream(expected), parameter


def test_the_percentile_reruns_chunk_and_what_follows(stages, with_downstream):
    assert with_downstream(declaring("seek.percentile", stages)) == {
        *("chunk", "index", "retrieve", "select", "score_evidence", "train_verifier"),
        *("plot_shifts", "judge", "verify", "verify_nli", "score_verification", "check", "report"),
        *("report_verification", "export_verifier"),
    }


def test_all_stages_wait_for_the_parameters_to_be_checked(with_downstream):
    assert with_downstream(["check_params"]) == set(STAGES)


@pytest.mark.parametrize("name", STAGES)
def test_declared_code_is_the_stage_and_the_parts_that_it_imports(stages, name):
    code = [path for path in files_declared(stages[name]) if is_code(path)]
    assert code == [f"stages/{name}.py", *parts_imported(f"stages.{name}")]


@pytest.mark.parametrize("name", STAGES)
def test_declared_data_is_what_the_stage_opens(stages, name):
    arguments = inspect.signature(import_module(f"stages.{name}").main).parameters.values()
    opened = {argument.default.as_posix() for argument in arguments}
    for parameter, readers in NAMES_DATA.items():
        section, key = parameter.split(".")
        opened |= {PARAMS[section][key]} if name in readers else set()
    opened |= {f"{MODELS.as_posix()}/{slot}" for slot, of in MODEL_READERS.items() if name in of}
    opened |= {"artifacts/fingerprints/pages"} if name in ("crawl", "extract") else set()
    if name.startswith("prepare"):
        opened.add(f"artifacts/{name.removeprefix('prepare_')}/data_found.txt")
    if name.startswith(("get", "fingerprint")):
        opened.add("artifacts/params_checked.txt")
    declared = {*files_declared(stages[name]), *(out.def_path for out in stages[name].outs)}
    declared.discard("dvc.lock")
    assert {path for path in declared if not is_code(path)} == opened


def test_every_model_slot_has_a_fingerprint():
    slots = {
        f"{kind.section}.{key}"
        for kind in SECTIONS
        for key, annotation in get_type_hints(kind, include_extras=True).items()
        if ModelName in (annotation, *get_args(annotation))
    }
    assert slots == set(MODEL_READERS)
    assert slots == {slot for section in PARAMS.items() for slot, _ in model_slots(*section)}


def test_editing_a_chunker_reruns_nothing_before_chunk(stages, with_downstream):
    users = [s for s in STAGES if "src/claimseek/evidence" in files_declared(stages[s])]
    assert with_downstream(users) == with_downstream(["chunk", "check"])


def test_the_pipeline_is_short_enough_to_read():
    assert len(Path("dvc.yaml").read_text().splitlines()) < 550


def test_no_package_imports_anything_eagerly():
    for path in Path("src/claimseek").glob("*/**/__init__.py"):
        assert [type(node) for node in ast.parse(path.read_text()).body] == [ast.Expr], path
    script = "import sys, claimseek; print([name for name in sys.modules if 'claimseek.' in name])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_params_yaml_shows_every_parameter():
    shown = {
        name
        for kind in SECTIONS
        for name in leaves({kind.section: kind.parse(PARAMS[kind.section]).model_dump()})
    }
    assert shown == set(leaves(PARAMS))
