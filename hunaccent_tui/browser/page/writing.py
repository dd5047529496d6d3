"""The live document behind the page's text area. `editor.js` sends steps, and draws the view.

Offsets on the way in and out count UTF-16 units, as JavaScript does.
"""

import re
from collections.abc import Iterable
from itertools import accumulate, chain, pairwise
from typing import Any

from core import LiveDocument
from core.toolkit import CHOSEN, FREE, CurrentWord, Fragment, History, Location, Span, composed
from hunaccent_tui.browser.page import profile
from hunaccent_tui.browser.page.offers import offered
from hunaccent_tui.browser.runtime.restoring import restorer

_AT_ONCE = 30_000  # characters of a large paste


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _spans_in_units(text: str, spans: Iterable[Span]) -> list[Span]:
    steps = pairwise([0, *chain.from_iterable(spans)])
    edges = list(accumulate(_units(text[start:end]) for start, end in steps))
    return list(zip(edges[::2], edges[1::2], strict=True))


class Writing:
    """Its public methods, but for `view`, are the steps."""

    def __init__(self, draft: dict[str, Any] | None, start: int, end: int, text: str) -> None:
        """`draft` is an earlier view's. The rest is the edit that the text area has had since."""
        self._live = live = LiveDocument(restorer())
        live.find_entities = lambda text: ()  # The name recogniser is not worth its download.
        self._caret: Location = (0, 0)
        self._looks = False
        self._pick: object = None  # The step of the history that the latest pick made.
        self._doubts: dict[tuple[str, bytes], list[Span]] = {}
        if draft:
            marks = list(Fragment.of(draft["typed"], FREE).marks)
            for offset, letters in draft["chosen"]:
                marks[offset : offset + len(letters)] = letters
            live.load(Fragment(draft["typed"], "".join(marks)), tuple(draft["names"]), (0, 0))
        self.edit(start, end, text)
        live.history = History()

    def edit(self, start: int, end: int, text: str) -> None:
        self._caret = self._live.replace(self._location(start), self._location(end), text)
        self._looks = False

    def edit_at_caret(self, start: int, end: int, text: str) -> None:
        """For keys that came before the text area had heard where an undo left the caret."""
        caret = self._offset(self._caret)
        self.edit(max(caret + start, 0), max(caret + end, 0), text)

    def clear(self) -> None:
        self._caret, self._looks = self._live.replace((0, 0), self._live.end, ""), True

    def look(self, caret: int) -> None:
        """The user has moved the caret."""
        self._caret, self._looks = self._location(caret), True
        if self._caret != self._live.typing_at:
            self._live.finish_word()
            self._live.history.end_run()

    def rest(self) -> None:
        self._live.rest()
        self._looks = True

    def settle(self) -> None:
        self._live.settle()

    def reconsider(self) -> None:
        """The personal words or the learnt spellings have changed."""
        self._live.attach(restorer())

    def undo(self) -> None:
        if self._pick and self._pick is self._live.history.latest:
            profile.take_back()
            self.reconsider()
        self._caret, self._looks = self._live.undo() or self._caret, True

    def redo(self) -> None:
        self._caret, self._looks = self._live.redo() or self._caret, True

    def next_doubt(self, backwards: bool) -> None:
        """Only among those that are underlined."""
        self.settle()
        doubts = [
            ((row, start), (row, end))
            for row in range(len(self._live.lines))
            for start, end in self._live.doubtful(row)
        ]
        before = [end for _, end in doubts if end < self._caret]
        after = [end for start, end in doubts if start > self._caret]
        if ends := after + before or [end for _, end in doubts]:
            self._caret = ends[-1 if backwards else 0]
        self._looks = True

    def pick(self, offset: int, typed: str, spelling: str) -> None:
        word = CurrentWord.at(self._live, self._location(offset))
        if word is None or word.typed != typed:  # Keys have come since it was offered.
            return
        shown, before, is_prose = word.shown, word.before, not word.protected
        word.choose(spelling)
        self._caret, self._looks = (word.row, word.start + len(spelling)), True
        self._pick = self._live.history.latest
        if is_prose:
            profile.learn((word.row, word.start, typed), spelling, shown, before)
            self.reconsider()

    def view(self) -> dict[str, Any]:
        live = self._live
        is_behind = live.catch_up(_AT_ONCE)
        if not is_behind and (reading := live.next_reading()):
            reading.run()
            live.accept(reading)
            is_behind = True
        live.forget_changes()
        typed, marks = live.typed((0, 0), live.end)
        return {
            "draft": {
                "shown": live.shown((0, 0), live.end),
                "typed": typed,
                "chosen": [(run.start(), run[0]) for run in re.finditer(f"{CHOSEN}+", marks)],
                "names": live.names.spellings,
            },
            "behind": is_behind,
            "typing": not self._looks,
            "caret": self._offset(self._caret),
            "doubts": self._doubts_by_line(),
            "word": self._word() if self._looks and not is_behind else None,
        }

    def _doubts_by_line(self) -> list[list[Span]]:
        known, self._doubts, found = self._doubts, {}, []
        for row, line in enumerate(self._live.lines):
            text, key = line.shown, (line.shown, line.shown_confidence.tobytes())
            spans = known.get(key)
            if spans is None:
                spans = _spans_in_units(text, self._live.doubtful(row))
            self._doubts[key] = spans
            found.append(spans)
        return found

    def _word(self) -> dict[str, Any] | None:
        word = CurrentWord.at(self._live, self._caret)
        if word is None:
            return None
        spellings = offered(word.spellings(), composed(word.shown), composed(word.typed))
        spellings = [it for it in spellings if len(composed(it)) == len(composed(word.typed))]
        return {
            "start": self._offset((word.row, word.start)),
            "end": self._offset((word.row, word.end)),
            "typed": word.typed,
            "shown": word.shown,
            "spellings": spellings,
        }

    def _location(self, offset: int) -> Location:
        units = self._live.typed((0, 0), self._live.end).text.encode("utf-16-le", "surrogatepass")
        before = units[: 2 * offset].decode("utf-16-le", "surrogatepass")
        return before.count("\n"), len(before) - before.rfind("\n") - 1

    def _offset(self, location: Location) -> int:
        return _units(self._live.typed((0, 0), min(location, self._live.end)).text)


_writing: Writing


def apply(steps: list[list[Any]]) -> dict[str, Any]:
    """Each step is a method's name and its arguments. The first of all is "open"."""
    global _writing
    counts = profile.counts()
    for name, *arguments in steps:
        if name == "open":
            _writing = Writing(*arguments)
        else:
            getattr(_writing, name)(*arguments)
    return _writing.view() | {"learnt": profile.counts() if profile.counts() != counts else None}
