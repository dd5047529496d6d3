"""Whether a Markdown file is a page of a site that makes its anchors without accents."""

import os
import re
from contextlib import suppress
from pathlib import Path

_MKDOCS_SETTINGS = ("mkdocs.yml", "mkdocs.yaml")
_PAGES_FOLDER = re.compile(r"""^docs_dir [ ]*+ : [ ]*+ ["']? ([^"'\#\n]++)""", re.X | re.M)
_SLUGS_KEEP_ACCENTS = re.compile(r"^[^#\n]*\bslugify *:\s*[^#\n]*(?:pymdownx|unicode)", re.M)


def strips_anchors(page: str | os.PathLike[str]) -> bool:
    """MkDocs does, unless it is given another `slugify`. GitHub, GitLab and pandoc do not."""
    path = Path(os.path.realpath(page))
    for folder in path.parents:
        for name in _MKDOCS_SETTINGS:
            with suppress(OSError):
                settings = (folder / name).read_text("utf-8-sig", "replace")
                pages = found[1].strip() if (found := _PAGES_FOLDER.search(settings)) else "docs"
                if path.is_relative_to(os.path.realpath(folder / pages)):
                    return not _SLUGS_KEEP_ACCENTS.search(settings)
    return False
