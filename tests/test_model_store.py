import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import core
from core.parts.store import MANIFEST, SHIPPED_MODELS, load_part, save_part


@pytest.fixture
def model(tmp_path):
    shutil.copytree(SHIPPED_MODELS / "trees", tmp_path / "trees")
    return tmp_path


def test_a_part_comes_back_as_saved(tmp_path):
    save_part(tmp_path, {"alphabet": ["aá"]}, {"numbers": np.arange(5)})
    part = load_part(tmp_path)
    assert part.settings == {"alphabet": ["aá"]}
    assert part.arrays["numbers"].tolist() == [0, 1, 2, 3, 4]


def test_a_model_of_trees_alone_needs_no_engine_option(model):
    assert core.Restorer(model=model).engine == "trees"
    with pytest.raises(core.ModelError, match="only trees"):
        core.Restorer("full", model)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(core.ModelError, match="no model in"):
        core.Restorer(model=tmp_path / "nowhere")


def test_a_newer_model_is_refused(model):
    path = model / "trees" / MANIFEST
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 99}))
    with pytest.raises(core.ModelError, match="newer"):
        core.Restorer(model=model)


@pytest.mark.parametrize("name", [MANIFEST, "children.npy", "distributions.npy"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-20] + b"?" + data[-19:]],
    ids=["empty", "cut", "changed"],
)
def test_a_damaged_model_is_refused(model, name, damage):
    path = model / "trees" / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(core.ModelError, match="damaged"):
        core.Restorer(model=model)


@pytest.mark.parametrize("key", ["arrays", "settings"])
def test_an_emptied_manifest_is_refused(model, key):
    path = model / "trees" / MANIFEST
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {key: {}}))
    with pytest.raises(core.ModelError, match="damaged"):
        core.Restorer(model=model)


def test_the_shipped_models_fit_their_budgets():
    def size(folder):
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())

    assert size(SHIPPED_MODELS / "trees") <= 5_000_000
    assert size(SHIPPED_MODELS / "entities") <= 5_000_000
    assert size(SHIPPED_MODELS / "languages") <= 1_500_000
    assert size(SHIPPED_MODELS / "adapters") <= 8_000_000
    encoders = size(SHIPPED_MODELS / "careful") + size(SHIPPED_MODELS / "adapters")
    assert size(SHIPPED_MODELS) - encoders <= 34_000_000
    assert all(path.stat().st_size < 50_000_000 for path in SHIPPED_MODELS.rglob("*.npy"))


def test_trees_in_format_1_still_open():
    restorer = core.Restorer(model=Path(__file__).with_name("model-version-1"))
    assert restorer.restore("Zolta lodz plynie powoli.") == "Żółta łódź płynie powoli."


def test_a_full_model_of_release_0_1_0_gives_the_answers_it_gave():
    folder = Path(__file__).with_name("models")
    then = json.loads((folder / "released-0.1.0.json").read_bytes())
    restorer = core.Restorer.for_writing(folder / "released-0.1.0", personal_words=False)
    now = restorer.analyse(then["typed"])
    assert (restorer.engine, now.text) == ("full", then["restored"])
    assert [word.confidence for word in now.words()] == pytest.approx(then["confidences"], abs=1e-4)
    with pytest.raises(core.ModelError, match="only trees and full"):
        core.Restorer("careful", restorer.model)


def test_each_part_counts_its_own_format_versions(tmp_path):
    save_part(tmp_path, {}, {}, version=2)
    assert load_part(tmp_path, newest_version=2).arrays == {}
    with pytest.raises(core.ModelError, match="format 2, newer"):
        load_part(tmp_path)
