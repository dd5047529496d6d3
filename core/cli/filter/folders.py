"""Which of a folder's files a run takes."""

from core.files.encoding import UTF16_MARKS
from core.formats import OPENING, FormatOptions, choose_format, is_known_kind
from core.formats.code.languages import choose_lexer


def is_taken(path: str, format: str | None) -> bool:
    """Those of a known kind. A format that the user names picks its own files among them."""
    opening = _opening(path)
    if not is_known_kind(path, opening):
        return False
    if format is None:
        return True
    named, own = FormatOptions(format, path), FormatOptions(name=path)
    chosen = choose_format(named)
    if chosen is not choose_format(own, opening):
        return False
    return chosen.name != "code" or choose_lexer(opening, named) is choose_lexer(opening, own)


def _opening(path: str) -> str:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            start = file.read(OPENING)
    except OSError:  # If its name is of a known kind, this is told in its turn.
        return ""
    return start.decode("utf-16" if start.startswith(UTF16_MARKS) else "utf-8-sig", "replace")
