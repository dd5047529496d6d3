"""What IBus has told of the focused field: whether it is for prose, and how its program behaves."""

import re
from dataclasses import dataclass
from enum import Enum
from functools import cache

from hunaccent_tui.desktop.programs import is_code_editor, is_terminal

Version = tuple[int, ...]

# From ibustypes.h. "Free form" and "not told" are the same purpose, 0.
_FOR_WORDS, _FOR_SECRETS = (1, 7), (8, 9)  # letters and a name; a password and a PIN
_HINTS_OF_PROSE = 1 << 0 | 1 << 2 | 1 << 6  # spell checking, word completion, capitalised sentences
_HINT_PRIVATE, _HINT_HIDDEN_TEXT = 1 << 11, 1 << 12
_CAN_SHOW_PREEDIT, _CAN_GIVE_SURROUNDINGS, _IS_SYNCHRONOUS = 1 << 0, 1 << 5, 1 << 7

_FIRST_TO_NAME_CLIENTS = (1, 5, 27)  # Its GTK module also sets _IS_SYNCHRONOUS the wrong way round.
_NESTING_KEYS_IN_GTK_4 = ((1, 5, 27), (1, 5, 28))
_FIRST_TO_TELL_ON_WAYLAND = (1, 5, 34)
_BULLETS = "●•✱✺"  # GTK's, for hidden text
_BROWSERS = ("firefox", "chrom", "brave", "vivaldi", "edge", "opera", "librewolf", "epiphany")


class Off(Enum):
    """Why the input method leaves a field alone."""

    SECRET = "it is for a password, or hides its text"
    SWITCHED = "you switched it off there"
    NOT_PROSE = "it is for an address, a number or a date, or is a terminal"
    ADDRESS_BAR = "the key before it leads to the browser's address bar"
    HAS_TERMINALS = "the program is a terminal or has one inside, and does not say which field"
    OLD_WAYLAND = "before 1.5.34, IBus's Wayland client does not tell of password fields"
    UNNAMED = "the program is not named and may be a terminal, and nothing marks the field as prose"
    NOT_TOLD = "the program does not say what its fields are for"


@dataclass
class Field:
    """IBus sends capabilities, purpose and hints only when they differ from the last field's."""

    client: str | None = None  # IBus does not name the very first.
    capabilities: int = 0
    purpose: int = 0
    hints: int = 0
    ibus_version: Version = ()
    before_caret: str | None = None  # None until the program has told
    has_selection: bool = False
    switched: bool | None = None  # by the user's key
    is_address_bar: bool = False

    @property
    def why_off(self) -> Off | None:
        if self.purpose in _FOR_SECRETS or self.hints & _HINT_HIDDEN_TEXT or self._shows_bullets:
            return Off.SECRET
        if self.switched is not None:
            return None if self.switched else Off.SWITCHED
        if self.purpose not in (0, *_FOR_WORDS):
            return Off.NOT_PROSE
        if self.is_address_bar:
            return Off.ADDRESS_BAR
        if _has_terminals(self.client):
            return Off.HAS_TERMINALS
        is_told = self._is_gtk or self.purpose or self.hints & _HINTS_OF_PROSE
        if is_told and self.capabilities & _CAN_SHOW_PREEDIT:
            return None
        if self.client == "wayland" and self.ibus_version < _FIRST_TO_TELL_ON_WAYLAND:
            return Off.OLD_WAYLAND
        return Off.UNNAMED if self.client in (None, "gnome-shell", "wayland") else Off.NOT_TOLD

    @property
    def is_private(self) -> bool:
        """As in a browser's private window, where nothing is to be learnt."""
        return bool(self.hints & _HINT_PRIVATE)

    @property
    def may_hide_its_text(self) -> bool:
        """GTK 4 does not tell of an entry that shows bullets, so its first character has to."""
        return self._is("gtk4-im") and self.gives_surroundings and not self.before_caret

    @property
    def gives_surroundings(self) -> bool:
        return bool(self.capabilities & _CAN_GIVE_SURROUNDINGS)

    @property
    def line_before_caret(self) -> str | None:
        if self.before_caret is None or not self.gives_surroundings or self.is_libreoffice:
            return None
        return re.split("[\r\n]", self.before_caret)[-1]

    @property
    def is_in_a_browser(self) -> bool:
        return any(name in (self.client or "").lower() for name in _BROWSERS)

    @property
    def may_be_a_page(self) -> bool:
        """Electron gives no surroundings, and Wayland's desktops name no program."""
        is_unnamed = self._is("gnome-shell", "wayland")
        return self.is_in_a_browser or is_unnamed or not self.gives_surroundings

    @property
    def stands_for_a_window(self) -> bool:
        """Qt has one context for all its fields, and only resets it when the focus moves."""
        return self._is("QIBus")

    @property
    def blocks(self) -> bool:
        """The program stands still until a key is answered, and then handles it at once."""
        is_reversed = self.ibus_version == _FIRST_TO_NAME_CLIENTS and self.is_gtk_3
        return self._is("gtk4-im") or bool(self.capabilities & _IS_SYNCHRONOUS) != is_reversed

    @property
    def swaps_keys(self) -> bool:
        """In these versions, a key that is pressed while another awaits its answer overtakes it."""
        return self._is("gtk4-im") and self.ibus_version in _NESTING_KEYS_IN_GTK_4

    @property
    def hears_answers_first(self) -> bool:
        """Such a program would act on Enter before it has the text that we committed for it."""
        return self._is("xim") or self.client is None or (self.is_gtk_3 and self.blocks)

    @property
    def is_gtk_3(self) -> bool:
        return self._is("gtk3-im")

    @property
    def is_libreoffice(self) -> bool:
        return self.is_gtk_3 and "office" in (self.client or "")

    @property
    def _is_gtk(self) -> bool:
        """GTK passes on each field's purpose, and the program's name."""
        if self.client is None and self.ibus_version == _FIRST_TO_NAME_CLIENTS:
            return self.gives_surroundings and bool(self.capabilities & _IS_SYNCHRONOUS)
        return self._is("gtk3-im", "gtk4-im")

    @property
    def _shows_bullets(self) -> bool:
        return bool(self.before_caret) and set(self.before_caret or "") <= set(_BULLETS)

    def _is(self, *clients: str) -> bool:
        return (self.client or "").startswith(clients)


@cache
def _has_terminals(client: str | None) -> bool:
    """Those made with Electron do not say which field is the terminal."""
    program = (client or "").split(":")[1:]
    return is_terminal(program) or is_code_editor(program)
