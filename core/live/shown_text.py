"""Lines of typed text, and the work that keeps what they show up to date."""

import sys
from collections.abc import Iterator, Sequence
from os import PathLike
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError
from core.live.accents_only import AccentsOnly
from core.live.line import KEPT, UNSCANNED, Fragment, Line, LinePart, Location, end_marks
from core.live.names import Names
from core.live.overlay import Typing, complete_prefix, show
from core.text.spans import Span

if TYPE_CHECKING:
    from core.answers.results import Notice
    from core.formats import Prose
    from core.live.excerpts import Excerpt
    from core.live.format_reader import FormatReader, SlowReading
    from core.live.quick_pass import QuickPass
    from core.restorer import Restorer

# Reading a format takes about as long as restoring this many times its text.
_FORMAT_COST = 6


class ShownText:
    """The half of a LiveDocument that asks the restorer.

    An edit only notes what it has made stale; `catch_up` asks the quick engine, so a burst of keys
    costs one query and a large paste can be worked off in slices. Slower work waits in
    `next_reading`, and `settle` does what is left of it. A restorer may be attached later.
    """

    def __init__(
        self,
        restorer: "Restorer | None" = None,
        text: str = "",
        format: str | None = None,
        name: str | PathLike[str] | None = None,
        fix_legacy: bool = False,
    ) -> None:
        self.lines = [Line(*line) for line in Fragment.of(text, KEPT).lines()]
        self.names = Names()
        self.format, self.name, self.fix_legacy = format, name, fix_legacy
        self.accents_only: AccentsOnly | None = None  # if the text is an office document's
        self.length = len(text)
        self.typing: Typing | None = None
        # The lines in which words have changed by themselves; see `Line.changed`.
        self.changed_lines: set[Line] = set()
        self.readings_taken = 0  # Each may have changed what is shown.
        self._opening = ""
        self._restorer: Restorer | None = None
        self._quick_pass: QuickPass | None = None
        self._format_reader: FormatReader | None = None
        if restorer:
            self.attach(restorer)

    def attach(self, restorer: "Restorer") -> None:
        """Start to use a restorer; call it again when its personal words or the format change."""
        from core.formats import UNKNOWN, UNNAMED, FormatOptions, choose_format
        from core.live.excerpts import LineReader
        from core.live.format_reader import FormatReader
        from core.live.quick_pass import QuickPass

        options = FormatOptions(self.format, self.name)

        def read(source: str) -> "Prose":
            if self.accents_only:
                return self.accents_only.prose(restorer)
            return restorer.guards.read(source, options, is_being_typed=True)

        # The reader gives both engines their context, so it goes by the one that reads further.
        common = restorer, self.lines, self.fix_legacy and not self.accents_only
        self._opening, plain = self._shebang, (UNNAMED, UNKNOWN)
        named = bool(self.accents_only) or choose_format(options, self._opening) not in plain
        self._format_reader = FormatReader(*common, read) if named else None
        reader = self._format_reader or LineReader(*common)
        for line in self.lines:
            line.mark_stale(0, len(line.typed))
            line.state_before = UNSCANNED
        self._restorer, self._quick_pass = restorer, QuickPass(restorer.quick, self.lines, reader)
        self.typing = self.typing and self.typing._replace(holding=False, placed=not named)

    @property
    def attached(self) -> bool:
        return self._restorer is not None

    @property
    def behind(self) -> bool:
        """Whether the restorer has edits to catch up with."""
        return self.behind_at(self.end[0])

    def behind_at(self, row: int) -> bool:
        return self._quick_pass is not None and (self._quick_pass.busy(row) or self._format_waits)

    @property
    def notices(self) -> Sequence["Notice"]:
        """Where prose may have been skipped, as of the last `catch_up`."""
        return self._quick_pass.reader.notices if self._quick_pass else ()

    @property
    def restorer(self) -> "Restorer":
        if self._restorer is None:
            raise HunaccentError("the document has no restorer yet")
        return self._restorer

    @property
    def best_restorer(self) -> "Restorer":
        """The one that has the last word on a document of this size."""
        if self.accents_only:
            from core.restorer import LONGEST_CAREFUL_DOCUMENT

            is_short = self.length <= LONGEST_CAREFUL_DOCUMENT
            return self.restorer if is_short else self.restorer.quick
        return self.restorer.for_size(self.length)

    @property
    def careful(self) -> bool:
        return self.best_restorer is not self.restorer.quick

    @property
    def end(self) -> Location:
        return len(self.lines) - 1, len(self.lines[-1].typed)

    @property
    def typing_at(self) -> Location | None:
        """The caret, while a word is half typed."""
        return self.typing and (self.typing.row, self.typing.caret)

    @property
    def text(self) -> str:
        """What is shown, once the restorer has caught up."""
        self.catch_up(up_to=self.end_of_new_text[0])
        return self.shown((0, 0), self.end)

    @property
    def end_of_new_text(self) -> Location:
        """The end of the last line that is not simply the file's. Below it nothing can change."""
        for row in reversed(range(len(self.lines))):
            line = self.lines[row]
            if line.marks.strip(KEPT) or line.shown != line.typed:
                return row, len(line.typed)
        return 0, 0

    def shown(self, start: Location, end: Location) -> str:
        return "".join(line.shown[part] + tail for line, part, tail in self._parts(start, end))

    def typed(self, start: Location, end: Location) -> Fragment:
        parts = list(self._parts(start, end))
        return Fragment(
            "".join(line.typed[part] + tail for line, part, tail in parts),
            "".join(line.marks[part] + end_marks(tail) for line, part, tail in parts),
        )

    def catch_up(self, budget: int = sys.maxsize, up_to: int = sys.maxsize) -> bool:
        """Restore what was edited, or about `budget` characters of it, as far as the row `up_to`.

        True if more is left.
        """
        if self._quick_pass is None:
            return False
        if self._shebang != self._opening:
            self.attach(self.restorer)
        if self._format_waits and self.length * _FORMAT_COST <= budget:
            assert self._format_reader
            self._read_now(self._format_reader.reading())
        if self._quick_pass.busy(up_to := min(up_to, self.end[0])):
            self._show_rows(self._quick_pass.work(budget, up_to, self._can_wait, self.careful))
        return self._quick_pass.busy(self.end[0])

    def next_reading(
        self, start: Location = (0, 0), end: Location | None = None, proofread: bool = False
    ) -> "SlowReading | None":
        """The next slow job between two places: `run()` it on any thread, then `accept` it here.

        With `proofread`, opened and pasted text is also read for wrong accents. Call it once the
        document has caught up.
        """
        from core.live import readings

        if self._format_waits:
            assert self._format_reader
            return self._format_reader.reading()
        end = end or self.end
        if (
            self._quick_pass is None
            or self._quick_pass.busy(end[0])
            or self._quick_pass.reader.outdated
        ):
            return None
        size = readings.CAREFUL_SIZE if self.careful else readings.QUICK_SIZE
        busy_row = self.typing.row if self.typing and not self.typing.resting else -1
        for kind in (readings.Review,) * self.careful + (readings.Proof,) * proofread:
            if parts := readings.pending_parts(kind, self.lines, start, end, size, busy_row):
                return kind(self.best_restorer, self._quick_pass.reader, self.lines, parts)
        return None

    def accept(self, reading: "SlowReading") -> None:
        """Take in a reading that has run, unless edits have overtaken it."""
        from core.live.readings import Review

        assert self._quick_pass
        if isinstance(reading, Review):
            if reading.still_holds(self._quick_pass.reader):
                reading.write()
                self.readings_taken += 1
                self._show_rows([part.row for part in reading.parts])
        elif self._format_reader and (rows := self._format_reader.accept(reading)) is not None:
            if self.typing:
                self.typing = self.typing._replace(placed=True)
                self._revisit(self.typing.row)
            for row in (min(rows), max(rows)) if rows else ():
                self._quick_pass.note_edit(row, row, row)

    def excerpt(self, row: int, start: int, end: int) -> "Excerpt":
        """A stretch of a line, with the context that its decisions read."""
        assert self._quick_pass
        return self._quick_pass.reader.excerpt([LinePart(row, start, end)])

    def rest(self) -> None:
        """Show the half-typed word as `settle` would, until its next letter comes."""
        if self.typing and not self.typing.resting:
            self._leave_word(self.typing._replace(resting=True))

    def finish_word(self) -> None:
        """Take the half-typed word as complete, and let the words around it follow."""
        self._leave_word(None)

    def settle(self) -> str:
        """The finished text: without choices, what restoring the whole typed text gives."""
        self.finish_word()
        self._read_all((0, 0), self.end_of_new_text, proofread=False)
        return self.text

    def forget_changes(self) -> None:
        for line in self.changed_lines:
            line.changed = []
        self.changed_lines.clear()

    def doubtful(self, row: int, start: int = 0, end: int | None = None) -> Iterator[Span]:
        """The doubtful words that overlap a stretch of a row."""
        if self._quick_pass is None:
            return iter(())
        from core.live.doubts import doubtful_words

        line = self.lines[row]
        return doubtful_words(line, start, len(line.typed) if end is None else end)

    def next_doubtful(self, cursor: Location, backwards: bool = False) -> Location | None:
        """The end of the next doubtful word, in opened and pasted text too. It wraps around."""
        from core.live.doubts import next_doubt
        from core.live.readings import CAREFUL_SIZE, QUICK_SIZE

        self.finish_word()
        size = CAREFUL_SIZE if self.careful else QUICK_SIZE
        return next_doubt(self.lines, cursor, backwards, size, self._read_all)

    def known_doubts(self) -> list[Location]:
        """The ends of the doubtful words, as far as the text has been read."""
        from core.live.doubts import doubt_ends

        return [(row, end) for row, line in enumerate(self.lines) for end in doubt_ends(line)]

    @property
    def _shebang(self) -> str:
        """It may pick the format of a text that has no telling name."""
        return self.lines[0].typed if self.lines[0].typed.startswith("#!") else ""

    @property
    def _format_waits(self) -> bool:
        """More letters do not change whether a word is prose, so its end is time enough."""
        within_word = self.typing and self.typing.placed and not self.typing.resting
        return bool(self._format_reader and self._format_reader.outdated and not within_word)

    def _read_all(self, start: Location, end: Location, proofread: bool = True) -> None:
        self.catch_up(up_to=end[0])
        while reading := self.next_reading(start, end, proofread):
            self._read_now(reading)

    def _read_now(self, reading: "SlowReading") -> None:
        reading.run()
        self.accept(reading)

    def _leave_word(self, successor: Typing | None) -> None:
        if typing := self.typing:
            if self._restorer:
                complete_prefix(self.lines[typing.row], self._restorer.quick, typing)
            self.typing = successor
            self._revisit(typing.row)

    def _revisit(self, row: int) -> None:
        self.lines[row].state_before = UNSCANNED
        if self._quick_pass:
            self._quick_pass.note_edit(row, row, row)

    def _parts(self, start: Location, end: Location) -> Iterator[tuple[Line, slice, str]]:
        """Each line of a stretch, with the columns and the line end that it covers."""
        for row in range(start[0], end[0] + 1):
            line, low = self.lines[row], start[1] if row == start[0] else 0
            if row == end[0]:
                yield line, slice(low, end[1]), ""
            else:
                yield line, slice(low, None), line.end

    def _can_wait(self, row: int) -> bool:
        """A line that holds still around a prefix shows nothing of what is decided for it."""
        typing = self.typing
        if typing is None or typing.row != row or not typing.holding or typing.resting:
            return False
        return typing.prefix_in(self.lines[row], self.restorer.quick) is not None

    def _show_rows(self, rows: Sequence[int]) -> None:
        for row in rows:
            self._show(row)
        for row in self._format_reader.follow_mirrors() if self._format_reader and rows else ():
            self._show(row)

    def _show(self, row: int) -> None:
        if self._restorer is None:
            return
        typing = self.typing if self.typing and self.typing.row == row else None
        show(self.lines[row], self._restorer.quick, self.names, typing)
        if self.lines[row].changed:
            self.changed_lines.add(self.lines[row])
        if typing and not self.lines[row].stale:
            self.typing = typing._replace(holding=True)
