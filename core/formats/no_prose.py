"""A file that programs write or read, such as a lock file. It stays whole."""

from core.formats.builder import ProseBuilder
from core.formats.options import FormatOptions
from core.formats.prose import Prose


def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    prose.skipped(0, "this kind of file is for programs, so it stays: to read it, name a --format")
    return prose.build()
