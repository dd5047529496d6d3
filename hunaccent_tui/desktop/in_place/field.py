"""The focused control's text, as a system's accessibility interface tells it."""

import re
from abc import ABC, abstractmethod

from core.toolkit import Span
from hunaccent_tui.desktop.errors import StoppedError

EMBEDDED_OBJECT = "\ufffc"  # Stands for a picture, or in a web page for any element.
_PARAGRAPH_END = re.compile("[\r\n\u2029]")


class Field(ABC):
    """Offsets count as the program does: see `in_utf16_units`."""

    text: str
    selection: Span
    can_edit = False

    @property
    def has_selection(self) -> bool:
        """One that cannot be edited is told of only if it starts where a paragraph does."""
        return self.selection[0] < self.selection[1]

    def paragraph(self) -> Span:
        """The one that holds the caret."""
        caret = self.selection[0]
        before = _PARAGRAPH_END.split(self.text[:caret])[-1]
        after = _PARAGRAPH_END.split(self.text[caret:], maxsplit=1)[0]
        return caret - len(before), caret + len(after)

    @abstractmethod
    def select(self, start: int, end: int) -> None: ...

    def rewrite(self, start: int, new: str) -> None:
        """Change the letters that differ, in `text` too, as far as their formatting allows."""
        raise StoppedError

    def differences(self, start: int, new: str) -> list[int]:
        return [at for at, letter in enumerate(new, start) if letter != self.text[at]]


def in_utf16_units(text: str) -> str:
    """Most systems count an emoji as two characters. Firefox pads it with this invisible one."""
    return re.sub("[\U00010000-\U0010ffff]", "\\g<0>\ufeff", text)


def without_padding(text: str) -> str:
    return re.sub("(?<=[\U00010000-\U0010ffff])\ufeff", "", text)
