"""The resident listener: one loaded model, and the reserved chords."""

import ctypes
import itertools
import signal
import sys
import threading
from contextlib import suppress
from functools import cache

from core.toolkit import HunaccentError
from hunaccent_tui.desktop import instance
from hunaccent_tui.desktop.chord import Chord, Chords
from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.corrector import Corrector
from hunaccent_tui.desktop.fix import fix_clipboard
from hunaccent_tui.desktop.hotkeys import reserve
from hunaccent_tui.desktop.in_place import find_keyboard
from hunaccent_tui.desktop.in_place.replace import replace_selection
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.report import attempt, say


def listen(chords: Chords) -> str:
    """Answer every press of the chords, until the desktop session ends."""
    # Python would not see Ctrl+C while the event loop of Windows or macOS waits.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with instance.claim():
        hotkey = reserve(chords)
        clipboard = find_clipboard()
        clipboard.prepare()
        # What fails here, such as a mistake in the settings, is reported at each press.
        keyboard, loaded = cache(find_keyboard), cache(Corrector)
        with suppress(HunaccentError):
            # Models load and page in on first use, which should not delay a press.
            restorer = loaded().restorer
            restorer.quick.analyse(_varied_text()).words()
            restorer.restore("meg sor ok")

        def act(chord: Chord) -> str:
            if chord == chords.replace:
                return replace_selection(keyboard(), clipboard, lambda: loaded().refreshed())
            return fix_clipboard(clipboard, lambda: loaded().refreshed())

        def on_press(chord: Chord) -> None:
            attempt(lambda: act(chord), _notify_later)
            _release_memory()

        _release_memory()
        instance.announce(chords)
        say(f"Listening for {chords}.")
        hotkey.run(on_press)
    return _("The listener has stopped.")


def _varied_text() -> str:
    """Real words, made-up words and names, which between them reach all parts of a model."""
    syllables = ("", "a", "el", "ke", "meg", "ra", "szi", "tol", "un", "val", "nek", "hoz")
    words = ["".join(parts) for parts in itertools.product(syllables, repeat=3)]
    return " ".join(word.title() if index % 7 == 0 else word for index, word in enumerate(words))


def _release_memory() -> None:
    """glibc keeps freed memory until asked, so one large text would leave the listener large."""
    if sys.platform == "linux" and (trim := getattr(ctypes.pythonapi, "malloc_trim", None)):
        trim(0)


def _notify_later(message: str) -> None:
    threading.Thread(target=notify, args=(message,), daemon=True).start()
