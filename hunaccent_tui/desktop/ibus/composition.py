"""A run of typing: a live document of one line, whose last few words are still open."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from core.toolkit import (
    LETTER,
    UNREAD,
    WORD,
    CurrentWord,
    History,
    LiveDocument,
    load_settings,
    spellings_of,
)
from hunaccent_tui.desktop.ibus.purpose import FieldPurpose

if TYPE_CHECKING:
    from core.toolkit import Restorer

OPEN_WORDS = 5  # The full engine reads as many after a word.
_MOST_OPEN = 200  # characters, for text without spaces
_CONTEXT = 300
_MOST_CANDIDATES = 9
_SIGN_OF_PROSE = re.compile(rf" |^{LETTER}+[!?,]")


class Pick(NamedTuple):
    spelling: str
    instead_of: str


class Composition:
    """The line holds the text before the caret, what has been committed, and the open text."""

    def __init__(
        self, before_caret: str, get_restorer: "Callable[[], Restorer | None]", field: FieldPurpose
    ) -> None:
        self.document = LiveDocument(text=before_caret, fix_legacy=load_settings().fix_legacy)
        self.candidates: list[str] = []  # while the user is choosing
        self.chosen = 0
        self._line = self.document.lines[0]
        self._open_from = len(before_caret)
        self._get_restorer, self._may_learn = get_restorer, not field.is_private
        self._may_be_an_address = field.may_be_an_address
        self._picks: dict[int, Pick] = {}  # By their columns. They are learnt once committed.

    @property
    def shown(self) -> str:
        line = self._line
        return (line.typed if self._is_held_back else line.shown)[self._open_from :]

    @property
    def _is_held_back(self) -> bool:
        """In a field that may be for an address, nothing changes until it plainly is none."""
        return self._may_be_an_address and not _SIGN_OF_PROSE.search(self._line.typed)

    @property
    def doubtful(self) -> list[tuple[int, int]]:
        start = self._open_from
        if self._is_held_back:
            return []
        return [
            (max(low - start, 0), high - start) for low, high in self.document.doubtful(0, start)
        ]

    @property
    def is_behind(self) -> bool:
        document = self.document
        return document.behind if document.attached else self._get_restorer() is not None

    @property
    def open_from(self) -> tuple[int, int]:
        return 0, self._open_from

    def type(self, text: str) -> None:
        self.candidates = []
        self.document.replace(self.document.end, self.document.end, text)

    def delete(self) -> bool:
        """False if nothing is open, and the program has to delete."""
        if not self.shown:
            return False
        self.candidates = []
        end = self.document.end
        self.document.replace((0, end[1] - 1), end, "")
        return True

    def restore(self) -> None:
        """Catch up with the keys."""
        document = self.document
        if not document.attached:
            restorer = self._get_restorer()
            assert restorer, "without one, nothing is behind"
            restorer.personal.refresh()
            document.attach(restorer)
        # Enter may come next, and will send what is shown. So letters that make a word are read
        # as that word, in its context, and only others as the beginning of one.
        if (typing := document.typing) and document.restorer.decider.known_spellings(
            self._line.typed[typing.start : typing.caret]
        ):
            document.rest()
        document.catch_up()

    def close_old_words(self) -> str:
        """Give the words that are no longer to be open."""
        if self.document.typing:
            return ""
        start, typed = self._open_from, self._line.typed
        starts = [start + word.start() for word in re.finditer(r"\S+", typed[start:])]
        end = starts[-OPEN_WORDS] if len(starts) > OPEN_WORDS else start
        # Under fast typing, words wait a little longer for their careful reading.
        if self.document.careful and UNREAD in self._line.review[start:end]:
            end = starts[-2 * OPEN_WORDS] if len(starts) > 2 * OPEN_WORDS else start
        if len(typed) - end > _MOST_OPEN:
            end = len(typed)
        closed, self._open_from = self.shown[: end - start], end
        self._learn(end)
        if end > 2 * _CONTEXT:
            self._forget(end - _CONTEXT)
        return closed

    def cycle(self, step: int, index: int | None = None) -> bool:
        """Give the last word another spelling. False if it has none."""
        if (word := self._last_word()) is None:
            return False
        if not self.candidates:
            found = spellings_of(
                self.document.restorer.quick,
                self._line.typed,
                (word.start, word.end),
                self._line.protected,
                keep_accents=True,
            )
            real = [spelling.text for spelling in found if spelling.real]
            spellings = list(dict.fromkeys([word.shown, *real[: _MOST_CANDIDATES - 2], word.typed]))
            if len(spellings) == 1:
                return False
            self.candidates, self.chosen = spellings, 0
        self.chosen = (self.chosen + step if index is None else index) % len(self.candidates)
        self._pick(word, self.candidates[self.chosen])
        return True

    def take_as_typed(self) -> bool:
        """False if there is nothing to take back, nor a choice to end."""
        was_choosing, self.candidates = bool(self.candidates), []
        word = self._last_word()
        if word is None or word.shown == word.typed:
            return was_choosing
        self._pick(word, word.typed)
        return True

    def close(self) -> None:
        self._learn(len(self._line.typed))

    def _last_word(self) -> CurrentWord | None:
        word = CurrentWord.at(self.document, self.document.end) if self.document.attached else None
        return word if word and word.start >= self._open_from and not self._is_held_back else None

    def _pick(self, word: CurrentWord, spelling: str) -> None:
        if not word.protected:
            earlier = self._picks.get(word.start)
            is_same_word = earlier and earlier.spelling == word.shown
            instead_of = earlier.instead_of if earlier and is_same_word else word.shown
            self._picks[word.start] = Pick(spelling, instead_of)
        self.document.finish_word()
        self.document.choose((0, word.start), spelling)
        self.document.catch_up()

    def _forget(self, characters: int) -> None:
        """A paragraph may be endless, and nothing typed is to pile up."""
        self.document.replace((0, 0), (0, characters), "")
        self.document.history = History()
        self.document.catch_up()
        self._open_from -= characters
        self._picks = {column - characters: pick for column, pick in self._picks.items()}

    def _learn(self, end: int) -> None:
        shown = self._line.shown
        for column in [column for column in self._picks if column < end]:
            spelling, instead_of = self._picks.pop(column)
            word = WORD.match(shown, column)
            if self._may_learn and word and word[0] == spelling != instead_of:
                self.document.restorer.personal.record_choice(spelling, instead_of, shown[:column])
