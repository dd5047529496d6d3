"""Plain text through pyperclip, where our own back ends have no clipboard, as under WSL."""

from collections.abc import Callable, Mapping

import pyperclip

from hunaccent_tui.desktop.clipboard import base
from hunaccent_tui.desktop.errors import ClipboardError, NoClipboardError
from hunaccent_tui.desktop.messages import _


class PlainClipboard(base.Clipboard):
    name = "pyperclip"
    text_formats = ("text/plain",)

    def __init__(self, under_wsl: bool = False) -> None:
        self.needs_crlf = under_wsl
        self._copy, self._paste = (
            pyperclip.init_wsl_clipboard() if under_wsl else (pyperclip.copy, pyperclip.paste)
        )

    def formats(self) -> list[str]:
        return list(self.text_formats)

    def get(self, format: str) -> bytes:
        return _guarded(self._paste).encode()

    def changes(self) -> int:
        return hash(self.read())

    def put(self, contents: Mapping[str, bytes]) -> None:
        _guarded(lambda: self._copy(contents["text/plain"].decode()))


def _guarded(operation: Callable[[], base.Result]) -> base.Result:
    try:
        return base.within_time_limit(operation)
    except ClipboardError:
        raise
    except pyperclip.PyperclipException:
        raise NoClipboardError from None
    except Exception:  # It raises no narrower class, as for an empty clipboard under WSL.
        raise ClipboardError(_("the clipboard holds no text")) from None
