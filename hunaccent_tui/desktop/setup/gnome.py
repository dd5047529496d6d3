"""A custom shortcut in GNOME's settings, beside the user's others."""

import ast
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from shutil import which
from typing import Any

from hunaccent_tui.desktop.chord import Chord
from hunaccent_tui.desktop.errors import ChordTakenError, HotkeyError
from hunaccent_tui.desktop.session import own_command

_MEDIA_KEYS = "org.gnome.settings-daemon.plugins.media-keys"
_LIST = "custom-keybindings"
_OUR_PATH = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/hunaccent/"
_MODIFIERS = {"ctrl": "<Control>", "alt": "<Alt>", "shift": "<Shift>", "super": "<Super>"}
_TIME_LIMIT_SECONDS = 10


def is_available() -> bool:
    if not which("gsettings"):
        return False
    with suppress(HotkeyError):
        return _MEDIA_KEYS in _gsettings("list-schemas").split()
    return False


def install(chord: Chord) -> Iterator[str]:
    if not is_available():
        raise HotkeyError(
            "gsettings, or its schema for GNOME's shortcuts, is missing: "
            "install libglib2.0-bin and gnome-settings-daemon"
        )
    if holder := _holder_of(chord):
        raise ChordTakenError(chord, holder)
    updated = [
        key for key, value in _settings_for(chord).items() if _set(_shortcut(_OUR_PATH), key, value)
    ]
    paths = _get(_MEDIA_KEYS, _LIST)
    if _OUR_PATH not in paths:
        _set(_MEDIA_KEYS, _LIST, [*paths, _OUR_PATH])
        yield 'Added "Hunaccent" to GNOME\'s custom shortcuts.'
    elif updated:
        yield f'Updated the {" and ".join(updated)} of GNOME\'s custom shortcut "Hunaccent".'


def uninstall() -> Iterator[str]:
    others = [path for path in _get(_MEDIA_KEYS, _LIST) if path != _OUR_PATH]
    if _set(_MEDIA_KEYS, _LIST, others):
        _gsettings("reset-recursively", _shortcut(_OUR_PATH))
        yield 'Removed "Hunaccent" from GNOME\'s custom shortcuts.'


def installed_chord() -> Chord | None:
    """The chord of our shortcut, if there is one and it starts this very program."""
    ours = _shortcut(_OUR_PATH)
    if _OUR_PATH in _get(_MEDIA_KEYS, _LIST) and _get(ours, "command") == shlex.join(own_command()):
        return _parse_binding(_get(ours, "binding"))
    return None


def _settings_for(chord: Chord) -> dict[str, str]:
    return {
        "name": "Hunaccent",
        "command": shlex.join(own_command()),
        "binding": "".join(chord.spell_modifiers(_MODIFIERS)) + chord.keysym,
    }


def _holder_of(chord: Chord) -> str | None:
    for path in _get(_MEDIA_KEYS, _LIST):
        if path != _OUR_PATH and _parse_binding(_get(_shortcut(path), "binding")) == chord:
            return f'your custom shortcut "{_get(_shortcut(path), "name")}"'
    for schema in _gsettings("list-schemas").split():
        if schema.startswith("org.gnome.") and schema.endswith((".keybindings", ".media-keys")):
            for line in _gsettings("list-recursively", schema).splitlines():
                _, key, value = line.split(maxsplit=2)
                if chord in map(_parse_binding, re.findall(r"'([^']+)'", value)):
                    return f'GNOME\'s shortcut "{key}"'
    return None


def _parse_binding(binding: str) -> Chord | None:
    with suppress(HotkeyError):
        return Chord.parse(binding.replace("<", "").replace(">", "+"))
    return None


def _shortcut(path: str) -> str:
    return f"{_MEDIA_KEYS}.custom-keybinding:{path}"


def _get(schema: str, key: str) -> Any:
    # GVariant writes strings and their lists as Python does, bar the type of an empty list.
    return ast.literal_eval(_gsettings("get", schema, key).removeprefix("@as "))


def _set(schema: str, key: str, value: str | list[str]) -> bool:
    """Make sure of a value, and say whether that changed it."""
    if _get(schema, key) == value:
        return False
    _gsettings("set", schema, key, repr(value))
    # gsettings reports success even when it has no store to write to.
    if _get(schema, key) != value:
        raise HotkeyError("GNOME did not keep the setting: run this inside your GNOME session")
    return True


def _gsettings(*arguments: str) -> str:
    try:
        return subprocess.run(
            ["gsettings", *arguments],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            timeout=_TIME_LIMIT_SECONDS,
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise HotkeyError("gsettings did not answer in time") from None
    except subprocess.CalledProcessError as error:
        raise HotkeyError(f"gsettings failed: {error.stderr.strip()}") from None
