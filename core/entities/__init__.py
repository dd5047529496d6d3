"""Named entities. The package is also the function: `core.entities(text)` gives a text's names."""

import sys
from functools import cache
from types import ModuleType

from core.entities.labels import KINDS, Entity
from core.entities.recogniser import Recogniser

__all__ = ["KINDS", "Entity", "Recogniser", "find"]

_shipped = cache(Recogniser.load)


def find(text: str) -> list[Entity]:
    """The names in a text, in order, by the shipped model."""
    return _shipped().find(text)


class _CallablePackage(ModuleType):
    __call__ = staticmethod(find)


sys.modules[__name__].__class__ = _CallablePackage
