import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "paper.py"
TEXT = "Az árvíztűrő tükörfúrógép egy kicsit koszos, de ugyanúgy működik.\n"


def test_every_table_is_built_from_a_tiny_corpus(tmp_path):
    pytest.importorskip("matplotlib")
    text, plot = tmp_path / "text.txt", tmp_path / "plot.svg"
    text.write_text(TEXT * 50, "utf-8")
    options = ["--train", text, "--dev", text, "--plot", plot, "--sizes", "40", "--largest", "50"]
    parts = ["windows", "groups", "classifiers", "words"]
    output = subprocess.check_output([sys.executable, "-X", "utf8", SCRIPT, *options, *parts])
    rows = [line.replace(" ", "") for line in output.decode().splitlines()]
    # One sentence over and over can be learnt by heart.
    assert "|4|100.00|" in rows
    assert "|thesetrees|100.00|100.00|" in rows
    assert any(row.startswith("|decisiontree|100.00|") for row in rows)
    assert any(row.startswith("|dictionary|") for row in rows)
    assert "<svg" in plot.read_text("utf-8")
