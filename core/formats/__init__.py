"""A format finds the prose of a source, and maps decisions back: engines see prose only.

A format is a module with `find_prose(source, options) -> Prose`, listed in `registry.py`.
"""

from core.answers.results import Notice
from core.formats.builder import ProseBuilder
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.registry import (
    FORMATS,
    OPENING,
    UNKNOWN,
    UNNAMED,
    Format,
    choose_format,
    is_known_kind,
)

__all__ = [
    "FORMATS",
    "OPENING",
    "UNKNOWN",
    "UNNAMED",
    "Format",
    "FormatOptions",
    "Notice",
    "Prose",
    "ProseBuilder",
    "choose_format",
    "is_known_kind",
]
