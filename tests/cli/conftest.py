import pytest

from core.cli import main, restore
from tests.cli.running import Result


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)

    def run(*argv):
        status = main(argv)
        out, err = capsysbinary.readouterr()
        return Result(status, out, err.decode())

    return run


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(restore, "_BLOCK", 37)
    monkeypatch.setattr(restore, "_REPORT_BLOCK", 37)
