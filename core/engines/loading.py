"""Which engines a model has, and their loading. Importing this loads no NumPy."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError, ModelError
from core.basics.messages import later

if TYPE_CHECKING:
    from core.engines.protocol import Engine

ENGINES = ("trees", "full", "careful")  # Each builds on the one before it.
_OWN_PARTS = {"full": ("lexicon", "speller", "ranker"), "careful": ("careful",)}


def engines_in(model: Path) -> list[str]:
    """The engines that a model has parts of and that can run here, the best last."""
    held = (name for name, parts in _OWN_PARTS.items() if any((model / p).exists() for p in parts))
    return ["trees", *(name for name in held if name != "careful" or not careful_obstacle())]


def careful_obstacle() -> str | None:
    """Why the careful engine cannot run here, if it cannot. The runtime itself is slow to load."""
    if not (find_spec("onnxruntime") and find_spec("sentencepiece")):
        return later(
            "the careful engine needs onnxruntime and sentencepiece, which are installed only "
            "with Python 3.14 or older (3.13 on an Intel Mac)"
        )
    if sys.platform == "win32":
        import ctypes

        try:
            ctypes.WinDLL("msvcp140_1")
        except OSError:
            return later(
                "the careful engine needs Microsoft's Visual C++ Redistributable: install it"
            )
    return None


def load_engine(name: str, model: Path) -> "Engine":
    if name not in ENGINES:
        raise HunaccentError(
            "there is no engine {name!r}: choose careful, full or trees", name=name
        )
    from core.trees.engine import TreeEngine

    trees = TreeEngine.load(model)
    if name == "careful" and (obstacle := careful_obstacle()):
        raise HunaccentError(obstacle)
    if name not in (held := engines_in(model)):
        raise ModelError(
            "the model in {model} has only {names}: choose from those",
            model=model,
            names=" and ".join(held),
        )
    if name == "trees":
        return trees
    from core.words.engine import WordEngine

    full = WordEngine.load(model, trees)
    if name == "full":
        return full
    from core.careful.engine import CarefulEngine

    return CarefulEngine(full, model)
