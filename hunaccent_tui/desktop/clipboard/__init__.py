"""The system clipboard, with time limits and checked writes.

`read` and `write` block for a few seconds at worst, and may be called from any thread.
"""

from hunaccent_tui.desktop.clipboard.backends import find_clipboard
from hunaccent_tui.desktop.clipboard.checked import Clipboard
from hunaccent_tui.desktop.errors import ClipboardError

__all__ = ["Clipboard", "ClipboardError", "find_clipboard", "read", "write"]


def read() -> str:
    """The clipboard's text, or "" if it has none."""
    return find_clipboard().read()


def write(text: str) -> None:
    """Put text on the clipboard, and raise ClipboardError unless it reads back the same."""
    find_clipboard().write(text)
