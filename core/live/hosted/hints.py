"""The words that are worth a look, and what the user can do about one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Self

from core.live.current_word import CurrentWord
from core.live.hosted.document import HostedDocument, Respelling
from core.live.line import Location
from core.live.spellings import Spelling, composed
from core.text.alphabet import fold


class Hint(NamedTuple):
    word: Respelling  # as it would be restored
    differs: bool  # from the editor's text
    is_doubtful: bool


def hints(document: HostedDocument) -> Iterator[Hint]:
    """Those nearest to the latest edit come first. The live document must have caught up."""
    caret = document.run.caret
    for row in sorted(range(len(document.held)), key=lambda row: abs(row - caret[0])):
        for hint in _hints_in(document, row):
            end = hint.word.start + len(hint.word.text)
            is_half_typed = (row, end) == caret and document.run.start < caret
            if not is_half_typed:
                yield hint


def _hints_in(document: HostedDocument, row: int) -> Iterator[Hint]:
    held, line = document.held[row], document.live.lines[row]
    is_sure = min(line.shown_confidence, default=1) == 1  # as all lines of code are
    doubtful = set() if is_sure else set(document.live.doubtful(row))
    differences = document.differences((row, 0), (row, len(held)))
    differing = {(start, start + len(text)) for _, start, text in differences}
    # With no Hungarian in sight, a doubtful word is likelier to be English.
    for span in sorted(differing | doubtful if document.has_hungarian else differing - doubtful):
        word = Respelling(row, span[0], line.shown[slice(*span)])
        yield Hint(word, span in differing, span in doubtful)


@dataclass(frozen=True)
class HostedWord:
    """A word of prose, in a document that has caught up. It is valid until the next edit."""

    document: HostedDocument
    current: CurrentWord

    @classmethod
    def within(cls, document: HostedDocument, start: Location, end: Location) -> Self | None:
        """The word that holds a cursor, or all of a selection."""
        word = CurrentWord.at(document.live, start) if start <= document.end else None
        if word and word.start <= start[1] and end <= (word.row, word.end) and not word.protected:
            return cls(document, word)
        return None

    @property
    def held(self) -> str:
        word = self.current
        return self.document.held[word.row][word.start : word.end]

    @property
    def has_hint(self) -> bool:
        found = _hints_in(self.document, self.current.row)
        return any(hint.word.start == self.current.start for hint in found)

    def spellings(self, found: list[Spelling]) -> list[Spelling]:
        """The real words among the answers to `current.query()`, the restorer's choice first."""
        shown = composed(self.current.shown)
        spellings = [
            spelling
            for spelling in self.current.spellings(found)
            if spelling.real or composed(spelling.text) == shown
        ]
        return sorted(spellings, key=lambda spelling: composed(spelling.text) != shown)

    def explainer(self) -> Callable[[], str]:
        """Tells, on any thread, why the word is restored as it is."""
        word, live = self.current, self.document.live
        excerpt = live.excerpt(word.row, word.start, word.end)
        return partial(live.best_restorer.explain, excerpt.prose, excerpt.places[0][0])

    def pick(self, spelling: str) -> bool:
        """Note a spelling that the editor puts in by itself. False if it is another word's."""
        is_this_word = fold(spelling) == fold(self.held)
        if is_this_word and len(spelling) == len(self.held):
            self.current.choose(spelling)
        return is_this_word

    def personal_entry(self) -> str | None:
        """The entry that keeps it as it stands in the editor. An ending can have none."""
        word = self.current
        if word.before.endswith("-") and word.compound == word.shown:
            return None
        entry = word.compound.replace(word.shown, self.held, 1)
        # A capital makes the entry a name, so that of a sentence's first word has to go.
        return entry if word.could_be_name() else entry.lower()
