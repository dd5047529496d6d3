"""Where we run: which desktop, which folders, and the command that starts us."""

import os
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from hunaccent_tui.desktop.errors import HotkeyError

# Runtime files.
UNDO_RECORD = "undo.json"
PICKED_WORD = "cycling.txt"


class Desktop(StrEnum):
    X11 = "x11"
    GNOME = "gnome"
    KDE = "kde"
    SWAY = "sway"
    HYPRLAND = "hyprland"
    WAYLAND = "wayland"
    MACOS = "macos"
    WINDOWS = "windows"


def current_desktop() -> Desktop:
    if sys.platform == "win32":
        return Desktop.WINDOWS
    if sys.platform == "darwin":
        return Desktop.MACOS
    names = os.environ.get("XDG_CURRENT_DESKTOP", "").lower().split(":")
    for desktop in (Desktop.GNOME, Desktop.KDE, Desktop.SWAY, Desktop.HYPRLAND):
        if desktop in names:
            return desktop
    for variable, desktop in (
        ("SWAYSOCK", Desktop.SWAY),
        ("HYPRLAND_INSTANCE_SIGNATURE", Desktop.HYPRLAND),
        ("WAYLAND_DISPLAY", Desktop.WAYLAND),
        ("DISPLAY", Desktop.X11),
    ):
        if os.environ.get(variable):
            return desktop
    raise HotkeyError("no desktop here: run this in a terminal of your graphical session")


def runtime_file(name: str) -> Path:
    """A path in a folder that only this user can read, kept in memory where the system has one."""
    folder = _runtime_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / name


def remove_runtime_files(*names: str) -> None:
    for name in names:
        (_runtime_folder() / name).unlink(missing_ok=True)
    remove_empty_folders(_runtime_folder())


def remove_empty_folders(folder: Path) -> None:
    """Remove a folder, and those above it up to the one named hunaccent, while they are empty."""
    with suppress(OSError):
        for each in (folder, *folder.parents):
            each.rmdir()
            if each.name == "hunaccent":
                break


def _runtime_folder() -> Path:
    runtime = os.environ.get("XDG_RUNTIME_DIR", "")
    if sys.platform == "darwin":  # What starts at login does not see the shell's XDG variables.
        return Path.home() / "Library" / "Caches" / "hunaccent" / "hotkey"
    if os.access(runtime, os.W_OK):
        return Path(runtime, "hunaccent")
    import platformdirs

    return platformdirs.user_cache_path("hunaccent", appauthor=False) / "hotkey"


def own_command(*arguments: str, module: str = "hunaccent_tui.desktop") -> list[str]:
    """How the desktop starts us, whatever its PATH and working folder."""
    python = Path(sys.executable)
    if sys.platform != "win32":
        return [str(python), "-P", "-m", module, *arguments]
    # python.exe would open a console window. So does the pythonw.exe that uv made before 0.12.4.
    if not _is_made_by_uv():
        return [str(python.with_name("pythonw.exe")), "-P", "-m", module, *arguments]
    script = Path(__file__).with_name("windowless.py")
    packages = Path(sys.prefix, "Lib", "site-packages")
    # Windows starts no command of over 260 characters at login.
    place = "../.." if script.is_relative_to(packages) else str(packages)
    return [str(Path(sys.base_prefix, "pythonw.exe")), "-PS", str(script), place, *arguments]


def _is_made_by_uv() -> bool:
    settings = Path(sys.prefix, "pyvenv.cfg")
    return settings.exists() and b"\nuv = " in settings.read_bytes()
