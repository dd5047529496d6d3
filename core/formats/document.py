"""Office, OpenDocument and RTF files. `core.documents` takes their text out and puts it back."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from core.errors import HunaccentError
from core.formats.options import FormatOptions
from core.formats.prose import Prose, offset_type
from core.results import Notice
from core.text.spans import merged

if TYPE_CHECKING:
    from core.documents.document import Document


def prose_of(document: "Document", columns: Sequence[str] = ()) -> Prose:
    """Its source is the document's text, which `document.with_text` takes back."""
    notices = [Notice(line, message) for line, message in document.notices]
    protected = document.protected
    if document.tables:
        from core.formats.document_tables import left_in_tables

        left, more_notices = left_in_tables(document, columns)
        protected, notices = merged([*protected, *left]), sorted(notices + more_notices)
    text = document.text
    offsets = np.arange(len(text), dtype=offset_type(len(text)))
    return Prose(text, text, protected, offsets, notices, mirrors=document.mirrors)


def find_prose(source: str, options: FormatOptions) -> Prose:
    raise HunaccentError(
        "an office document is not plain text: restore it with `hunaccent restore -i`, "
        "or give its bytes to `restore_document`"
    )
