"""Attributes and names that are made when they are first needed."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Generic, TypeVar

_Value = TypeVar("_Value")


class computed_once(Generic[_Value]):
    """As `functools.cached_property`, without the lock that it has in Python 3.11.

    That one lock serves all instances, so threads queue at it, and a child forked while it is held
    hangs for ever. Here two threads may at worst both compute the value, and the first one's stays.
    """

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type) -> _Value:
        if instance is None:
            return self  # type: ignore[return-value]
        return vars(instance).setdefault(self._compute.__name__, self._compute(instance))


def names_of_stub(module: str, file: str) -> Callable[[str], Any]:
    """A module's `__getattr__`, which imports a name from where the module's .pyi file does.

    The stub has one `from HOME import NAME as NAME` a line. A package's own modules count too.
    """
    stub = Path(file).with_suffix(".pyi").read_text("utf-8")
    lines = [line.split() for line in stub.splitlines() if line.startswith("from ")]
    homes = {name: home for _, home, _, name, *_ in lines}

    def find(name: str) -> Any:
        home = homes.get(name, module)
        if home != module and hasattr(import_module(home), name):
            value = getattr(sys.modules[home], name)
        elif not name.startswith("_") and _has_module(home, name):
            value = import_module(f"{home}.{name}")
        else:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        setattr(sys.modules[module], name, value)
        return value

    return find


def _has_module(package: str, name: str) -> bool:
    return hasattr(sys.modules[package], "__path__") and bool(find_spec(f"{package}.{name}"))
