"""What the input method does with each key, and with each piece of news from IBus."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hunaccent_tui.desktop.ibus import keys, wire
from hunaccent_tui.desktop.ibus.composition import Composition
from hunaccent_tui.desktop.ibus.purpose import FieldPurpose

if TYPE_CHECKING:
    from core.toolkit import Restorer

# At a click, a change of focus or our death, the program or IBus commits what is shown.
_COMMIT_WHEN_LEFT = 1
_CONTEXT = 300  # characters before the caret


class InputEngine:
    def __init__(
        self,
        signal: Callable[..., None],
        reader: keys.KeyReader,
        get_restorer: "Callable[[], Restorer | None]",
    ) -> None:
        """`signal` takes a signal's name, signature and arguments."""
        self.field = FieldPurpose()
        self.composition: Composition | None = None
        self._signal, self._reader, self._get_restorer = signal, reader, get_restorer
        self._before_caret = ""
        self._preedit: tuple[str, Any] = ("", [])
        self._has_table = False

    def press(self, key: int, code: int, state: int) -> bool:
        """Whether the key is dealt with. If not, the program gets it, after what was shown."""
        was_open = bool(self._preedit[0])
        if self._take(key, state):
            return True
        if was_open and not self.composition and self.field.may_hear_answers_first:
            self._signal("ForwardKeyEvent", "uuu", key, code, state)
            return True
        return False

    def _take(self, key: int, state: int) -> bool:
        if state & keys.RELEASED or keys.is_modifier(key):
            return False
        if state & keys.SHORTCUT:
            return self.commit()
        composed = self._reader.composed(key)
        text = self._reader.character(key) if composed is None else composed
        if composed == "":
            return True
        if not self.field.is_for_prose or (not self.composition and not text.strip()):
            self.commit()
            if composed:
                self._send_text(composed)
            return bool(composed)
        if self.composition is None:
            self._get_restorer()  # If it has failed, so should this key, before it is taken.
            self.composition = Composition(self._before_caret, self._get_restorer, self.field)
        if not self._edit(self.composition, key, text):
            return self.commit()
        self.show()
        return True

    def catch_up(self) -> None:
        """Restore what the last key typed. That key has had its answer by now."""
        if self.composition and self.composition.is_behind:
            self.composition.restore()
            self.pass_on()

    def pass_on(self) -> None:
        """Commit the words that are settled, and show the rest."""
        if self.composition:
            self._send_text(self.composition.close_old_words())
        self.show()

    def choose(self, step: int = 0, index: int | None = None) -> None:
        """A click or a scroll in the candidate window."""
        if self.composition and self.composition.candidates:
            self.composition.cycle(step, index)
            self.show()

    def commit(self) -> bool:
        """Hand the program exactly what is shown. Returns False, for a key that is not ours."""
        shown = self._preedit[0]
        composition, self.composition = self.composition, None
        if composition:
            self.show()
            self._send_text(shown)
            composition.close()
        self._before_caret = ""
        self._reader.reset()
        return False

    def leave(self) -> None:
        """The program has committed what was shown, or thrown it away."""
        self._preedit = ("", [])
        self.commit()

    def note_surroundings(self, text: str, caret: int) -> None:
        if self.field.is_for_prose:
            self._before_caret = text[max(0, caret - _CONTEXT) : caret].rpartition("\n")[2]

    def show(self) -> None:
        composition = self.composition
        preedit = (composition.shown, composition.doubtful) if composition else ("", [])
        if preedit != self._preedit:
            self._preedit = text, doubtful = preedit
            arguments = (wire.open_text(text, doubtful), len(text), bool(text), _COMMIT_WHEN_LEFT)
            self._signal("UpdatePreeditText", "vubu", *arguments)
        candidates = composition.candidates if composition else []
        if candidates or self._has_table:
            table = wire.lookup_table(candidates, composition.chosen if composition else 0)
            self._has_table = bool(candidates)
            self._signal("UpdateLookupTable", "vb", table, self._has_table)

    def _edit(self, composition: Composition, key: int, text: str) -> bool:
        if text:
            composition.type(text)
            return True
        if key == keys.BACKSPACE:
            return composition.delete()
        if key in (keys.TAB, keys.BACK_TAB):
            return composition.cycle(1 if key == keys.TAB else -1)
        return key == keys.ESCAPE and composition.take_as_typed()

    def _send_text(self, text: str) -> None:
        if text:
            self._signal("CommitText", "v", wire.text(text))
