"""How to read what an editor has opened: by the file's name, or else by the editor's language."""

from contextlib import suppress
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.formats import UNKNOWN, UNNAMED, FormatOptions, choose_format
from core.formats.registry import NO_PROSE
from core.live.hosted.surroundings import Hungarian, how_hungarian

if TYPE_CHECKING:
    from core.formats.guards import Guards

# The editors' names for languages, where they are not ours or Pygments'.
_FORMATS = {
    "": "text",
    "plaintext": "text",
    "git-commit": "git",
    "gitcommit": "git",
    "scminput": "git",
    "shellscript": "bash",
    "javascriptreact": "jsx",
    "typescriptreact": "tsx",
    "restructuredtext": "rst",
    "dockercompose": "yaml",
}


def options_for(
    guards: "Guards", path: str | None, language: str, text: str
) -> FormatOptions | None:
    """None for a text that is to be left alone."""
    with suppress(HunaccentError):  # The name is a binary file's, or the language is unknown.
        by_name = FormatOptions(name=path)
        if path and (format := choose_format(by_name, text)) is not UNKNOWN:
            return None if format is NO_PROSE else by_name
        by_language = FormatOptions(_FORMATS.get(language, language), path)
        if choose_format(by_language) is not UNNAMED:
            return by_language
        # Editors call any file plain text that they do not know.
        if not path or how_hungarian(guards, text) is Hungarian.MOST:
            return by_name
    return None
