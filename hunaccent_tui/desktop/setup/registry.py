"""Autostart on Windows: a value under the user's Run key."""

import sys
import winreg
from typing import NamedTuple

assert sys.platform == "win32"

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_RUN_VALUE = "Hunaccent"


class RegistryEntry(NamedTuple):
    command_line: str

    @property
    def place(self) -> str:
        return rf"HKEY_CURRENT_USER\{_RUN_KEY}\{_RUN_VALUE}"

    def is_current(self) -> bool:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                return winreg.QueryValueEx(key, _RUN_VALUE)[0] == self.command_line
        except FileNotFoundError:
            return False

    def write(self) -> None:
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
            winreg.SetValueEx(key, _RUN_VALUE, 0, winreg.REG_SZ, self.command_line)

    def remove(self) -> bool:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY, 0, winreg.KEY_SET_VALUE) as key:
                winreg.DeleteValue(key, _RUN_VALUE)
        except FileNotFoundError:
            return False
        return True
