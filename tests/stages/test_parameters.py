from pathlib import Path

import pytest
from dvc.utils.hydra import apply_overrides

from claimseek.errors import ClaimseekError
from scripts.presets import Preset, Run, override_argument, read_preset
from stages._shell import read_yaml
from stages.check_params import check

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize(
    ("section", "change", "message"),
    [
        ("seek", {"percentile": 120}, "seek.percentile = 120: should be less than or equal to 100"),
        (
            "seek",
            {"percentil": 90},
            "seek.percentil is not a parameter (did you mean seek.percentile?)",
        ),
        ("sek", {"percentile": 90}, "sek is not a parameter (did you mean seek?)"),
        (
            "seek",
            {"smoothing": 2},
            "seek.smoothing = 2: should be odd, to be centred on a boundary",
        ),
        ("seek", {"window": True}, "seek.window = True: should be a valid integer"),
        (
            "verifier",
            {"lora": {"rnak": 4}},
            "verifier.lora.rnak is not a parameter (did you mean verifier.lora.rank?)",
        ),
        (
            "verification",
            {"test_share": 0.95},
            "verification: dev_share and test_share add up to more than 1",
        ),
        (
            "entities",
            {"model": None},
            "summary.method = 'extractive' needs entities.model or entities.lexicon; "
            "without context, set it to 'none'",
        ),
        ("detector", {"shots": {"checkable": 1}}, "detector: shots is for the kinds causal, chat"),
    ],
)
def test_a_bad_parameter_is_named_in_one_line(section, change, message):
    values = read_yaml(Path("params.yaml"))
    with pytest.raises(ClaimseekError) as raised:
        check(values | {section: values.get(section, {}) | change})
    assert str(raised.value) == message


def test_setting_one_parameter_changes_one_line(tmp_path):
    before = Path("params.yaml").read_text()
    (copy := tmp_path / "params.yaml").write_text(before)
    apply_overrides(copy, ["seek.percentile=90"])
    assert copy.read_text() == before.replace("percentile: 95", "percentile: 90"), (
        "write params.yaml as DVC does: see docs/development.md"
    )


def test_yaml_is_read_as_dvc_reads_it(tmp_path):
    (tmp_path / "params.yaml").write_text("learning_rate: 3e-5\nlanguages: [no, en]\n")
    assert read_yaml(tmp_path / "params.yaml") == {"learning_rate": 3e-5, "languages": ["no", "en"]}


@pytest.mark.parametrize("name", [path.stem for path in sorted(ROOT.glob("presets/*.yaml"))])
def test_a_preset_is_valid_and_dvc_applies_it_as_written(name, tmp_path):
    preset = read_preset(name)
    assert set(preset.targets) <= set(read_yaml(Path("dvc.yaml"))["stages"])
    runs = preset.runs(name)
    expected = [run.params() for run in runs]
    assert len({run.name for run in runs}) == len(runs)
    copy = tmp_path / "params.yaml"
    copy.write_bytes(Path("params.yaml").read_bytes())
    apply_overrides(copy, [override_argument(*each) for each in runs[-1].overrides.items()])
    assert read_yaml(copy) == expected[-1]


def test_scored_runs_are_guarded_unless_they_follow_the_paper():
    unguarded = {
        path.stem
        for path in ROOT.glob("presets/*.yaml")
        for guard in [read_preset(path.stem).runs("")[0].params()["guard"]]
        if not (guard["fact_checks"] and guard["later_pages"])
    }
    assert unguarded == {"wice", *(f"seek-table{number}" for number in range(2, 6))}


def test_a_grid_crosses_its_axes():
    grid = {"verifier.seed": [1, 2], "cut": {"fine": {"seek.percentile": 80}, "none": {}}}
    runs = Preset(targets=[], set={"seek.percentile": 90}, grid=grid).runs("mine")
    assert [run.name for run in runs] == [
        "mine-fine-1",
        "mine-none-1",
        "mine-fine-2",
        "mine-none-2",
    ]
    assert runs[2].overrides == {"seek.percentile": 80, "verifier.seed": 2}


def test_a_preset_extends_another_but_not_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("presets").mkdir()
    files = {
        "base": "targets: [report]\nset: {a: 1, b: 1}\ngrid: {c: [1, 2], d: [1]}",
        "mine": "extends: base\nset: {b: 2}\ngrid: {c: [3]}",
        "loop": "extends: loop",
    }
    for name, text in files.items():
        Path(f"presets/{name}.yaml").write_text(text)
    (only,) = read_preset("mine").runs("mine")
    assert only.overrides == {"a": 1, "b": 2, "c": 3, "d": 1}
    with pytest.raises(ClaimseekError, match="loop extends itself"):
        read_preset("loop")


def test_an_unknown_preset_or_override_is_named():
    with pytest.raises(ClaimseekError, match="no preset 'wiec'; PRESET is one of .*wice"):
        read_preset("wiec")
    with pytest.raises(ClaimseekError, match="did you mean seek.percentile"):
        Run("mine", {}, {"seek.percentil": 90}).params()


def test_overriding_an_axis_narrows_the_grid_and_never_mislabels_a_run():
    preset = read_preset("seek-table5")
    (only,) = preset.runs("mine", {"model": "gemma", "verifier.seed": 7})
    assert (only.name, only.params()["verifier"]["seed"]) == ("mine-gemma-7", 7)
    with pytest.raises(ClaimseekError, match="verifier.model is set by the preset's axis `model`"):
        preset.runs("mine", {"verifier.model": "other"})


def test_awkward_values_reach_dvc_unchanged(tmp_path):
    values = {
        "text": 'Say "no"\nQuery: \\',
        "codes": ["no", "en"],
        "map": {"NEI": "a, b"},
        "rate": 3e-5,
    }
    (tmp_path / "params.yaml").write_text("".join(f"{key}: null\n" for key in values))
    apply_overrides(tmp_path / "params.yaml", [override_argument(*each) for each in values.items()])
    assert read_yaml(tmp_path / "params.yaml") == values


def test_parameters_may_be_saved_as_windows_does(tmp_path):
    path, text = tmp_path / "params.yaml", "# Köln\r\nseek:\r\n  percentile: 90\r\n"
    path.write_bytes(text.encode("utf-8-sig"))
    assert read_yaml(path) == {"seek": {"percentile": 90}}
    path.write_bytes(text.encode("cp1252"))
    with pytest.raises(ClaimseekError, match="not plain text in UTF-8: save it as that"):
        read_yaml(path)
