"""Setting the hotkey up and taking it away. Both yield a line for each thing that they change."""

from collections.abc import Iterator
from contextlib import suppress

from core.files import write_atomically
from hunaccent_tui.desktop import instance, undo
from hunaccent_tui.desktop.chord import Chord, chord_file
from hunaccent_tui.desktop.errors import HotkeyError
from hunaccent_tui.desktop.session import Desktop, current_desktop, own_command
from hunaccent_tui.desktop.setup import gnome, manual
from hunaccent_tui.desktop.setup.autostart import autostart_entry


def install(desktop: Desktop, chord: Chord) -> Iterator[str]:
    if desktop in manual.DESKTOPS:
        yield from manual.install_steps(desktop, chord)
        return
    changes = gnome.install(chord) if desktop is Desktop.GNOME else _install_listener(chord)
    changed = False
    for steps in (changes, _save(chord)):
        for line in steps:
            changed = True
            yield line
    if not changed:
        yield "Nothing changed: the hotkey was set up already."
    elif desktop is Desktop.X11:
        yield manual.window_manager_hint()
    yield f"Copy some text, press {chord}, and paste it."


def uninstall() -> Iterator[str]:
    """Remove what `install` made on any desktop, since the user may have switched since."""
    changed = False
    for line in _remove_all():
        changed = True
        yield line
    if not changed:
        yield "Nothing changed: there was nothing to remove."
    with suppress(HotkeyError):
        if (desktop := current_desktop()) in manual.DESKTOPS:
            yield manual.uninstall_step(desktop)


def _install_listener(chord: Chord) -> Iterator[str]:
    # The listener goes first: if the chord is taken, everything stays as it was.
    old = instance.running_listener()
    if old is None:
        instance.start(chord)
        yield "Started the listener."
    elif old.chord != chord:
        instance.stop(old)
        try:
            instance.start(chord)
        except HotkeyError:
            instance.start(old.chord)
            raise
        yield f"Restarted the listener, which had {old.chord}."
    entry = autostart_entry(own_command("listen"))
    if not entry.is_current():
        entry.write()
        yield f"Wrote {entry.place}, which starts the listener at login."


def _save(chord: Chord) -> Iterator[str]:
    path, content = chord_file(), f"{chord}\n".encode()
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        yield f"Saved the chord in {path}."


def _remove_all() -> Iterator[str]:
    if listener := instance.running_listener():
        instance.stop(listener)
        yield "Stopped the listener."
    entry = autostart_entry(own_command("listen"))
    if entry.remove():
        yield f"Removed {entry.place}."
    if gnome.is_available():
        yield from gnome.uninstall()
    if chord_file().exists():
        chord_file().unlink()
        yield f"Removed {chord_file()}."
    undo.forget()
