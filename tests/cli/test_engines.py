"""Which engine reads what."""

from pathlib import Path

import pytest

from core import stream
from core.cli import restore


@pytest.fixture
def engines(run, monkeypatch):
    """Restores a letter and a note, and gives the engine of each, and standard error."""
    Path("level.rtf").write_text(r"{\rtf1 Koszonom a levelet.\par}")
    Path("jegyzet.txt").write_text("Holnap reggel megyek.")
    used, decide_all = {}, stream.decide_all

    def watched(restorer, stretches):
        used.update({stretch.text[:4]: restorer.engine for stretch in stretches})
        return decide_all(restorer, stretches)

    def engines(*options):
        result = run("restore", "--diff", *options, "level.rtf", "jegyzet.txt")
        assert "+Köszönöm a" in result.out.decode()
        return used["Kosz"], used["Holn"], result.err

    monkeypatch.setattr(stream, "decide_all", watched)
    return engines


def test_a_document_is_read_carefully_and_text_quickly(engines):
    assert engines() == ("careful", "full", "")


@pytest.mark.parametrize("name", ["trees", "full", "careful"])
def test_a_named_engine_reads_both(engines, monkeypatch, name):
    monkeypatch.setattr(restore, "LONGEST_CAREFUL_DOCUMENT", 10)
    assert engines("--engine", name) == (name, name, "")


def test_a_long_document_is_read_quickly_and_says_so(engines, monkeypatch):
    monkeypatch.setattr(restore, "LONGEST_CAREFUL_DOCUMENT", 10)
    document, _, notice = engines()
    assert document == "full" and notice.startswith("hunaccent: level.rtf: long, so the full")


def test_a_terminal_is_told_of_a_wait(engines, monkeypatch):
    monkeypatch.setattr(restore, "LONGEST_CAREFUL_TEXT", 10)
    assert engines() == ("careful", "full", "")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "level.rtf: reading it with care takes a while" in engines()[2]


def test_full_stands_in_where_the_runtime_is_missing(engines, monkeypatch):
    monkeypatch.setattr("core.engines.loading.careful_obstacle", lambda: "no runtime")
    assert engines() == ("full", "full", "")
