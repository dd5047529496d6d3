"""Office, OpenDocument and RTF files. `core.documents` takes their text out and puts it back."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np

from core.answers.results import Notice
from core.basics.errors import HunaccentError
from core.formats.options import FormatOptions
from core.formats.prose import NOWHERE, Prose, offset_type
from core.text.spans import merged

if TYPE_CHECKING:
    from core.documents.document import Document


def prose_of(document: "Document", columns: Sequence[str] = ()) -> Prose:
    """Its source is the document's text, which `document.with_text` takes back."""
    text = document.text
    notices = [Notice(line, message) for line, message in document.notices]
    offsets = np.arange(len(text), dtype=offset_type(len(text)))
    prose = Prose(text, text, document.protected, offsets, notices, mirrors=document.mirrors)
    if not document.tables:
        return prose
    from core.formats.document_tables import TableReading  # Like a format, it loads when needed.

    tables = TableReading(document, columns)
    line, counted = 1, 0
    for offset, message in sorted(tables.skipped):
        line, counted = line + text.count("\n", counted, offset), offset
        notices.append(Notice(line, message))
    protected = merged([*document.protected, *tables.left])
    prose = replace(prose, protected=protected, notices=sorted(notices))
    return _introduced(prose, tables.introductions) if tables.introductions else prose


def _introduced(prose: Prose, introductions: dict[int, str]) -> Prose:
    """The prose with these words put in at their offsets, to be read but never written."""
    assert prose.offsets is not None
    places = sorted(introductions)
    words = [introductions[place] for place in places]
    added = [0, *accumulate(map(len, words))]  # [place]: how much is put in before it
    stretches = (prose.text[start:end] for start, end in pairwise([0, *places, len(prose.text)]))
    text = "".join(stretch + word for stretch, word in zip(stretches, [*words, ""], strict=True))
    protected = [(place + added[at], place + added[at + 1]) for at, place in enumerate(places)]
    protected += (
        (start + added[bisect_right(places, start)], end + added[bisect_left(places, end)])
        for start, end in prose.protected
    )
    offsets = np.insert(prose.offsets, np.repeat(places, np.diff(added)), NOWHERE)
    return replace(prose, text=text, protected=merged(protected), offsets=offsets)


def find_prose(source: str, options: FormatOptions) -> Prose:
    raise HunaccentError(
        "an office document is not plain text: restore it with `hunaccent restore -i`, "
        "or give its bytes to `restore_document`"
    )
