"""The functions of `core` itself. Each engine is loaded once, with the user's personal words."""

from collections.abc import Iterable, Sequence
from functools import cache
from os import PathLike
from typing import Any, Unpack

from core.restorer import FormatChoice, Restorer

_restorer = cache(Restorer)


def restore(text: str, engine: str | None = None, **choice: Unpack[FormatChoice]) -> str:
    """The text with its accents. `name` is its file's name, which picks the format."""
    return _restorer(engine).restore(text, **choice)


def restore_many(texts: Iterable[Any], engine: str | None = None) -> Any:
    """As `restore` of each, but far quicker. A pandas column comes back as one."""
    return _restorer(engine).restore_many(texts)


def restore_document(
    data: bytes,
    format: str | None = None,
    name: str | PathLike[str] | None = None,
    columns: Sequence[str] = (),
    engine: str | None = None,
) -> bytes:
    """As `restore`, for the bytes of an Office, OpenDocument or RTF file."""
    return _restorer(engine).restore_document(data, format, name, columns)
