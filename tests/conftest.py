import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from core.programs.translation import language
from tests import user_folders

# Only Linux can give these a private desktop, and only there are their libraries installed.
collect_ignore = [] if sys.platform == "linux" else ["browser", "desktop"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Imports, and fixtures that outlive a test, get a home of their own too."""
    home = tempfile.TemporaryDirectory(prefix="hunaccent-tests-", ignore_cleanup_errors=True)
    monkeypatch = pytest.MonkeyPatch()
    config.add_cleanup(home.cleanup)
    config.add_cleanup(monkeypatch.undo)
    user_folders.redirect(monkeypatch, Path(home.name))


@pytest.fixture(autouse=True)
def private_user_folders(tmp_path_factory, monkeypatch):
    """Keep every test away from the real personal words, learnt choices, settings and drafts."""
    user_folders.redirect(monkeypatch, tmp_path_factory.mktemp("user"))


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """A test that wants Hungarian sets LANGUAGE again before the first message."""
    monkeypatch.setenv("LANGUAGE", "en")
    language.cache_clear()
