"""What terminals do to keys before the editor sees them."""

import os
import sys
from collections.abc import Sequence
from string import ascii_lowercase
from types import SimpleNamespace
from typing import Any

_KEPT_BY_VS_CODE = ("ctrl+q", "ctrl+p", "ctrl+g", "ctrl+f", "ctrl+k", "f1", "f3", "f5")
_KEPT_BY_TMUX = ("ctrl+b",)


def working_first(keys: Sequence[str]) -> tuple[str, ...]:
    """The keys, led by one that gets through this terminal: that is the one to show."""
    kept = _KEPT_BY_VS_CODE * (os.environ.get("TERM_PROGRAM") == "vscode")
    kept += _KEPT_BY_TMUX * ("TMUX" in os.environ)
    # A Mac's Option key types symbols, unless its terminal is told otherwise.
    on_mac = sys.platform == "darwin"
    return tuple(sorted(keys, key=lambda key: (key in kept, on_mac and key.startswith("alt+"))))


def keep_text_plain() -> None:
    """Ask terminals with kitty's keyboard protocol only to tell chords apart.

    Textual would have text reported as escape sequences too. It cannot parse the long one in which
    an input method commits a word, and in that mode iTerm2 drops dead keys. Its own switch turns
    the whole protocol off, which would lose such keys as Ctrl+Shift+Z.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver).update(KITTY_REPORT_ALL_KEYS=0, KITTY_REPORT_ASSOCIATED_TEXT=0)


def recognise_alt_letters() -> None:
    """Have Textual take Alt+letter at once, as it does other keys.

    Otherwise it waits for more, and if another such key follows, as when one is held down, it
    types the first as "^x". It has no public table of keys to add to.
    """
    from textual._ansi_sequences import ANSI_SEQUENCES_KEYS

    keys: Any = ANSI_SEQUENCES_KEYS
    for letter in ascii_lowercase:
        keys.setdefault(f"\x1b{letter}", (SimpleNamespace(value=f"alt+{letter}"),))
        if letter != "o":  # With a capital O, the sequences of F1 to F4 begin.
            name = f"alt+shift+{letter}"
            keys.setdefault(f"\x1b{letter.upper()}", (SimpleNamespace(value=name),))
