"""What differs on machines that the tests may not be running on."""

import subprocess
import sys
import warnings

import numpy as np
import pytest

import core
from core.cli import main
from core.engines import loading as engine
from core.parts.networks import WholeLayer


def test_without_the_runtime_the_full_engine_stands_in(monkeypatch, capsys):
    monkeypatch.setattr(engine, "find_spec", lambda name: name != "onnxruntime")
    assert core.Restorer.for_writing().engine == "full"
    for command in ("restore", "entities"):
        assert main([command, "--engine", "careful", __file__]) == 2
        assert "needs onnxruntime" in capsys.readouterr().err


def test_flags_that_blas_raises_print_no_warning():
    # Here infinity times zero raises the flag that an M4 raises for no reason.
    layer = WholeLayer(np.zeros((16, 16)), np.ones((2, 16)))
    with warnings.catch_warnings(action="error"):
        assert layer(np.full((16, 16), np.inf)).shape == (16, 16)


@pytest.mark.skipif(bool(engine.careful_obstacle()), reason="needs the careful engine's runtime")
def test_the_runtime_loads_with_its_telemetry_off(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    program = (
        "import os, sys\n"
        "def watch(event, details):\n"
        "    if event == 'import' and details[0] == 'onnxruntime':\n"
        "        print(os.environ['ORT_DISABLE_TELEMETRY'])\n"
        "sys.addaudithook(watch)\n"
        "import core.careful.encoder"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"1"]
