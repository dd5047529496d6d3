"""Starting a command at login: an XDG autostart file, a launch agent or a registry value."""

import plistlib
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, Protocol

import platformdirs

from core.files import write_atomically

_LAUNCH_AGENT = "hunaccent.hotkey"
_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_RUN_VALUE = "Hunaccent"


class Entry(Protocol):
    @property
    def place(self) -> str: ...

    def is_current(self) -> bool:
        """Whether the entry exists and starts this very command."""

    def write(self) -> None: ...

    def remove(self) -> bool:
        """Remove the entry, and say whether there was one."""


def autostart_entry(command: list[str]) -> Entry:
    if sys.platform == "win32":
        return _RegistryEntry(subprocess.list2cmdline(command))
    if sys.platform == "darwin":
        agent = {
            "Label": _LAUNCH_AGENT,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "LimitLoadToSessionType": "Aqua",
            "ProcessType": "Interactive",
        }
        path = Path.home() / "Library" / "LaunchAgents" / f"{_LAUNCH_AGENT}.plist"
        return _FileEntry(path, plistlib.dumps(agent))
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=Hunaccent hotkey",
        "Comment=Gives copied Hungarian text its accents",
        f"Exec={' '.join(map(_quote_for_exec, command))}",
        "Terminal=false",
    ]
    path = platformdirs.user_config_path() / "autostart" / "hunaccent-clip.desktop"
    return _FileEntry(path, "".join(f"{line}\n" for line in lines).encode())


def _quote_for_exec(argument: str) -> str:
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    quoted = '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"'
    # The file's own escapes and the field codes are undone before the quoting is.
    return quoted.replace("\\", "\\\\").replace("%", "%%")


class _FileEntry(NamedTuple):
    path: Path
    content: bytes

    @property
    def place(self) -> str:
        return str(self.path)

    def is_current(self) -> bool:
        return self.path.exists() and self.path.read_bytes() == self.content

    def write(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, self.content)

    def remove(self) -> bool:
        existed = self.path.exists()
        self.path.unlink(missing_ok=True)
        return existed


class _RegistryEntry(NamedTuple):
    command_line: str

    @property
    def place(self) -> str:
        return rf"HKEY_CURRENT_USER\{_RUN_KEY}\{_RUN_VALUE}"

    def is_current(self) -> bool:
        assert sys.platform == "win32"
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                return winreg.QueryValueEx(key, _RUN_VALUE)[0] == self.command_line
        except FileNotFoundError:
            return False

    def write(self) -> None:
        assert sys.platform == "win32"
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            winreg.SetValueEx(key, _RUN_VALUE, 0, winreg.REG_SZ, self.command_line)

    def remove(self) -> bool:
        assert sys.platform == "win32"
        import winreg

        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY, 0, winreg.KEY_SET_VALUE) as key:
                winreg.DeleteValue(key, _RUN_VALUE)
        except FileNotFoundError:
            return False
        return True
