"""Word, OpenDocument and RTF files. `core.documents` takes their text out and puts it back."""

from typing import TYPE_CHECKING

import numpy as np

from core.errors import HunaccentError
from core.formats.prose import Prose, offset_type
from core.formats.registry import FormatOptions
from core.results import Notice

if TYPE_CHECKING:
    from core.documents.document import Document


def prose_of(document: "Document") -> Prose:
    """Its source is the document's text, which `document.with_text` takes back."""
    notices = [Notice(line, message) for line, message in document.notices]
    offsets = np.arange(len(document.text), dtype=offset_type(len(document.text)))
    return Prose(document.text, document.text, document.protected, offsets, notices)


def find_prose(source: str, options: FormatOptions) -> Prose:
    raise HunaccentError(
        "a word processor's document is not plain text: restore it with `hunaccent restore -i`, "
        "or give its bytes to `restore_document`"
    )
