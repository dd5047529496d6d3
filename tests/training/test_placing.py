import numpy as np
import pytest

from core.parts.store import load_part, save_part
from core.training import placing


@pytest.fixture
def folders(tmp_path):
    save_part(tmp_path / "model/trees", {}, {"shared": np.arange(3), "dropped": np.arange(2)})
    for part in ("lexicon", "trees"):
        save_part(tmp_path / "new" / part, {}, {"shared": np.arange(5)})
    return tmp_path / "new", tmp_path / "model"


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_model_in_use_is_replaced_and_its_user_reads_on(folders):
    new, model = folders
    in_use = load_part(model / "trees")
    placing.put_in_place(new, model)
    assert load_part(model / "trees").arrays["shared"].tolist() == [0, 1, 2, 3, 4]
    assert in_use.arrays["shared"].tolist() == [0, 1, 2]
    del in_use
    save_part(new / "trees", {}, {"shared": np.arange(1)})
    (new / "lexicon").rmdir()
    placing.put_in_place(new, model)
    assert {path.name for path in (model / "trees").iterdir()} == {"manifest.json", "shared.npy"}


def test_a_part_in_use_can_be_saved_over(tmp_path):
    save_part(tmp_path, {}, {"numbers": np.arange(3)})
    in_use = load_part(tmp_path)
    save_part(tmp_path, {}, {"numbers": np.arange(1), "none": np.empty((0, 2))})
    assert in_use.arrays["numbers"].tolist() == [0, 1, 2]
    assert [array.shape for array in load_part(tmp_path).arrays.values()] == [(1,), (0, 2)]


@pytest.mark.parametrize("moves", range(7))
def test_a_failure_at_any_step_leaves_both_models_whole(folders, tmp_path, monkeypatch, moves):
    before, move_file, calls = contents(tmp_path), placing.move_file, iter(range(99))

    def failing(source, target):
        if next(calls) == moves:
            raise PermissionError
        move_file(source, target)

    monkeypatch.setattr(placing, "move_file", failing)
    with pytest.raises(PermissionError):
        placing.put_in_place(*folders)
    assert contents(tmp_path) == before
