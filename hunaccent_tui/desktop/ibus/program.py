"""The program at the other end: what we send it, and when it is ready for more.

Text reaches a program at once, but a key that we pass on joins the end of its queue of events, and
nothing tells when it has been handled. So that no text overtakes a key, text waits a moment.
"""

import time
from collections.abc import Callable, Sequence

from core.toolkit import WORD, Span
from hunaccent_tui.desktop.ibus import keys, wire
from hunaccent_tui.desktop.ibus.field import Field
from hunaccent_tui.desktop.ibus.keys import Key

# Seconds. Other keys than characters may move the focus, and Tab usually does.
_AFTER_A_CHARACTER, _AFTER_A_COMMAND, _AFTER_TAB = 0.03, 0.1, 0.3
_FOR_A_FORWARDED_KEY = 0.02  # These come many at once.
# At a click, a change of focus or our death, the program or IBus commits what is shown.
_COMMIT_WHEN_LEFT = 1
_BACKSPACE = Key(keys.BACKSPACE, code=14)


class Program:
    def __init__(self, signal: Callable[..., None], field: Field) -> None:
        """`signal` takes a signal's name, signature and arguments."""
        self.open_text = ""
        self._signal, self._field = signal, field
        self._doubtful: Sequence[Span] = ()
        self._ready_at = self._changed_at = 0.0
        self._has_table = self._has_note = False

    @property
    def is_ready(self) -> bool:
        return time.monotonic() >= self._ready_at

    @property
    def quiet_seconds(self) -> float:
        """Since we last changed its text, or passed it a key."""
        return time.monotonic() - self._changed_at

    def show(self, text: str, doubtful: Sequence[Span] = ()) -> None:
        if (text, list(doubtful)) != (self.open_text, list(self._doubtful)):
            self.open_text, self._doubtful = text, doubtful
            arguments = (wire.open_text(text, doubtful), len(text), bool(text), _COMMIT_WHEN_LEFT)
            self._change("UpdatePreeditText", "vubu", *arguments)

    def commit(self, text: str) -> None:
        if not text:
            return
        self.show("")
        # AutoCorrect needs each space as a key, and takes the first key after open text for text.
        first_word = WORD.search(text) if self._field.is_libreoffice else None
        as_text = first_word.end() - 1 if first_word else len(text)
        if as_text:
            self._change("CommitText", "v", wire.text(text[:as_text]))
        for character in text[as_text:]:
            self.forward(keys.key_for(character))

    def take_back(self, text: str) -> bool:
        """Delete the committed text before the caret, if there is an exact way."""
        field, told = self._field, self._field.before_caret or ""
        if field.is_libreoffice:  # It leaves the last spaces out, and counts the open text in.
            is_there = told.rstrip().endswith((text + self.open_text).rstrip())
        else:
            is_there = told.endswith(text) if field.gives_surroundings else field.is_gtk_3
        if not is_there:
            return False
        if field.gives_surroundings and not field.is_libreoffice:
            self.show("")
            self._change("DeleteSurroundingText", "iu", -len(text), len(text))
            return True
        # Open text replaces a selected completion, which would swallow the first Backspace.
        self.show(self.open_text or " ")
        self.show("")
        for _ in text:
            self.forward(_BACKSPACE)
        return True

    def forward(self, key: Key) -> None:
        self._signal("ForwardKeyEvent", "uuu", *key)
        self.note_key(key)
        self._ready_at += _FOR_A_FORWARDED_KEY

    def note_key(self, key: Key) -> None:
        """The program is about to get it."""
        self._changed_at = time.monotonic()
        if key.is_tab:
            pause = _AFTER_TAB
        else:
            pause = _AFTER_A_CHARACTER if key.is_character else _AFTER_A_COMMAND
        if not self._field.blocks:
            self._ready_at = max(self._ready_at, self._changed_at + pause)

    def offer(self, candidates: Sequence[str] = (), chosen: int = 0) -> None:
        if candidates or self._has_table:
            self._has_table = bool(candidates)
            self._signal(
                "UpdateLookupTable", "vb", wire.lookup_table(candidates, chosen), self._has_table
            )

    def tell(self, note: str = "") -> None:
        """A line beside the caret."""
        if note or self._has_note:
            self._has_note = bool(note)
            self._signal("UpdateAuxiliaryText", "vb", wire.text(note), self._has_note)

    def _change(self, *signal: object) -> None:
        self._changed_at = time.monotonic()
        self._signal(*signal)
