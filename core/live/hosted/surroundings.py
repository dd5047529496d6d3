"""Finds the prose around an edit without reading the whole text, however long that is.

A reading runs from a fresh row above all that was edited since the last one, to a fresh row below.
If that row is still fresh, the edits have opened nothing, and the rest of the text reads as before.
"""

from enum import IntEnum
from itertools import accumulate
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.formats import OPENING, UNKNOWN, UNNAMED, Format, FormatOptions, Prose, choose_format
from core.formats.guards import left_whole
from core.formats.proof import Proof
from core.formats.registry import SHEBANGS
from core.live.hosted.fresh_rows import fresh_rows, has_fresh_rows
from core.live.line import Line
from core.text.alphabet import WORD

if TYPE_CHECKING:
    from core.formats.guards import Guards

_CONTEXT_ROWS = 2  # above an edit, for a sentence that began there
_MOST_ROWS_BELOW = 60
_OPENING_ROWS = 50  # They hold what tells a file's kind.


class Hungarian(IntEnum):
    """How much of a text is shown to be Hungarian."""

    NONE = 0
    SOME = 1
    MOST = 2


class Passage:
    """A copy of some rows, after the `head` that they cannot be read without."""

    def __init__(
        self, around: "Surroundings", format: Format, rows: range, head: str, is_whole: bool
    ) -> None:
        self.format, self.rows, self.is_whole = format, rows, is_whole
        self.hungarian = around.hungarian
        self._guards, self._options = around.guards, around.options
        texts = [line.typed + line.end for line in around.lines[rows.start : rows.stop]]
        self.starts = list(accumulate(map(len, texts), initial=len(head)))
        self._head, self._source = head, head + "".join(texts)
        self.fresh: list[int] = []  # counted from its first row

    def read(self) -> Prose:
        """Its guarded prose. Any thread may call this."""
        source, guards = self._source, self._guards
        try:
            found = self.format.find_prose(source, self._options)
        except HunaccentError:
            return left_whole(Prose(source, source))
        if self.is_whole:
            self.hungarian = how_hungarian(guards, found.text)
        # Elsewhere "Set" or "var" is as likely to open an English sentence.
        is_expected = self.hungarian is Hungarian.MOST
        prose = guards.guard(found, Proof.NOT_FOREIGN if is_expected else Proof.ANY_HUNGARIAN)
        # Plain text has its blocks found by the guards.
        laid_out = prose if self.format is UNNAMED else found
        above = self._head.count("\n")
        rows = fresh_rows(self.format, laid_out, [0] * above + self.starts)
        self.fresh = [row - above for row in rows if row >= above]
        return prose


class Surroundings:
    def __init__(self, guards: "Guards", lines: list[Line], options: FormatOptions) -> None:
        self.guards, self.lines, self.options = guards, lines, options
        self.hungarian = Hungarian.NONE
        self._format = self._choose_format()
        self._is_fresh = bytearray(len(lines))
        self._edited: range | None = range(len(lines))

    @property
    def is_edited(self) -> bool:
        """Whether some rows have changed since a reading last covered them."""
        return self._edited is not None

    def note_edit(self, first: int, old_last: int, new_last: int) -> None:
        self._is_fresh[first : old_last + 1] = bytes(new_last + 1 - first)
        before = self._edited or range(first, first)
        further = max(before.stop - 1 - old_last, 0)
        self._edited = range(min(before.start, first), new_last + 1 + further)
        if first == 0 and (format := self._choose_format()) is not self._format:
            self._format, self._edited = format, range(len(self.lines))

    def whole(self) -> Passage:
        return Passage(self, self._format, range(len(self.lines)), "", is_whole=True)

    def passage(self, rows: range) -> Passage:
        """The least that must be read to find the prose of some rows."""
        edited = self._edited or rows
        first, after = min(rows.start, edited.start), max(rows.stop, edited.stop)
        limit = min(after + _MOST_ROWS_BELOW, len(self.lines))
        end = self._is_fresh.find(1, after, limit) + 1 or limit
        begin = self._fresh_row_above(first - _CONTEXT_ROWS, end)
        if not has_fresh_rows(self._format) or (begin, end) == (0, len(self.lines)):
            return self.whole()
        return Passage(self, self._format, range(begin, end), self._head(begin), is_whole=False)

    def accept(self, passage: Passage) -> bool:
        """Take in a passage that was read with no edit since. False if it cannot be trusted."""
        begin, end = passage.rows.start, passage.rows.stop
        is_fresh = bytearray(end - begin)
        for row in passage.fresh:
            is_fresh[row] = 1
        if begin > 0 and self._format is not UNNAMED:
            # The rows above the edits must read as they did when more of the text was read.
            unedited = min((self._edited or passage.rows).start, end) - begin
            if is_fresh[:unedited] != self._is_fresh[begin : begin + unedited]:
                self._edited = range(len(self.lines))
                return False
        if end == len(self.lines) or is_fresh[-1] & self._is_fresh[end - 1]:
            self._is_fresh[begin:end], self._edited = is_fresh, None
        self.hungarian = passage.hungarian
        return True

    def _fresh_row_above(self, row: int, end: int) -> int:
        """One that is indented no deeper than the lines after it, or Python would stumble there."""
        least = min(filter(None, map(_indent, self.lines[max(row, 0) : end])), default=0)
        for above in range(row - 1, 0, -1):
            indent = _indent(self.lines[above])
            if self._is_fresh[above] and (indent <= least or not least):
                return above
            least = min(filter(None, (least, indent)), default=0)
        return 0

    def _head(self, begin: int) -> str:
        """A shebang names the language, and LaTeX's preamble says which commands hold code."""
        rows = int(self.lines[0].typed.startswith(SHEBANGS))
        if self._format.name == "latex":
            rows = self._is_fresh.find(1)
        return "".join(line.typed + "\n" for line in self.lines[: min(rows, begin)])

    def _choose_format(self) -> Format:
        opening = "\n".join(line.typed[:OPENING] for line in self.lines[:_OPENING_ROWS])
        format = choose_format(self.options, opening)
        return UNNAMED if format is UNKNOWN else format


def how_hungarian(guards: "Guards", prose: str) -> Hungarian:
    if not WORD.search(prose) or guards.refusal_of_long_text(prose, Proof.A_HUNGARIAN_SENTENCE):
        return Hungarian.NONE
    is_less = guards.refusal_of_long_text(prose, Proof.MOSTLY_HUNGARIAN)
    return Hungarian.SOME if is_less else Hungarian.MOST


def _indent(line: Line) -> int:
    """0 for a blank line too."""
    text = line.typed.lstrip()
    return len(line.typed) - len(text) if text else 0
