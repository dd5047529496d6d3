"""A file whose name and opening do not tell its kind."""

from core.formats.options import FormatOptions
from core.formats.prose import Prose


def find_prose(source: str, options: FormatOptions) -> Prose:
    return Prose(source, source)
