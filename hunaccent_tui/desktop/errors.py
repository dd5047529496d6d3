"""Failures of the desktop parts. No message ever quotes the clipboard's text."""

from core.errors import HunaccentError


class ClipboardError(HunaccentError):
    """The clipboard could not be read or written."""


class HotkeyError(HunaccentError):
    """The hotkey could not be reserved, set up or taken away."""


class ChordTakenError(HotkeyError):
    """Something else answers to the chord."""

    def __init__(self, chord: object, holder: str = "another program") -> None:
        super().__init__(f"{chord} is taken by {holder}: choose another with --chord")


class LeftAloneError(HunaccentError):
    """The clipboard is not one to change."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason}; nothing was changed")
