"""A passive key grab on the root window."""

from collections.abc import Callable
from contextlib import suppress

from Xlib import XK, X, error
from Xlib.display import Display

from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError

_MASKS = {"ctrl": X.ControlMask, "alt": X.Mod1Mask, "shift": X.ShiftMask, "super": X.Mod4Mask}


class X11Hotkey:
    def __init__(self, chord: Chord) -> None:
        self._chord = chord
        try:
            self._display = Display()
        except (error.DisplayError, OSError):
            raise HotkeyError("cannot reach an X11 display: check DISPLAY") from None
        screens = range(self._display.screen_count())
        self._roots = [self._display.screen(number).root for number in screens]
        self._grabs: set[tuple[int, int]] = set()
        if not self._grab():
            raise HotkeyError(f"this keyboard layout has no {chord.keysym} key")

    def run(self, on_press: Callable[[], object]) -> None:
        released_at = None
        with suppress(error.ConnectionClosedError):
            while True:
                event = self._display.next_event()
                if event.type == X.MappingNotify:
                    self._display.refresh_keyboard_mapping(event)
                    self._grab()
                elif event.type == X.KeyRelease:
                    released_at = event.time
                elif event.type == X.KeyPress:
                    # X sends us the whole keyboard until the key is let go, unless we hand it back.
                    self._display.ungrab_keyboard(X.CurrentTime)
                    self._display.flush()
                    # A held key repeats as a release and a press at the same instant.
                    if (event.detail, event.state & 0xFF) in self._grabs and (
                        event.time != released_at
                    ):
                        on_press()

    def _grab(self) -> bool:
        """Follow the chord to its key in the current layout, and say whether there is one."""
        keycode = self._display.keysym_to_keycode(XK.string_to_keysym(self._chord.keysym))
        if not keycode:
            # In a layout without Latin letters, the key that had the letter stays the hotkey.
            return False
        mask = sum(self._chord.spell_modifiers(_MASKS))
        grabs = {(keycode, mask | locks) for locks in self._lock_combinations()}
        refusal = error.CatchError(error.BadAccess)
        for root in self._roots:
            for code, modifiers in self._grabs - grabs:
                root.ungrab_key(code, modifiers)
            for code, modifiers in grabs - self._grabs:
                root.grab_key(code, modifiers, False, X.GrabModeAsync, X.GrabModeAsync, refusal)
        self._display.sync()
        if refusal.get_error():
            self._display.close()
            raise ChordTakenError(self._chord)
        self._grabs = grabs
        return True

    def _lock_combinations(self) -> set[int]:
        """X counts Caps, Num and Scroll Lock as modifiers, so each mix of them needs a grab."""
        lock_keys = {
            self._display.keysym_to_keycode(key) for key in (XK.XK_Num_Lock, XK.XK_Scroll_Lock)
        }
        combinations = {0, X.LockMask}
        for bit, keycodes in enumerate(self._display.get_modifier_mapping()):
            if lock_keys.intersection(keycodes) - {0}:
                combinations |= {locks | 1 << bit for locks in combinations}
        return combinations
