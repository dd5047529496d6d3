"""The page's own files, beside the runtime."""

import shutil
from pathlib import Path

from hunaccent_tui.browser.building.runtime import SOURCES


def build_page(folder: Path) -> None:
    ignored = shutil.ignore_patterns("*.py", "__pycache__")
    shutil.copytree(SOURCES / "page", folder, ignore=ignored, dirs_exist_ok=True)
