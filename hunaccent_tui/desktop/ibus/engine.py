"""What the input method does with each key, and with each piece of news from IBus."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.toolkit import (
    HUNGARIAN,
    KEPT_CONTEXT,
    Composition,
    Settings,
    is_letter,
    load_settings,
)
from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.ibus import keys
from hunaccent_tui.desktop.ibus.chooser import Chooser
from hunaccent_tui.desktop.ibus.field import Field, Off
from hunaccent_tui.desktop.ibus.keys import Key, OwnKeys
from hunaccent_tui.desktop.ibus.overtakers import Overtakers
from hunaccent_tui.desktop.ibus.program import Program
from hunaccent_tui.desktop.messages import _

if TYPE_CHECKING:
    from core.toolkit import Restorer

_TO_THE_ADDRESS_BAR = frozenset(map(Chord.parse, ("ctrl+l", "alt+d", "f6", "ctrl+t")))
# Seconds in which a change of the focus or the caret is put down to the last key.
_FOCUS_FOLLOWS, _CARET_FOLLOWS = 1.0, 0.4


class InputEngine:
    def __init__(
        self,
        signal: Callable[..., None],
        reader: keys.KeyReader,
        get_restorer: "Callable[[], Restorer | None]",
        field: Field,
    ) -> None:
        self.field, self.program = field, Program(signal, field)
        self.composition: Composition | None = None
        self.overtakers = Overtakers()
        self._reader, self._get_restorer = reader, get_restorer
        self._own_keys = OwnKeys.of(Settings())
        self.chooser = Chooser(self.program)
        self._on_trial = ""  # What a field that may hide its text has been given.
        self._let_through = ""
        self._address_bar_until = self._enter_resets_until = 0.0
        self._password_may_follow = False
        self._last_key = Key(0)

    def must_wait(self, key: Key) -> bool:
        """Whether the key would send text, while the program may still have a key to handle."""
        if key.is_idle or self.program.is_ready or self.field.why_off or self._may_be_secret:
            return False
        if key.chord in (self._own_keys.spellings, self._own_keys.earlier_word):
            return True
        text, composition = self._character(key), self.composition
        return (
            bool(composition.shown or composition.holds(text)) if composition else is_letter(text)
        )

    def would_close_a_doubt(self, key: Key) -> bool:
        text, composition = self._character(key), self.composition
        if key.is_idle or key.is_backspace or not (composition and composition.shown):
            return False
        if key.is_tab:  # The longer it is held up, the more keys are sent to the wrong field.
            return False
        return not composition.holds(text) and composition.would_close_a_doubt(text)

    def press(self, key: Key) -> bool:
        """Whether the key is dealt with. If not, the program gets it, after the text before it."""
        if key.is_idle:
            return False
        was_open = bool(self.program.open_text)
        if self.overtakers.is_keeping and (text := self._character(key)):
            self.overtakers.text += text
            return True
        self.hand_over()
        if self._may_be_secret:
            self.let_through(key)
            return False
        self._password_may_follow = False
        if key.is_enter:
            self._enter_resets_until = time.monotonic() + _FOCUS_FOLLOWS
        self.program.tell()
        is_taken, self._last_key = self._take(key), key
        self.show()
        if not is_taken and was_open and self.field.hears_answers_first:
            self.program.forward(key)
            return True
        if not is_taken:
            self.program.note_key(key)
        return is_taken

    def hand_over(self, tab_has_acted: bool = False) -> None:
        if tab_has_acted or not self.overtakers.is_keeping:
            self.program.commit(self.overtakers.end())

    def catch_up(self) -> None:
        """Restore what the last key typed. That key has had its answer by now."""
        if self.composition and self.composition.shown and self.composition.is_behind:
            self.composition.restore()
        self.show()

    def show(self) -> None:
        composition = self.composition
        if not (composition and composition.shown):
            self.program.show("")
        elif self.program.is_ready:
            self.program.show(composition.shown, composition.doubtful)

    def focus(self, client: str | None) -> None:
        field = self.field
        field.client, field.before_caret, field.switched = client, None, None
        field.is_address_bar = field.is_in_a_browser and time.monotonic() < self._address_bar_until
        self._password_may_follow = False
        self.program.note_focus()
        self.hand_over(tab_has_acted=client != "fake")  # IBus's own, between two fields
        self._own_keys = OwnKeys.of(load_settings())

    def let_through(self, key: Key) -> None:
        """The focus has moved while it waited, so it goes to the new field as it is."""
        if not key.is_idle:
            self._let_through = self._let_through + self._character(key) if key.is_character else ""
            self.program.note_key(key)

    def reset(self) -> None:
        """Qt also resets a field that Enter has sent, and Firefox as an editor sets its caret."""
        field, follows_a_key = self.field, self.program.quiet_seconds < _CARET_FOLLOWS
        if field.stands_for_a_window and not (follows_a_key and self._last_key.is_enter):
            field.switched = None
        is_for_enter = field.swaps_keys and time.monotonic() < self._enter_resets_until
        self._enter_resets_until = 0
        if is_for_enter or self.program.may_not_have_open_text:  # It is for an earlier key.
            self.program.show_again()
        elif self.program.open_text or not (follows_a_key and field.is_in_a_browser):
            self.leave()

    def note_surroundings(self, text: str, caret: int, anchor: int) -> None:
        start = min(caret, anchor)
        self.field.before_caret = text[max(0, start - KEPT_CONTEXT) : start]
        self.field.has_selection = caret != anchor
        self.hand_over(tab_has_acted=self.field.before_caret.endswith("\t"))

    def note_caret_move(self) -> None:
        """Unless we caused it, what the program has before the caret is no longer known."""
        if not self.program.open_text and self.program.quiet_seconds > _CARET_FOLLOWS:
            self.leave()

    def leave(self) -> None:
        """The program has committed what was shown, or thrown it away."""
        shown = self.program.abandon()
        composition, self.composition = self.composition, None
        self._on_trial = ""
        self.chooser.close()
        self._reader.reset()
        if composition:
            composition.learn(composition.committed + shown)

    def give_up(self) -> None:
        """Commit what is shown, without asking the restorer."""
        open_text = self.program.open_text
        self.program.recall_letter()
        self.program.commit(open_text)
        self.leave()

    @property
    def _may_be_secret(self) -> bool:
        """Right after a user name and Tab. Held up, such keys would be overtaken by later ones."""
        return self._password_may_follow and self.program.is_changing_focus

    def _take(self, key: Key) -> bool:
        own, chord = self._own_keys, key.chord
        if chord in (own.spellings, own.earlier_word) and not self.field.why_off:
            self._offer_spellings(go_back=chord == own.earlier_word)
            return True
        self.chooser.close()
        if chord == own.switch:
            self._switch()
            return True
        if chord in _TO_THE_ADDRESS_BAR and self.field.is_in_a_browser:
            self._address_bar_until = time.monotonic() + _FOCUS_FOLLOWS
        elif not key.is_character:
            self._address_bar_until = 0
        composed = None if key.state & keys.SHORTCUT else self._reader.composed(key.symbol)
        if composed == "":
            return True
        text = composed or self._character(key)
        is_on = not self.field.why_off and self._shows_its_text(text)
        if is_on and text:
            return self._type(text, is_composed=bool(composed))
        if is_on and self.composition and key.is_backspace:
            was_open = self.composition.delete()
            return was_open and bool(self.composition.shown or not self.program.recall_letter())
        may_log_in = key.is_tab and self.composition and self.composition.is_one_token
        self._finish()
        self._password_may_follow = bool(may_log_in)
        if may_log_in and self.field.swaps_keys:
            self.overtakers.begin()
        sent = text if self._on_trial and self.field.swaps_keys else composed
        self.program.commit(sent or "")
        return bool(sent)

    def _type(self, text: str, is_composed: bool) -> bool:
        may_have_new_style = not self.composition and not self._last_key.is_enter
        composition = self._compose()
        final = composition.type(text)
        if may_have_new_style and not (final or is_composed):
            return not self.program.begin_styled_word(text)
        passes = not (composition.shown or is_composed or self.field.swaps_keys)
        self.program.commit(final[: -len(text)] if passes else final)
        return not passes

    def _compose(self) -> Composition:
        """The run of typing, begun anew if the program has something else before the caret."""
        told = self.field.line_before_caret
        composition = self.composition
        if composition and not composition.shown and told is not None:
            has_caught_up = self.program.quiet_seconds > _CARET_FOLLOWS
            if has_caught_up and not composition.committed.endswith(told or "\n"):
                composition = None
        if composition is None:
            self._get_restorer()  # If it has failed, so should this key, before it is taken.
            is_recent = self.program.quiet_seconds < _FOCUS_FOLLOWS
            before_caret = self._let_through * is_recent if told is None else told
            self._let_through = ""
            composition = Composition(before_caret, self._get_restorer, not self.field.is_private)
        self.composition = composition
        return composition

    def _shows_its_text(self, text: str) -> bool:
        """Let the first character through, and take it back if it has appeared as itself."""
        if self.field.may_hide_its_text and not self.composition:
            self._on_trial += text
            return False
        tried, self._on_trial = self._on_trial, ""
        if tried.isalpha() and HUNGARIAN.forms_of(tried[0]) and self.program.take_back(tried):
            self.field.before_caret = (self.field.before_caret or "").removesuffix(tried)
            for letter in tried:
                self._compose().type(letter)
        elif tried and not (self.field.before_caret or "").endswith(tried):
            self.field.before_caret = tried  # The program has yet to show the rest.
        return True

    def _finish(self) -> None:
        if self.composition:
            self.program.commit(self.composition.finish())
        self.composition, self._let_through = None, ""
        self._reader.reset()

    def _switch(self) -> None:
        self._finish()
        field = self.field
        if field.why_off is Off.SECRET:
            self.program.tell(_("Accents stay off in a password field."))
            return
        field.switched = bool(field.why_off)
        on, off = _("Accents are on in this field."), _("Accents are off in this field.")
        self.program.tell(on if field.switched else off)

    def _offer_spellings(self, go_back: bool) -> None:
        if go_back or not self.chooser.is_open:
            self.chooser.open(self._compose(), go_back)
        if not go_back:
            self.chooser.choose(1)

    def _character(self, key: Key) -> str:
        return "" if key.state & keys.SHORTCUT else self._reader.character(key.symbol)
