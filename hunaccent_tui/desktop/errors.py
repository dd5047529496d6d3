"""Failures of the desktop parts. No message ever quotes the user's text."""

from core.toolkit import HunaccentError
from hunaccent_tui.desktop.messages import _


class ClipboardError(HunaccentError):
    """The clipboard could not be read or written."""


class NoClipboardError(ClipboardError):
    def __init__(self) -> None:
        super().__init__(
            _("no clipboard here: no X11 display, and no Wayland one with data control")
        )


class NoAnswerError(ClipboardError):
    """The clipboard's owner hangs."""

    def __init__(self) -> None:
        super().__init__(_("the clipboard did not answer in time: the program copied from hangs"))


class TooLargeError(ClipboardError):
    def __init__(self, limit: int) -> None:
        message = _("the clipboard's content is too large (over {size} MB)")
        super().__init__(message.format(size=limit // 1_000_000))


class HotkeyError(HunaccentError):
    """The hotkey could not be reserved, set up or taken away."""


class ChordTakenError(HotkeyError):
    """Something else answers to the chord."""

    def __init__(self, chord: object, holder: str = "") -> None:
        message = _("{chord} is taken by {holder}: choose another with --chord or --replace-chord")
        super().__init__(message.format(chord=chord, holder=holder or _("another program")))


class LeftAloneError(HunaccentError):
    """The clipboard, or the selection, is not one to change."""

    def __init__(self, reason: str) -> None:
        super().__init__(_("{reason}; nothing was changed").format(reason=reason))
        self.reason = reason


class WouldLoseError(LeftAloneError):
    def __init__(self) -> None:
        super().__init__(_("the selection holds something that a paste would lose"))


class SelectFirstError(LeftAloneError):
    def __init__(self) -> None:
        super().__init__(_("select the text first"))


class UnevenSelectionError(LeftAloneError):
    def __init__(self) -> None:
        super().__init__(_("select part of one paragraph, or whole ones from the top down"))


class PasswordFieldError(LeftAloneError):
    def __init__(self) -> None:
        super().__init__(_("this is a password field"))


class TerminalError(LeftAloneError):
    def __init__(self) -> None:
        super().__init__(_("a terminal's text cannot be replaced"))


class ReadOnlyError(LeftAloneError):
    def __init__(self) -> None:
        super().__init__(_("this text is read-only"))


class StoppedError(HunaccentError):
    """An edit did not read back as it was made."""

    def __init__(self) -> None:
        super().__init__(_("stopped, as the program did not take an edit: check the text"))
