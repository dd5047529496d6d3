"""Every name and import path that a release has documented goes on working."""

import math
import pkgutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import core
from core import toolkit

# Add to these, and never take away.
DOCUMENTED = """
    core.HunaccentError core.ModelError core.Restorer core.entities core.restore
    core.restore_document core.strip core.careful.names.CarefulRecogniser core.cli.main
    core.documents.open_document core.entities.Recogniser.load core.formats.FormatOptions
    core.live.LiveDocument core.personal.PersonalWords core.stream.restore_stream
    core.text.protected.START core.text.protected.find_protected
    core.Alternative core.Decisions core.FormatOptions core.LiveDocument core.PersonalWords
    core.Word core.restore_many core.restore_stream
""".split()
OF_A_RESTORER = """
    restore restore_many restore_document analyse alternatives alternatives_of letter_alternatives
    explain restore_prefix for_writing quick for_size read word_offsets scan reach personal
    personal_words engine model alphabet
""".split()


def in_a_new_process(program):
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr == ""
    return result.stdout.split()


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_documented_name_can_be_imported(name):
    assert pkgutil.resolve_name(name) is not None


def test_importing_core_is_enough_for_its_packages_and_loads_no_numpy():
    program = "import core, sys\n"
    program += "print('numpy' in sys.modules, core.documents.open_document.__name__)"
    assert in_a_new_process(program) == ["False", "open_document"]


def test_a_star_gives_the_public_names_alone():
    names = {}
    exec("from core import *", names)
    assert sorted(names.keys() - {"__builtins__"}) == sorted(core.__all__)
    assert {f"core.{name}" for name in core.__all__} <= set(DOCUMENTED)
    assert not hasattr(core, "cache")


def test_a_restorer_shows_the_documented_members_and_its_two_steps():
    members = {name for name in dir(core.Restorer(personal_words=False)) if name[0] != "_"}
    assert members == {*OF_A_RESTORER, "guards", "decider"}


def test_each_name_of_the_toolkit_exists_and_is_used():
    stub = Path(toolkit.__file__).with_suffix(".pyi").read_text("utf-8")
    names = [line.split()[-1] for line in stub.splitlines() if line.startswith("from ")]
    assert all(getattr(toolkit, name) is not None for name in names)
    interfaces = Path(core.__file__).parents[1] / "hunaccent_tui"
    source = "".join(path.read_text("utf-8") for path in interfaces.rglob("*.py"))
    assert [name for name in names if name not in source] == []


def test_the_engine_can_be_named():
    assert core.restore("koszonom szepen", engine="trees") == "köszönöm szépen"
    with pytest.raises(core.HunaccentError, match="no engine 'best'"):
        core.restore("jo", engine="best")


def test_missing_values_pass_through():
    first, none, nan, last = core.restore_many(["jo reggelt", None, math.nan, "jo ejt"])
    assert (first, none, math.isnan(nan), last) == ("jó reggelt", None, True, "jó éjt")
    with pytest.raises(TypeError, match="not int"):
        core.restore_many(["jo", 5])


@pytest.mark.parametrize("dtype", ["object", "string", "category"])
def test_a_column_comes_back_as_a_column(dtype):
    def column(*texts):
        return pd.Series([*texts, None], index=[7, 3, 5], name="uzenet", dtype=dtype)

    restored = core.restore_many(column("jo reggelt", "koszonom"))
    pd.testing.assert_series_equal(restored, column("jó reggelt", "köszönöm"))
    with pytest.raises(TypeError, match="one column"):
        core.restore_many(restored.to_frame())
