"""Starting a command at login: an XDG autostart file, a launch agent or a registry value."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple, Protocol

import platformdirs

from core.toolkit import write_atomically
from hunaccent_tui.desktop import launch_agent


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
        from hunaccent_tui.desktop.setup.registry import RegistryEntry

        return RegistryEntry(subprocess.list2cmdline(command))
    if sys.platform == "darwin":
        return FileEntry(launch_agent.path(), launch_agent.content(command))
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=Hunaccent hotkey",
        "Comment=Gives copied Hungarian text its accents",
        f"Exec={' '.join(map(_quote_for_exec, command))}",
        "Terminal=false",
    ]
    path = platformdirs.user_config_path() / "autostart" / "hunaccent-clip.desktop"
    return FileEntry(path, "".join(f"{line}\n" for line in lines).encode())


def _quote_for_exec(argument: str) -> str:
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    quoted = '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"'
    # The file's own escapes and the field codes are undone before the quoting is.
    return quoted.replace("\\", "\\\\").replace("%", "%%")


class FileEntry(NamedTuple):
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
