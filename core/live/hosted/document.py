"""The editor's text, beside a live document that has the same letters as they were typed."""

import re
from collections.abc import Iterator
from os.path import commonprefix
from typing import TYPE_CHECKING, NamedTuple

from core.formats import FormatOptions
from core.live.document import LiveDocument
from core.live.history import Change, History
from core.live.hosted.run import Run
from core.live.hosted.surroundings import Hungarian, Surroundings
from core.live.line import FREE, Fragment, Location, is_letter, word_end, word_start
from core.live.spellings import without_accents
from core.text.alphabet import WORD, fold

if TYPE_CHECKING:
    from core.restorer import Restorer

_LINE_END = re.compile(r"\r\n?|\n")


class Respelling(NamedTuple):
    """Other accents for as many letters as `text` has."""

    row: int
    start: int
    text: str


class HostedDocument:
    """`held` is the editor's text, line by line. `live` shows what all of it would be restored to.

    `live` is not told of the accents that we have asked for, so it can still revise or doubt them.
    """

    def __init__(
        self, restorer: "Restorer", text: str, options: FormatOptions, fix_legacy: bool = False
    ) -> None:
        self.restorer = restorer
        self.held = _LINE_END.split(text)
        self.live = LiveDocument(restorer.quick, text, options.format, options.name, fix_legacy)
        self.live.release((0, 0), self.live.end)
        self.surroundings = Surroundings(restorer.guards, self.live.lines, options)
        self.run = Run.at((0, 0))
        self._asked_for: dict[Location, str] = {}  # the letters of our latest answer
        self._last_removed = ""

    @property
    def end(self) -> Location:
        return self.live.end

    @property
    def has_hungarian(self) -> bool:
        return self.surroundings.hungarian > Hungarian.NONE

    def follow_restorer(self, has_changed: bool = False) -> None:
        """The careful engine, whose encoder is large, is brought in by the first Hungarian."""
        restorer = self.restorer if self.has_hungarian else self.live.restorer
        if has_changed or restorer is not self.live.restorer:
            self.live.attach(restorer)

    def give_up_care(self) -> None:
        self.restorer = self.restorer.quick
        self.live.attach(self.restorer)

    def change(self, start: Location, end: Location, text: str) -> None:
        """Follow a change of the editor's. It may name far more text than really differs."""
        rows = _LINE_END.split(self.held[start[0]][: start[1]] + text + self.held[end[0]][end[1] :])
        old = self._held_between(start, end)
        before, after = self._shared_ends(old, text)
        low, high = (_after(start, old[:length]) for length in (before, len(old) - after))
        if start in self._asked_for and (start, end) != ((0, 0), self.end):
            self._take_as_done(start, low)
        if before + after < max(len(old), len(text)):
            self._edit(low, high, text[before : len(text) - after])
        for row, line in enumerate(rows, start[0]):
            if line != self.held[row]:
                self._respell(row, line)
        self.live.history = History()  # The editor has the undo.

    def ask_for(self, words: list[Respelling]) -> None:
        """Note an answer, to tell the changes that it brings from the user's own."""
        self._asked_for = {
            (row, column): letter
            for row, start, text in words
            for column, letter in enumerate(text, start)
        }

    def differences(self, start: Location, end: Location) -> Iterator[Respelling]:
        """What restoring a stretch would change, as of the live document's last `catch_up`."""
        for row in range(start[0], end[0] + 1):
            held, shown = self.held[row], self.live.lines[row].shown
            for word in WORD.finditer(held) if held != shown else ():
                restored = shown[word.start() : word.end()]
                if restored != word[0] and start < (row, word.end()) and (row, word.start()) < end:
                    yield Respelling(row, word.start(), restored)

    def _edit(self, start: Location, end: Location, text: str) -> None:
        removed, new_end = self._held_between(start, end), _after(start, text)
        (row, column), (last_row, end_column) = start, end
        first, last = self.held[row], self.held[last_row]
        is_typed = self._is_typed(text, removed)
        if not (is_typed and self._goes_on_with_run(start, end)):
            self.run = Run.at(start if is_typed else new_end)
        if is_typed:
            self.run.take_in(start, end, new_end)
        self._last_removed = removed if WORD.search(removed) else self._last_removed

        # In a word whose letters are edited, the accents that the user sees become their own.
        low = word_start(first, column) if _has_letter_at(0, text, removed) else column
        high = word_end(last, end_column) if _has_letter_at(-1, text, removed) else end_column
        word = first[low : word_end(first, low)]
        if is_letter(removed[:1]) and word != self.restorer.alphabet.strip(word):
            self.run.taken_back.setdefault((row, low), fold(word))
        self._retype((row, low), (last_row, high), first[low:column] + text + last[end_column:high])
        self.held[row : last_row + 1] = _LINE_END.split(first[:column] + text + last[end_column:])
        self._asked_for = {place: it for place, it in self._asked_for.items() if place < start}

    def _take_as_done(self, start: Location, end: Location) -> None:
        """The editor has touched letters that we asked for. If they are as before, the user undid.

        Emacs reports a fix and a quick undo of it as one change.
        """
        for (row, column), letter in self._asked_for.items():
            if start <= (row, column) < end:
                self.held[row] = self.held[row][:column] + letter + self.held[row][column + 1 :]

    def _respell(self, row: int, new: str) -> None:
        """Follow a line in which only accents have changed."""
        old, self.held[row] = self.held[row], new
        for word in WORD.finditer(new):
            (start, end), line = word.span(), self.live.lines[row]
            changed = [column for column in range(start, end) if old[column] != new[column]]
            expected = [(self._asked_for.pop((row, at), ""), line.marks[at]) for at in changed]
            if all(new[at] in letters for at, letters in zip(changed, expected, strict=True)):
                continue
            if self.run.holds(row, start, end):  # The user has undone or overruled us.
                self.live.choose((row, start), word[0])
            elif word[0] != line.shown[start:end]:
                self._retype((row, start), (row, end), word[0])

    def _retype(self, start: Location, end: Location, text: str) -> None:
        self.live.apply([Change(start, self.live.typed(start, end), Fragment.of(text, FREE))])
        self.surroundings.note_edit(start[0], end[0], _after(start, text)[0])

    def _is_typed(self, text: str, removed: str) -> bool:
        """Some editors report many keys at once. A block, or text that was here, is no typing."""
        if len(WORD.findall(text)) < 2:
            return len(text) < 2 or text != self._last_removed
        line = text.strip()
        if _LINE_END.search(line) or WORD.search(removed) or line in self._last_removed:
            return False
        return all(line != other.strip() for other in self.held)

    def _goes_on_with_run(self, start: Location, end: Location) -> bool:
        """Only blanks may lie between, as when an editor puts a new line's indent in itself."""
        low, high = min(end, self.run.end), max(start, self.run.start)
        return high[0] - low[0] <= 1 and not (low < high and self._held_between(low, high).strip())

    def _held_between(self, start: Location, end: Location) -> str:
        rows = range(start[0], end[0])
        text = "".join(self.held[row] + self.live.lines[row].end for row in rows)
        return (text + self.held[end[0]][: end[1]])[start[1] :]

    def _shared_ends(self, old: str, new: str) -> tuple[int, int]:
        """How many characters two texts share at their starts and their ends, accents aside."""
        if not old or not new:
            return 0, 0
        old, new = (without_accents(text, self.restorer.alphabet) for text in (old, new))
        # A CR LF pair is never parted.
        before = len(commonprefix([old, new]).removesuffix("\r"))  # noqa: RUF071
        after = commonprefix([old[before:][::-1], new[before:][::-1]])  # noqa: RUF071
        is_parted = any(text.endswith("\r" + after[::-1]) for text in (old, new))
        return before, len(after.removesuffix("\n") if is_parted else after)


def _after(start: Location, text: str) -> Location:
    """Where a text ends if it begins at `start`."""
    *whole, last = _LINE_END.split(text)
    return start[0] + len(whole), len(last) + (0 if whole else start[1])


def _has_letter_at(index: int, *texts: str) -> bool:
    return any(text and is_letter(text[index]) for text in texts)
