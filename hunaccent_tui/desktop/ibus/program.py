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
_AFTER_A_NEW_STYLE = 0.15  # After such a word, Quill sets the caret by a timer, which keys outrun.
_ON_ITS_WAY, _LETTERS_ON_THEIR_WAY = 0.25, 3
# At a click, a change of focus or our death, the program or IBus commits what is shown.
_COMMIT_WHEN_LEFT = 1
_BACKSPACE = Key(keys.BACKSPACE, code=14)


class Program:
    def __init__(self, signal: Callable[..., None], field: Field) -> None:
        """`signal` takes a signal's name, signature and arguments."""
        self.open_text = ""
        self._signal, self._field = signal, field
        self._doubtful: Sequence[Span] = ()
        self._lent = ""
        self._ready_at = self._takes_keys_at = 0.0
        self._changed_at = self._opened_at = self._tabbed_at = 0.0
        self._has_table = self._has_note = self._has_new_style = False

    @property
    def is_ready(self) -> bool:
        return self._field.blocks or time.monotonic() >= self._ready_at

    @property
    def is_changing_focus(self) -> bool:
        return time.monotonic() < self._tabbed_at + _AFTER_TAB and not self._field.blocks

    @property
    def takes_keys(self) -> bool:
        return time.monotonic() >= self._takes_keys_at

    @property
    def quiet_seconds(self) -> float:
        """Since we last changed its text, or passed it a key."""
        return time.monotonic() - self._changed_at

    @property
    def may_not_have_open_text(self) -> bool:
        """It has only just begun, so what the program says now may have been sent before it."""
        is_new = time.monotonic() - self._opened_at < _ON_ITS_WAY
        return (
            is_new and 0 < len(self.open_text) <= _LETTERS_ON_THEIR_WAY and not self._field.blocks
        )

    def show_again(self) -> None:
        text = self.open_text
        arguments = (wire.open_text(text, self._doubtful), len(text), bool(text), _COMMIT_WHEN_LEFT)
        self._change("UpdatePreeditText", "vubu", *arguments)

    def show(self, text: str, doubtful: Sequence[Span] = ()) -> None:
        if lent := len(self._lent):
            text = text[lent:]
            doubtful = [(max(low - lent, 0), high - lent) for low, high in doubtful]
        if (text, list(doubtful)) != (self.open_text, list(self._doubtful)):
            if not self.open_text:
                self._opened_at = time.monotonic()
            self.open_text, self._doubtful = text, doubtful
            self.show_again()

    def begin_styled_word(self, letter: str) -> bool:
        """A shortcut or a button may have set a style for it. True if the letter is to go as a key.

        Open text would drop that style in Writer, so we lend it the first letter.
        """
        self._has_new_style = self._field.may_be_a_page and not self._field.blocks
        self._lent = letter if self._field.is_libreoffice else ""
        return bool(self._lent)

    def recall_letter(self) -> bool:
        """Says whether the program has a lent letter, which it is now to delete."""
        lent, self._lent = self._lent, ""
        return bool(lent)

    def commit(self, text: str) -> None:
        if not text:
            return
        as_keys = ""
        if not text.startswith(self._lent):
            self.show("")
            self._change("DeleteSurroundingText", "iu", -1, 1)
            text, as_keys = "", text
        text, self._lent = text.removeprefix(self._lent), ""
        # AutoCorrect needs each space as a key, and takes the first key after open text for text.
        if self._field.is_libreoffice and (word := WORD.search(text)):
            text, as_keys = text[: word.end() - 1], text[word.end() - 1 :]
        if text:
            self._change("CommitText", "v", wire.text(text))
        if self._has_new_style:
            self._has_new_style, self._takes_keys_at = False, time.monotonic() + _AFTER_A_NEW_STYLE
        self.show("")  # Done first, it would cancel the style that Quill holds ready for the word.
        for character in as_keys:
            self.forward(keys.key_for(character))

    def abandon(self) -> str:
        """Gives what was open, which the program has committed by itself."""
        shown, self.open_text, self._lent = self._lent + self.open_text, "", ""
        return shown

    def take_back(self, text: str) -> bool:
        """Delete the committed text before the caret, if there is an exact way."""
        field, told = self._field, self._field.before_caret or ""
        if field.is_libreoffice:  # It leaves the last spaces out, and counts the open text in.
            is_there = told.rstrip().endswith((text + self.open_text).rstrip())
        else:
            is_there = told.endswith(text) if field.gives_surroundings else field.is_gtk_3
        if not is_there or (field.gives_surroundings and field.has_selection):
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
            pause, self._tabbed_at = _AFTER_TAB, self._changed_at
        else:
            is_quick = key.is_character and not self._field.is_libreoffice
            pause = _AFTER_A_CHARACTER if is_quick else _AFTER_A_COMMAND
        self._ready_at = max(self._ready_at, max(self._changed_at, self._takes_keys_at) + pause)

    def note_focus(self) -> None:
        """Chromium drops the focus and takes it again, often twice, as a page changes."""
        self._ready_at = max(self._ready_at, time.monotonic() + _AFTER_A_COMMAND)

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
