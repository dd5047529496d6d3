""".env files hold passwords, hosts and names that must match elsewhere, so nothing changes."""

from core.formats.builder import ProseBuilder
from core.formats.options import FormatOptions
from core.formats.prose import Prose


def find_prose(source: str, options: FormatOptions) -> Prose:
    return ProseBuilder(source).build()
