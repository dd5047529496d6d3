"""Loads each encoder at the first word that needs it: many a message holds no doubtful word."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from core.careful import PART
from core.careful.larger import load_reader

if TYPE_CHECKING:
    from core.careful.encoder import TextEncoder

_Reader = TypeVar("_Reader")


class Readers:
    def __init__(self, model: Path) -> None:
        self.encoder = _once(lambda: _load_encoder(model))
        self.larger = _once(lambda: load_reader(model))


def _load_encoder(model: Path) -> "TextEncoder":
    from core.careful.encoder import TextEncoder

    return TextEncoder(model / PART)


def _once(load: Callable[[], _Reader]) -> Callable[[], _Reader]:
    """Other threads wait for the first one's, as a second copy would take as much memory again."""
    remembered = cache(load)
    locks: dict[int, Lock] = {}  # One for each process: a forked child gets its own.

    def loaded() -> _Reader:
        with locks.setdefault(os.getpid(), Lock()):
            return remembered()

    return loaded
