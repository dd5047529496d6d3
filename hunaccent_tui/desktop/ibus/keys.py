"""From key symbols to text. An input method gets the raw keys, so dead keys are its job."""

import ctypes
import os
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from typing import Any, NamedTuple, Self

from core.toolkit import HunaccentError, Settings, settings_path
from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import HotkeyError

BACKSPACE, TAB, ENTER = 0xFF08, 0xFF09, 0xFF0D
_BACK_TAB, _KEYPAD_ENTER, _F1 = 0xFE20, 0xFF8D, 0xFFBE
RELEASED = 1 << 30
# Control, Alt, Mod4, Super, Hyper and Meta. AltGr types letters, and is none of them.
SHORTCUT = 1 << 2 | 1 << 3 | 1 << 6 | 1 << 26 | 1 << 27 | 1 << 28

_COMPOSING, _COMPOSED = 1, 2
_MODIFIER_BITS = {"shift": 1 << 0, "ctrl": 1 << 2, "alt": 1 << 3, "super": 1 << 6 | 1 << 26}
_UNICODE_SYMBOLS = 0x1000000


class Key(NamedTuple):
    symbol: int
    code: int = 0
    state: int = 0

    @property
    def is_idle(self) -> bool:
        """A release; or Shift to Hyper, a level or group shift, Mode_switch or Num Lock."""
        symbol = self.symbol
        is_modifier = 0xFFE1 <= symbol <= 0xFFEE or 0xFE01 <= symbol <= 0xFE13
        return is_modifier or symbol in (0xFF7E, 0xFF7F) or bool(self.state & RELEASED)

    @property
    def is_character(self) -> bool:
        return not self.state & SHORTCUT and not 0xFE00 <= self.symbol <= 0xFFFF

    @property
    def is_backspace(self) -> bool:
        return self.symbol == BACKSPACE and not self.state & SHORTCUT

    @property
    def is_tab(self) -> bool:
        return self.symbol in (TAB, _BACK_TAB)

    @property
    def is_enter(self) -> bool:
        return self.symbol in (ENTER, _KEYPAD_ENTER)

    @property
    def chord(self) -> Chord:
        held = frozenset(name for name, bits in _MODIFIER_BITS.items() if self.state & bits)
        if self.symbol >= _F1:
            return Chord(held, f"f{self.symbol - _F1 + 1}")
        return Chord(held, chr(self.symbol).lower().replace(" ", "space"))


class OwnKeys(NamedTuple):
    spellings: Chord
    switch: Chord

    @classmethod
    def of(cls, settings: Settings) -> Self:
        try:
            own = cls(Chord.parse(settings.spellings_key), Chord.parse(settings.switch_key))
        except HotkeyError as error:
            raise HunaccentError(f"{settings_path()}: {error}") from None
        if own.switch in (own.spellings, own.earlier_word):
            raise HunaccentError(f"{settings_path()}: switch_key is taken by spellings_key")
        return own

    @property
    def earlier_word(self) -> Chord:
        return self.spellings._replace(modifiers=self.spellings.modifiers ^ {"shift"})


def key_for(character: str) -> Key:
    """Its code is that of the space bar: with none, GTK would look for one, and log the key."""
    number = ord(character)
    return Key(number if number < 0x100 else _UNICODE_SYMBOLS + number, code=57)


class KeyReader:
    """libxkbcommon, which every desktop has, with the user's own table of Compose sequences."""

    def __init__(self) -> None:
        xkb = self._xkb = ctypes.CDLL("libxkbcommon.so.0")
        signatures: tuple[tuple[Any, ...], ...] = (
            (xkb.xkb_context_new, c_void_p, c_int),
            (xkb.xkb_compose_table_new_from_locale, c_void_p, c_void_p, c_char_p, c_int),
            (xkb.xkb_compose_state_new, c_void_p, c_void_p, c_int),
            (xkb.xkb_compose_state_feed, c_int, c_void_p, c_uint32),
            (xkb.xkb_compose_state_get_status, c_int, c_void_p),
            (xkb.xkb_compose_state_get_utf8, c_int, c_void_p, c_char_p, c_size_t),
            (xkb.xkb_compose_state_reset, None, c_void_p),
        )
        for function, result, *arguments in signatures:
            function.restype, function.argtypes = result, arguments
        context = xkb.xkb_context_new(0)
        names = (os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG"))
        locales = [*(name for name in names if "_" in name), "en_US.UTF-8"]
        tables = (xkb.xkb_compose_table_new_from_locale(context, it.encode(), 0) for it in locales)
        table = next(filter(None, tables), None)
        self._state = table and xkb.xkb_compose_state_new(table, 0)

    def reset(self) -> None:
        if self._state:
            self._xkb.xkb_compose_state_reset(self._state)

    def composed(self, key: int) -> str | None:
        """None if the key is part of no sequence; else what it completes, which may be nothing."""
        if not self._state:
            return None
        self._xkb.xkb_compose_state_feed(self._state, key)
        status = self._xkb.xkb_compose_state_get_status(self._state)
        if status == _COMPOSED:
            text = ctypes.create_string_buffer(256)
            self._xkb.xkb_compose_state_get_utf8(self._state, text, len(text))
            return text.value.decode(errors="ignore")
        # A key that breaks a sequence off counts as itself.
        return "" if status == _COMPOSING else None

    def character(self, key: int) -> str:
        """What the key types by itself, if anything."""
        character = chr(self._xkb.xkb_keysym_to_utf32(key))
        return character if character.isprintable() else ""
