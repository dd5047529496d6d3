"""What replacing needs of a desktop: a few synthetic keys, and to know where they would land."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from enum import Enum
from typing import NamedTuple

from hunaccent_tui.desktop.in_place.field import Field


class Stroke(Enum):
    """Each is its keys outside macOS, and means the same in every program. Unlike Ctrl+C,
    Ctrl+Insert interrupts no terminal's program, and is the same key in every layout."""

    COPY = ("ctrl", "insert")
    PASTE = ("shift", "insert")
    SELECT_LEFT = ("shift", "left")
    SELECT_RIGHT = ("shift", "right")
    RIGHT = ("right",)


class Focus(NamedTuple):
    window: Hashable  # Differs once the focus has moved.
    names: tuple[str, ...]  # The program's: window classes, a file name or a bundle identifier.
    pid: int | None = None


class Keyboard(ABC):
    name: str

    @abstractmethod
    def focus(self) -> Focus | None: ...

    def still_has(self, focus: Focus) -> bool:
        return self.focus() == focus

    @abstractmethod
    def field(self, focus: Focus) -> Field | None:
        """None if the program tells nothing exact, or has a selection that must be pasted over.

        LeftAloneError for a control that is not to be touched.
        """

    @abstractmethod
    def is_held(self) -> bool:
        """Whether the user holds a modifier or a mouse button, which would mix with our keys."""

    @abstractmethod
    def press(self, stroke: Stroke, times: int = 1) -> None: ...
