"""What every engine can do, and how one is loaded from a model's folder."""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from core.errors import HunaccentError, ModelError

if TYPE_CHECKING:
    from core.model_store import Array
    from core.rankings import Rankings
    from core.results import Decisions
    from core.text.alphabet import Alphabet
    from core.text.spans import Span
    from core.trees.engine import TreeEngine

ENGINES = ("trees", "full", "careful")  # Each builds on the one before it.
_OWN_PARTS = {"full": ("lexicon", "speller", "ranker"), "careful": ("careful",)}


class Engine(Protocol):
    """`text` is prose. An engine may read its `protected` spans, but never changes them."""

    name: str
    alphabet: "Alphabet"

    @property
    def trees(self) -> "TreeEngine":
        """The trees underneath, which give a single letter's forms."""

    @property
    def quick(self) -> "Engine":
        """The best engine within this one that keeps up with typing."""

    def decide(self, text: str, protected: list["Span"], within: "Span") -> "Decisions":
        """Restore one stretch; the rest is its context."""

    def reach(self, text: str, start: int, end: int) -> "Span":
        """The stretch that decisions in text[start:end] read."""

    def alternatives(
        self, text: str, protected: list["Span"], words: "Array", limit: int
    ) -> "Rankings":
        """For [word, start or end], ascending: each word's spellings, the chosen one first."""

    def explain(
        self, text: str, protected: list["Span"], word: "Span", paths: bool = False
    ) -> list[str]:
        """The reasons for a word's spelling; with `paths`, the trees' every step too."""

    def restore_prefix(self, word: str) -> str | None:
        """A half-typed word's accents, unless it is read like any other word."""

    def known_spellings(self, words: Sequence[str]) -> list[list[str]]:
        """For each word, the Hungarian ones with its bare letters, the commonest first."""

    def commonest_form(self, text: str) -> str:
        """Each bare word in its commonest spelling, as far as the engine knows words."""


def engines_in(model: Path) -> list[str]:
    """The engines that a model has parts of and that can run here, the best last."""
    held = (name for name, parts in _OWN_PARTS.items() if any((model / p).exists() for p in parts))
    return ["trees", *(name for name in held if name != "careful" or not careful_obstacle())]


def careful_obstacle() -> str | None:
    """Why the careful engine cannot run here, if it cannot. The runtime itself is slow to load."""
    if not (find_spec("onnxruntime") and find_spec("sentencepiece")):
        return (
            "the careful engine needs onnxruntime and sentencepiece, which are installed only "
            "with Python 3.14 or older (3.13 on an Intel Mac)"
        )
    if sys.platform == "win32":
        import ctypes

        try:
            ctypes.WinDLL("msvcp140_1")
        except OSError:
            return "the careful engine needs Microsoft's Visual C++ Redistributable: install it"
    return None


def load_engine(name: str, model: Path) -> Engine:
    if name not in ENGINES:
        raise HunaccentError(f"there is no engine {name!r}: choose careful, full or trees")
    from core.trees.engine import TreeEngine

    trees = TreeEngine.load(model)
    if name == "careful" and (obstacle := careful_obstacle()):
        raise HunaccentError(obstacle)
    if name not in (held := engines_in(model)):
        raise ModelError(f"the model in {model} has only {' and '.join(held)}: choose from those")
    if name == "trees":
        return trees
    from core.words.engine import WordEngine

    full = WordEngine.load(model, trees)
    if name == "full":
        return full
    from core.careful.engine import CarefulEngine

    return CarefulEngine(full, model)
