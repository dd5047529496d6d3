"""Text with no name to go by: a pipe, the clipboard, a blank page. The guards do all the work."""

from core.formats.options import FormatOptions
from core.formats.prose import Prose


def find_prose(source: str, options: FormatOptions) -> Prose:
    return Prose(source, source)
