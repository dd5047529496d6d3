"""How to read what an editor has opened: by the file's name, or else by the editor's language."""

from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.formats import UNKNOWN, UNNAMED, Format, FormatOptions, choose_format
from core.formats.registry import NO_PROSE
from core.live.hosted.surroundings import Hungarian, how_hungarian

if TYPE_CHECKING:
    from core.formats.guards import Guards

# The editors' names for languages, where they are not ours or Pygments'.
_FORMATS = {
    "": "text",
    "plaintext": "text",
    "mail": "text",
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
    by_name = FormatOptions(name=path)
    by_language = FormatOptions(_FORMATS.get(language, language), path)
    named, spoken = _format(by_name, text) if path else UNNAMED, _format(by_language, text)
    if named is None or named is NO_PROSE:
        return None
    if named not in (UNNAMED, UNKNOWN) or named is spoken:
        return by_name
    if spoken not in (None, UNNAMED):
        return by_language
    # Editors call any file plain text that they do not know, and know languages that we do not.
    return by_name if how_hungarian(guards, text) is Hungarian.MOST else None


def _format(options: FormatOptions, text: str) -> Format | None:
    """None if the name is a binary file's, or the language is unknown."""
    try:
        return choose_format(options, text)
    except HunaccentError:
        return None
