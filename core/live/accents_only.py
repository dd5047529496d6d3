"""The text of an Office, OpenDocument or RTF file, of which only the accents may change."""

import re
import unicodedata
from itertools import accumulate
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.live.history import Change
from core.live.line import CHOSEN, KEPT, Fragment, Location
from core.live.spellings import FILLER, composed
from core.text.alphabet import ATTACHED, fold
from core.text.spans import clipped

if TYPE_CHECKING:
    from core.documents.document import Document
    from core.formats import Prose
    from core.restorer import Restorer

_LETTER_AND_MARKS = re.compile(f"([^{ATTACHED}])([{ATTACHED}]*)")


class AccentsOnly:
    """What is typed stays the document's text, so every letter keeps its way back to the file."""

    def __init__(self, document: "Document") -> None:
        self._document, self.text = document, document.text
        lines = Fragment.of(self.text, KEPT).lines()
        self._starts = [0, *accumulate(len(text + end) for text, _, end in lines)]

    def prose(self, restorer: "Restorer") -> "Prose":
        from core.formats.document import prose_of

        return restorer.guards.guard(prose_of(self._document))

    def is_locked(self, start: Location, length: int) -> bool:
        """Whether the document keeps any of a stretch. The column may reach past its line."""
        offset = self._starts[start[0]] + start[1]
        return bool(clipped(self._document.protected, offset, offset + length))

    def check(self, change: Change) -> None:
        """Raise unless the file can take the change."""
        start, old, new = change
        if old.text != new.text:
            raise HunaccentError("Only accents can change in a document.")
        if self._chooses_locked(start, new):
            raise HunaccentError("This stays: it is a field or code, or something depends on it.")

    def fitted(self, stored: Fragment) -> Fragment | None:
        """A stored text's choices on this one, which a save may have given other accents.

        None if it is another text.
        """
        if len(stored.text) != len(self.text) or fold(stored.text) != fold(self.text):
            return None
        return None if self._chooses_locked((0, 0), stored) else Fragment(self.text, stored.marks)

    def with_text(self, shown: str) -> bytes:
        """The file with the accents that are shown."""
        if FILLER in shown:
            pairs = zip(shown, self.text, strict=True)
            shown = "".join(new for new, old in pairs if new != FILLER or old == FILLER)
        return self._document.with_text(shown)

    def _chooses_locked(self, start: Location, new: Fragment) -> bool:
        runs = re.finditer(f"{CHOSEN}+", new.marks)
        return any(self.is_locked((start[0], start[1] + run.start()), len(run[0])) for run in runs)


def as_long_as(typed: str, spelling: str) -> str:
    """A spelling of the typed letters, in which a filler stands for each combining accent.

    >>> as_long_as("ke\\u0301r\\xadek", "kerék") == f"ke{FILLER}r\\xadék"
    True
    """
    letters = zip(_LETTER_AND_MARKS.findall(typed), composed(spelling), strict=False)
    return "".join(
        old + marks
        if composed(old + marks) == new
        else new + "".join(FILLER if unicodedata.combining(mark) else mark for mark in marks)
        for (old, marks), new in letters
    )
