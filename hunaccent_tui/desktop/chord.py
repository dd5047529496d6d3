"""Key combinations, and the file that remembers the installed one."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from core.toolkit import config_path, read_text
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError
from hunaccent_tui.desktop.messages import _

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
            problem = _("{name!r} is none of ctrl, alt, shift, super").format(name=unknown[0])
        elif chord.function_number:
            return chord
        elif not _TYPING_KEY.fullmatch(key):
            problem = _("end it with one of a-z, 0-9, space or f1-f20, as in ctrl+super+h")
        elif chord.modifiers <= {"shift"}:
            problem = _("without ctrl, alt or super it would take a key that you type with")
        else:
            return chord
        message = _("{text!r} is no usable chord: {problem}")
        raise HotkeyError(message.format(text=text.strip(), problem=problem))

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


class Chords(NamedTuple):
    clipboard: Chord
    replace: Chord | None  # None in a setup from before there was one.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a chord a line."""
        first, *others = text.strip().splitlines() or [""]
        if len(others) > 1:
            raise HotkeyError(_("there are two chords at most, a line each"))
        return cls(Chord.parse(first), Chord.parse(others[0]) if others else None).with_changes()

    def __str__(self) -> str:
        return ", ".join(map(str, self.in_use))

    @property
    def in_use(self) -> list[Chord]:
        return [chord for chord in self if chord]

    def as_lines(self) -> str:
        return "".join(f"{chord}\n" for chord in self.in_use)

    def with_changes(self, clipboard: str | None = None, replace: str | None = None) -> Self:
        chords = type(self)(
            self.clipboard if clipboard is None else Chord.parse(clipboard),
            self.replace if replace is None else Chord.parse(replace),
        )
        if chords.clipboard == chords.replace:
            raise ChordTakenError(chords.replace, _("Hunaccent's other chord"))
        return chords


# Never Ctrl+Alt+letter: that is AltGr on Hungarian Windows layouts.
DEFAULT_CHORDS = Chords(Chord.parse("ctrl+super+h"), Chord.parse("ctrl+super+j"))


def chord_file() -> Path:
    return config_path("hotkey.txt")


def saved_chords() -> Chords:
    """The chords that `install` was given, or the defaults."""
    path = chord_file()
    if not path.exists():
        return DEFAULT_CHORDS
    text, _encoding = read_text(path)
    try:
        return Chords.parse(text)
    except HotkeyError as error:
        raise HotkeyError(f"{path}: {error}") from error
