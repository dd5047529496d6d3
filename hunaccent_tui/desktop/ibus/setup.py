"""Adding the input source and taking it away. Both yield a line for each thing that they change."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from shutil import which
from xml.sax.saxutils import escape

import platformdirs

from core import __version__
from core.toolkit import HunaccentError
from hunaccent_tui.desktop.session import own_command, remove_empty_folders
from hunaccent_tui.desktop.setup import gsettings
from hunaccent_tui.desktop.setup.autostart import FileEntry
from hunaccent_tui.desktop.setup.layout import offer_to_mend_letters

ENGINE = "hunaccent"
BUS_NAME = "org.freedesktop.IBus.Hunaccent"
LAST_FIELDS = "LastFields"  # The engine's own method, for `doctor`.
_SEARCH_PATH = "IBUS_COMPONENT_PATH"
_GNOME_SOURCES = ("org.gnome.desktop.input-sources", "sources", ("ibus", ENGINE))
_IBUS_SOURCES = ("org.freedesktop.ibus.general", "preload-engines", ENGINE)
# Where GNOME and IBus note the order in which the sources were last used.
_GNOME_ORDER = ("org.gnome.desktop.input-sources", "mru-sources", ("ibus", ENGINE))
_IBUS_ORDER = ("org.freedesktop.ibus.general", "engines-order", ENGINE)
_COMPONENT = """<?xml version="1.0" encoding="utf-8"?>
<component>
  <name>{bus_name}</name>
  <description>Hunaccent</description>
  <exec>{command}</exec>
  <version>{version}</version>
  <author>Hunaccent</author>
  <license>MIT</license>
  <homepage></homepage>
  <textdomain></textdomain>
  <engines>
    <engine>
      <name>{engine}</name>
      <longname>Hunaccent</longname>
      <description>Hungarian accents as you type</description>
      <language>hu</language>
      <layout>default</layout>
      <symbol>á</symbol>
    </engine>
  </engines>
</component>
"""


def require_ibus() -> None:
    if sys.platform in ("win32", "darwin") or not which("ibus"):
        raise HunaccentError("the input method needs IBus, on Linux: install ibus")


def install() -> Iterator[str]:
    require_ibus()
    written = [entry for entry in _files() if not entry.is_current()]
    for entry in written:
        entry.write()
        yield f"Wrote {entry.place}."
    yield from _tell_ibus(_search_path(), restart=bool(written))
    is_gnome = "gnome" in os.environ.get("XDG_CURRENT_DESKTOP", "").lower().split(":")
    schema, key, ours = _GNOME_SOURCES if is_gnome else _IBUS_SOURCES
    sources = gsettings.get(schema, key) if gsettings.has_schema(schema) else []
    # An empty list stands for the system's keyboard layout, which must not get lost.
    if not sources:
        yield "Add Hungarian > Hunaccent to your input sources, in Settings or `ibus-setup`."
    elif ours not in sources:
        gsettings.ensure(schema, key, [*sources, ours])
        yield "Added Hunaccent to your input sources."
    yield "Switch to it with Super+Space, and type without accents."
    yield from offer_to_mend_letters()


def uninstall() -> Iterator[str]:
    lists = (_GNOME_SOURCES, _IBUS_SOURCES, _GNOME_ORDER, _IBUS_ORDER)
    was_listed = [_take_off(*each) for each in lists]
    lines = ["Removed Hunaccent from your input sources."] * any(was_listed)
    lines += [f"Removed {entry.place}." for entry in _files() if entry.remove()]
    remove_empty_folders(_own_folder())
    yield from lines or ["Nothing changed: there was nothing to remove."]
    if lines and which("ibus"):
        yield from _tell_ibus(_search_path()[:-1], restart=True)


def ibus_address() -> str | None:
    """The address of the running daemon's bus."""
    address = os.environ.get("IBUS_ADDRESS") or _ibus("address").stdout.strip()
    return address if ":" in address else None


def ibus_version() -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]+", _ibus("version").stdout)[:3]))


def is_known_to_ibus() -> bool:
    return ENGINE in _ibus("list-engine", "--name-only").stdout.split()


def _take_off(schema: str, key: str, ours: object) -> bool:
    if not gsettings.has_schema(schema) or ours not in (sources := gsettings.get(schema, key)):
        return False
    return gsettings.ensure(schema, key, [source for source in sources if source != ours])


def _own_folder() -> Path:
    return platformdirs.user_data_path("hunaccent", appauthor=False) / "ibus"


def _search_path() -> list[str]:
    """IBus reads no folder of the user's unless the variable names it, and then no others."""
    system = Path(which("ibus") or "/usr/bin/ibus").resolve().parents[1] / "share/ibus/component"
    others = os.environ.get(_SEARCH_PATH, str(system)).split(":")
    return [*(folder for folder in others if folder != str(_own_folder())), str(_own_folder())]


def _files() -> list[FileEntry]:
    command = shlex.join(own_command("run", module="hunaccent_tui.desktop.ibus"))
    component = _COMPONENT.format(
        bus_name=BUS_NAME, command=escape(command), version=__version__, engine=ENGINE
    )
    folders = ":".join(_search_path()).replace("$", "$$").replace("\\", "\\\\").replace('"', '\\"')
    return [
        FileEntry(_own_folder() / "hunaccent.xml", component.encode()),
        FileEntry(
            platformdirs.user_config_path() / "environment.d" / "60-hunaccent-ibus.conf",
            f'{_SEARCH_PATH}="{folders}"\n'.encode(),
        ),
    ]


def _tell_ibus(folders: list[str], restart: bool) -> Iterator[str]:
    """The daemon trusts its cache, so it finds us before the next login sets the variable."""
    cache = _ibus("write-cache", **{_SEARCH_PATH: ":".join(folders)})
    if cache.returncode:
        raise HunaccentError(f"`ibus write-cache` failed: {cache.stderr.strip()}")
    if not ibus_address():
        yield "IBus is not running: make it your input method, and log in again."
    elif restart or not is_known_to_ibus():
        failed = _ibus("restart").returncode
        yield "Log in again, so that IBus notices." if failed else "Restarted IBus."


def _ibus(*arguments: str, **variables: str) -> "subprocess.CompletedProcess[str]":
    try:
        return subprocess.run(
            ["ibus", *arguments],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | variables,
            timeout=30,
        )
    except subprocess.TimeoutExpired:
        raise HunaccentError("IBus did not answer in time") from None
