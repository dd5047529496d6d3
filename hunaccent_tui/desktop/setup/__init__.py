"""Setting the hotkey up and taking it away. Both yield a line for each thing that they change."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

from core.toolkit import write_atomically
from hunaccent_tui.desktop import instance, launch_agent
from hunaccent_tui.desktop.chord import DEFAULT_CHORDS, Chord, Chords, chord_file
from hunaccent_tui.desktop.errors import HotkeyError
from hunaccent_tui.desktop.session import (
    PICKED_WORD,
    UNDO_RECORD,
    Desktop,
    current_desktop,
    own_command,
    remove_empty_folders,
    remove_runtime_files,
)
from hunaccent_tui.desktop.setup import gnome, manual
from hunaccent_tui.desktop.setup.autostart import autostart_entry
from hunaccent_tui.desktop.setup.layout import offer_to_mend_letters

_SPARE_CHORD = Chord.parse("ctrl+super+k")
_WAYLAND_ONLY = (Desktop.HYPRLAND, Desktop.WAYLAND)


def install(desktop: Desktop, chords: Chords) -> Iterator[str]:
    if desktop is Desktop.MACOS:
        launch_agent.require_access()
    if chords.replace is None:
        is_free = chords.clipboard != DEFAULT_CHORDS.replace
        chords = chords._replace(replace=DEFAULT_CHORDS.replace if is_free else _SPARE_CHORD)
    # Of the Wayland desktops, only sway allows synthetic keys and tells where the focus is.
    is_on_wayland = desktop in _WAYLAND_ONLY or (
        desktop in (Desktop.GNOME, Desktop.KDE) and os.environ.get("WAYLAND_DISPLAY")
    )
    in_use = chords._replace(replace=None) if is_on_wayland else chords
    if desktop in manual.DESKTOPS:
        yield from manual.install_steps(desktop, in_use)
    else:
        yield from _set_up(desktop, in_use, chords)
    if is_on_wayland:
        yield (
            "This desktop cannot replace text in place. "
            "For accents as you type, run `hunaccent-ibus install`."
        )
    yield from offer_to_mend_letters()


def _set_up(desktop: Desktop, chords: Chords, to_save: Chords) -> Iterator[str]:
    changes = gnome.install(chords) if desktop is Desktop.GNOME else _install_listener(chords)
    changed = False
    for steps in (changes, _save(to_save)):
        for line in steps:
            changed = True
            yield line
    if not changed:
        yield "Nothing changed: the hotkey was set up already."
    elif desktop is Desktop.X11:
        yield manual.window_manager_hint()
    yield f"Copy some text, press {chords.clipboard}, and paste it."
    if chords.replace:
        yield f"Or press {chords.replace} where you are writing, to restore the text in place."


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


def _install_listener(chords: Chords) -> Iterator[str]:
    # The listener goes first: if the chord is taken, everything stays as it was.
    old = instance.running_listener()
    if old is None:
        instance.start(chords)
        yield "Started the listener."
    elif old.chords != chords:
        instance.stop(old)
        try:
            instance.start(chords)
        except HotkeyError:
            instance.start(old.chords)
            raise
        yield f"Restarted the listener, which had {old.chords}."
    entry = autostart_entry(own_command("listen"))
    if not entry.is_current():
        entry.write()
        yield f"Wrote {entry.place}, which starts the listener at login."


def _save(chords: Chords) -> Iterator[str]:
    path, content = chord_file(), chords.as_lines().encode()
    if not path.exists() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
        yield f"Saved the chords in {path}."


def _remove_all() -> Iterator[str]:
    if listener := instance.running_listener():
        instance.stop(listener)
        yield "Stopped the listener."
    if sys.platform == "darwin":
        launch_agent.unload()
    entry = autostart_entry(own_command("listen"))
    if entry.remove():
        yield f"Removed {entry.place}."
    if gnome.is_available():
        yield from gnome.uninstall()
    if chord_file().exists():
        chord_file().unlink()
        yield f"Removed {chord_file()}."
    remove_runtime_files(UNDO_RECORD, PICKED_WORD, *instance.FILES, *launch_agent.FILES)
    remove_empty_folders(chord_file().parent)
