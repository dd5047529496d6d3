"""What a rewrite hands to the outputs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # `strip` starts without NumPy.
    from core.answers.results import Word
    from core.basics.arrays import Array


class ReportedWords(NamedTuple):
    """Some words of a part, in little memory. Words that rank alike share a list of options."""

    spans: "Array"  # int64 [word, start or end], in the part
    confidences: "Array"  # float64 [word]
    lists: "Array"  # int64 [word]
    counts: "Array"  # int64 [list]: how many options it has
    spellings: str  # each option's, with spaces between
    probabilities: "Array"  # float64 [option]


class Part(NamedTuple):
    """A stretch of an input, before and after."""

    typed: str
    text: str
    doubts: Sequence["Word"] = ()  # For the summary; their offsets count from this part's start.
    notices: Sequence[tuple[int, str]] = ()  # What prose was skipped: the input's line, and why.
    reported: Sequence[ReportedWords] = ()  # For --json.
    escaped: str | None = None  # `text`, where the file's reader needs it spelt otherwise.

    @property
    def is_changed(self) -> bool:
        return self.text != self.typed

    @property
    def written(self) -> str:
        return self.text if self.escaped is None else self.escaped
