"""What a format is told besides the source."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike


@dataclass(frozen=True)
class FormatOptions:
    format: str | None = None  # The format's name, if the user gave one.
    name: str | PathLike[str] | None = None  # The file's name or path.
    strings: bool = False  # Restore the string literals of source code too.
    columns: Sequence[str] = ()  # A table's columns to restore: headings, or numbers from 1.
    found: bool = False  # The user named only the folder that holds the file.

    def __post_init__(self) -> None:
        if not isinstance(self.format, str | None):
            raise TypeError(f"format must be a str, not {type(self.format).__name__}")
        if isinstance(self.columns, str) or not all(isinstance(name, str) for name in self.columns):
            raise TypeError('columns must be a list of strings, such as ["varos", "3"]')
