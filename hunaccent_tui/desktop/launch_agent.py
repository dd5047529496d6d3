"""Starting a command through macOS's launchd, with neither the shell's rights nor variables."""

import os
import plistlib
import subprocess
import sys
from pathlib import Path

import hunaccent_tui
from core.toolkit import settings_path
from hunaccent_tui.desktop.errors import HotkeyError
from hunaccent_tui.desktop.session import runtime_file
from hunaccent_tui.desktop.waiting import wait_until

_LABEL = "hunaccent.hotkey"
FILES = ("listener.plist", "listener.log")
# The terminal may have been allowed into these folders, but a launch agent has not.
_GUARDED = ("Desktop", "Documents", "Downloads", "Library/Mobile Documents", "Library/CloudStorage")
_OTHER_DRIVES = Path("/Volumes")
_MOVE_PROGRAM = "install Hunaccent outside it, with `uv tool install --python 3.13 .` in the clone"
_MOVE_SETTINGS = "keep your words and settings outside it"


def path() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"


def content(command: list[str], **more: str) -> bytes:
    agent = {
        "Label": _LABEL,
        "ProgramArguments": command,
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",
        **more,
    }
    # Without this, the agent would look for the user's words elsewhere than the shell does.
    if folder := os.environ.get("XDG_CONFIG_HOME"):
        agent["EnvironmentVariables"] = {"XDG_CONFIG_HOME": folder}
    return plistlib.dumps(agent)


def start(command: list[str]) -> Path:
    """Have launchd run a command now. Gives the file that takes its standard error."""
    agent, complaints = map(runtime_file, FILES)
    complaints.write_bytes(b"")
    agent.write_bytes(content(command, StandardErrorPath=str(complaints)))
    unload()
    # launchd refuses the label until it has cleared the old job away.
    if not wait_until(lambda: _launchctl("bootstrap", _domain(), str(agent)), 5, step=0.2):
        raise HotkeyError("launchd did not start the listener: run this in your desktop session")
    return complaints


def unload() -> None:
    _launchctl("bootout", f"{_domain()}/{_LABEL}")


def require_access() -> None:
    """Raise HotkeyError if the listener would work today, but fail after the next login."""
    program = (sys.prefix, sys.base_prefix, hunaccent_tui.__file__)
    needed = [
        *((Path(place), _MOVE_PROGRAM) for place in program),
        (settings_path(), _MOVE_SETTINGS),
    ]
    for place, remedy in needed:
        if folder := _guarded_folder_above(place):
            raise HotkeyError(
                f"macOS keeps programs that start at login out of {folder}, which holds {place}: "
                f"{remedy}, and run `hunaccent-clip install` again"
            )


def _domain() -> str:
    return f"gui/{os.getuid()}"


def _launchctl(*arguments: str) -> bool:
    return subprocess.run(["launchctl", *arguments], capture_output=True).returncode == 0


def _guarded_folder_above(place: Path) -> Path | None:
    real_place = Path(str(place.resolve()).lower())  # The usual file system ignores case.
    for folder in (*(Path.home() / name for name in _GUARDED), _OTHER_DRIVES):
        # A home on another drive is open to its owner's agents.
        holds_home = Path.home().resolve().is_relative_to(folder)
        if real_place.is_relative_to(str(folder.resolve()).lower()) and not holds_home:
            return folder
    return None
