"""Office, OpenDocument and RTF files: their text taken out, and its changed letters put back.

A document is bytes, and an accent may take several of them. So each is first turned into a plain
text, a paragraph a line, which the rest of the program treats like any other.
"""

from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.documents.kinds import DOCUMENT_ENDINGS, READERS, document_kind, refuse_by_name

if TYPE_CHECKING:
    from core.documents.document import Document

__all__ = ["DOCUMENT_ENDINGS", "document_kind", "open_document", "refuse_by_name"]


def open_document(
    data: bytes, format: str | None = None, name: str | PathLike[str] | None = None
) -> "Document":
    r"""The document in these bytes. Its kind is `format`, or else told by them or by `name`.

    >>> document = open_document(rb"{\rtf1 {\b j}o reggelt\par}")
    >>> document.text
    'jo reggelt\n'
    >>> print(document.with_text("jó reggelt\n").decode())
    {\rtf1 {\b j}\u243\'6f reggelt\par}
    """
    kind = document_kind(data, format, name)
    if kind is None:
        raise HunaccentError("not an Office, OpenDocument or RTF document")
    return import_module(f"{__name__}.{READERS[kind]}").read(data)
