import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.files.settings import config_path, settings_path
from tests import user_folders


@pytest.fixture(scope="module")
def place_before_any_test():
    return settings_path()


def test_fixtures_that_outlive_a_test_are_kept_away_too(place_before_any_test):
    assert any(
        folder.name.startswith("hunaccent-tests-") for folder in place_before_any_test.parents
    )


def test_a_program_that_a_test_starts_writes_into_the_test_s_own_home(tmp_path_factory):
    subprocess.run([sys.executable, "-m", "core", "words", "add", "Szűcs"], check=True)
    assert "Szűcs" in config_path("words.txt").read_text("utf-8")
    assert config_path("words.txt").is_relative_to(Path.home())
    assert Path.home().is_relative_to(tmp_path_factory.getbasetemp())


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX paths")
def test_the_folders_of_macos_are_covered_with_and_without_xdg(monkeypatch):
    from platformdirs.macos import MacOS

    monkeypatch.setattr("platformdirs.PlatformDirs", MacOS)
    assert all(folder.is_relative_to(Path.home()) for folder in user_folders.folders())
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    assert all(folder.is_relative_to(Path.home()) for folder in user_folders.folders())


def test_the_run_stops_if_a_folder_cannot_be_redirected(monkeypatch, tmp_path):
    monkeypatch.setattr(user_folders, "folders", lambda: [tmp_path / "real"])
    with pytest.raises(pytest.exit.Exception, match="your own"):
        user_folders.redirect(monkeypatch, tmp_path / "private")
