"""Key combinations, and the file that remembers the installed one."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import platformdirs

from core.files import read_text
from hunaccent_tui.desktop.errors import HotkeyError

_MODIFIERS = ("ctrl", "alt", "shift", "super")
_SYNONYMS = {
    "control": "ctrl",
    "primary": "ctrl",
    "option": "alt",
    "mod1": "alt",
    "cmd": "super",
    "command": "super",
    "meta": "super",
    "mod4": "super",
    "win": "super",
}
_FUNCTION_KEY = re.compile(r"f([1-9]|1[0-9]|20)")
_TYPING_KEY = re.compile(r"[a-z0-9]|space")

Spelling = TypeVar("Spelling")


class Chord(NamedTuple):
    modifiers: frozenset[str]
    key: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a chord such as `ctrl+super+h`."""
        *names, key = (part.strip() for part in text.lower().split("+"))
        chord = cls(frozenset(_SYNONYMS.get(name, name) for name in names), key)
        if unknown := sorted(chord.modifiers.difference(_MODIFIERS)):
            problem = f"{unknown[0]!r} is none of {', '.join(_MODIFIERS)}"
        elif chord.function_number:
            return chord
        elif not _TYPING_KEY.fullmatch(key):
            problem = "end it with one of a-z, 0-9, space or f1-f20, as in ctrl+super+h"
        elif chord.modifiers <= {"shift"}:
            problem = "without ctrl, alt or super it would take a key that you type with"
        else:
            return chord
        raise HotkeyError(f"{text.strip()!r} is no usable chord: {problem}")

    def __str__(self) -> str:
        names = self.spell_modifiers({name: name for name in _MODIFIERS})
        return "+".join(part.capitalize() for part in [*names, self.key])

    @property
    def function_number(self) -> int | None:
        match = _FUNCTION_KEY.fullmatch(self.key)
        return int(match[1]) if match else None

    @property
    def keysym(self) -> str:
        """The key's name on X11 and Wayland."""
        return self.key.upper() if self.function_number else self.key

    def spell_modifiers(self, spellings: Mapping[str, Spelling]) -> list[Spelling]:
        """The modifiers as some system names or numbers them."""
        return [spellings[name] for name in _MODIFIERS if name in self.modifiers]


# Never Ctrl+Alt+letter: that is AltGr on Hungarian Windows layouts.
DEFAULT_CHORD = Chord.parse("ctrl+super+h")


def chord_file() -> Path:
    return platformdirs.user_config_path("hunaccent", appauthor=False) / "hotkey.txt"


def saved_chord() -> Chord:
    """The chord that `install` was given, or the default."""
    path = chord_file()
    if not path.exists():
        return DEFAULT_CHORD
    text, _ = read_text(path)
    try:
        return Chord.parse(text)
    except HotkeyError as error:
        raise HotkeyError(f"{path}: {error}") from error
