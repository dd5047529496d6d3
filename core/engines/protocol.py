"""What every engine can do."""

from collections.abc import Sequence
from typing import Protocol

from core.answers.rankings import Rankings
from core.answers.results import Decisions
from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.spans import Span
from core.trees.engine import TreeEngine


class Engine(Protocol):
    """`text` is prose. An engine may read its `protected` spans, but never changes them."""

    name: str
    alphabet: Alphabet

    @property
    def trees(self) -> TreeEngine:
        """The trees underneath, which give a single letter's forms."""

    @property
    def quick(self) -> "Engine":
        """The best engine within this one that keeps up with typing."""

    def decide(self, text: str, protected: list[Span], within: Span) -> Decisions:
        """Restore one stretch; the rest is its context."""

    def reach(self, text: str, start: int, end: int) -> Span:
        """The stretch that decisions in text[start:end] read."""

    def alternatives(self, text: str, protected: list[Span], words: Array, limit: int) -> Rankings:
        """For [word, start or end], ascending: each word's spellings, the chosen one first."""

    def explain(
        self, text: str, protected: list[Span], word: Span, paths: bool = False
    ) -> list[str]:
        """The reasons for a word's spelling; with `paths`, the trees' every step too."""

    def restore_prefix(self, word: str) -> str | None:
        """A half-typed word's accents, unless it is read like any other word."""

    def known_spellings(self, words: Sequence[str]) -> list[list[str]]:
        """For each word, the Hungarian ones with its bare letters, the commonest first."""

    def commonest_form(self, text: str) -> str:
        """Each bare word in its commonest spelling, as far as the engine knows words."""
