"""Hunaccent gives Hungarian text its accents back.

Names load on first use, so that importing the package costs nothing.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Unpack

if TYPE_CHECKING:
    from collections.abc import Sequence
    from os import PathLike

    from core.errors import HunaccentError as HunaccentError
    from core.errors import ModelError as ModelError
    from core.restorer import FormatChoice
    from core.restorer import Restorer as Restorer

__version__ = "0.2.1"

_HOMES = {"HunaccentError": "core.errors", "ModelError": "core.errors", "Restorer": "core.restorer"}


def restore(text: str, **choice: "Unpack[FormatChoice]") -> str:
    """The text with its accents, from the default engine and the user's personal words.

    `name` is its file's name, which picks the format; `format` overrides that.
    """
    return _default_restorer().restore(text, **choice)


def restore_document(
    data: bytes,
    format: str | None = None,
    name: "str | PathLike[str] | None" = None,
    columns: "Sequence[str]" = (),
) -> bytes:
    """As `restore`, for the bytes of an Office, OpenDocument or RTF file."""
    return _default_restorer().restore_document(data, format, name, columns)


def strip(text: str) -> str:
    """The text without its Hungarian accents."""
    from core.text.alphabet import HUNGARIAN

    return HUNGARIAN.strip(text)


@cache
def _default_restorer() -> "Restorer":
    from core.restorer import Restorer

    return Restorer()


def __getattr__(name: str) -> Any:
    if name == "entities":
        return import_module("core.entities")
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module 'core' has no attribute {name!r}")
