"""A run of typing into another program, which has all of the line but its open end.

What the program has been given cannot be changed, so a word stays open until it has settled, and
until it cannot turn out to begin an address.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from core.files.settings import load_settings
from core.live.document import LiveDocument
from core.live.history import History
from core.live.line import is_letter, word_start
from core.live.names import find_entities
from core.live.settling import unsettled_words, unsure_words
from core.live.spellings import spellings_of, without_accents
from core.text.alphabet import HUNGARIAN, LONGEST_WORD, WORD
from core.text.spans import Span

if TYPE_CHECKING:
    from core.live.format_reader import SlowReading
    from core.restorer import Restorer

KEPT_CONTEXT = 300  # characters before the caret
_MOST_OPEN = 200  # characters, for text without spaces
_MOST_CANDIDATES = 9
_LONGEST_GAP = 8  # between the last committed word and the open text, for it to be in reach

# Programs act on a mention, a tag, a command or an emoji's name while it is typed.
_FOR_THE_PROGRAM = re.compile(r"@|(?<!\w)[#/:]")
_DIGITS = "0123456789"
_ENDS_A_CLAUSE = ",!?"
# These may stay open behind an unsettled word. Other signs mean something to editors.
_CAN_WAIT = f" {_ENDS_A_CLAUSE}{_DIGITS}"
# After one of these, a word may yet turn out to begin an address or a name in code.
_JOINS = f"._-/\\=+{_DIGITS}"


class Pick(NamedTuple):
    spelling: str
    instead_of: str


class Composition:
    """A token is the text since the last space."""

    def __init__(
        self, before_caret: str, get_restorer: "Callable[[], Restorer | None]", may_learn: bool
    ) -> None:
        # Accents in the context would tell the restorer that the writer types their own.
        whole_words = word_start(before_caret, len(before_caret))
        context = (
            without_accents(before_caret[:whole_words], HUNGARIAN) + before_caret[whole_words:]
        )
        self.document = LiveDocument(text=context, fix_legacy=load_settings().fix_legacy)
        self.committed = before_caret  # The line as far as the program has it, in its spelling.
        self._line = self.document.lines[0]
        self._get_restorer, self._may_learn = get_restorer, may_learn
        self._picks: dict[int, Pick] = {}  # By their columns. They are learnt once committed.
        self._stays_bare = False

    @property
    def shown(self) -> str:
        """The open text."""
        return (self._line.typed if self._stays_bare else self._line.shown)[len(self.committed) :]

    @property
    def doubtful(self) -> list[Span]:
        start = len(self.committed)
        spans = () if self._stays_bare else self.document.doubtful(0, start)
        return [(max(low - start, 0), high - start) for low, high in spans]

    @property
    def unsure(self) -> list[Span]:
        return unsure_words(self._line.typed, self._line.shown_confidence, len(self.committed))

    @property
    def is_one_token(self) -> bool:
        return " " not in self._line.typed

    @property
    def is_behind(self) -> bool:
        document = self.document
        return document.behind if document.attached else self._get_restorer() is not None

    def holds(self, text: str) -> bool:
        """Whether this would go on with a word, and so certainly stay open."""
        is_for_us = is_letter(text[:1]) and not _FOR_THE_PROGRAM.search(self._token)
        return is_for_us and len(self.shown) < _MOST_OPEN

    def would_close_a_doubt(self, text: str) -> bool:
        """Whether this, or with no text any other key, would make an unsure word final."""
        self.document.rest()
        self.restore()
        may_wait = text and (text in _CAN_WAIT or self._is_joined_by(text))
        return self.unsure != (self._unsettled if may_wait else [])

    def type(self, text: str) -> str:
        """Gives what is final now. If nothing stays open, that ends with the text itself."""
        document, token = self.document, self._token
        holds, joins = self.holds(text), self._is_joined_by(text)
        document.restoring = not _FOR_THE_PROGRAM.search(token)
        document.replace(document.end, document.end, text)
        if holds:
            return ""
        typed, start = self._line.typed, len(self.committed)
        if text == "@":
            document.choose((0, len(typed) - len(token) - 1), token)
        self.restore()
        if len(typed) - start > _MOST_OPEN or not (joins or text in _CAN_WAIT):
            return self._commit(len(typed))
        if not document.attached:
            return "" if WORD.search(typed, start) else self._commit(len(typed))
        waiting = [low for low, _ in self._unsettled]
        if joins and not self.shown.endswith(typed[max(start, len(typed) - len(token) - 1) :]):
            waiting.append(len(typed) - 1)
        return self._commit(typed.rfind(" ", 0, min(waiting)) + 1 if waiting else len(typed))

    def delete(self) -> bool:
        """False if nothing is open, and the program has to delete."""
        was_open, end = bool(self.shown), self.document.end
        self.document.replace((0, max(end[1] - 1, 0)), end, "")
        self.committed = self.committed[: self.document.end[1]]
        return was_open

    def finish(self) -> str:
        """Commit all that is open, with the last word read as a whole one."""
        self.document.finish_word()
        self.restore()
        return self._commit(len(self._line.typed))

    def restore(self) -> None:
        """Catch up with the keys, if the model has loaded."""
        document = self.document
        if not document.attached:
            if (restorer := self._get_restorer()) is None:
                return
            restorer.personal.refresh()
            document.attach(restorer)
        # A click may come next, and commits what is shown. So letters that make a word are read
        # as that word, in its context, and only others as the beginning of one.
        if (typing := document.typing) and document.restorer.decider.known_spellings(
            self._line.typed[typing.start : typing.caret]
        ):
            document.rest()
        document.catch_up()
        self._stays_bare = self._may_be_a_user_name()

    def next_reading(self) -> "SlowReading | None":
        """The careful engine's, if an open word is unsure."""
        unsure = self.unsure
        return self.document.next_reading((0, unsure[0][0]), (0, unsure[-1][1])) if unsure else None

    def words_in_reach(self) -> list[Span]:
        """The open words and the last committed one, if they have other spellings."""
        self.document.finish_word()
        self.restore()
        typed, start = self._line.typed, len(self.committed)
        words = [word.span() for word in WORD.finditer(typed)] if self.document.attached else []
        closed = [word for word in words if start - _LONGEST_GAP <= word[1] <= start]
        return [
            (low, high)
            for low, high in [*closed[-1:], *(word for word in words if word[1] > start)]
            if high - low <= LONGEST_WORD
            and not _FOR_THE_PROGRAM.search(typed[:low].rpartition(" ")[2])
            and len(self.spellings((low, high))) > 1
        ]

    def spellings(self, word: Span) -> list[str]:
        """The present one first, then the likely ones, and the word as it was typed."""
        line = self._line
        found = spellings_of(
            self.document.restorer.quick, line.typed, word, line.protected, keep_accents=True
        )
        real = [spelling.text for spelling in found if spelling.real][: _MOST_CANDIDATES - 2]
        return list(dict.fromkeys([self._spelling(word), *real, line.typed[slice(*word)]]))

    def reopen(self, start: int) -> None:
        """The program gives back the committed text from here on."""
        self.document.choose((0, start), self.committed[start:])
        self.committed = self.committed[:start]
        self.restore()

    def pick(self, word: Span, spelling: str) -> None:
        start, present = word[0], self._spelling(word)
        if not self._line.protected_within(*word):
            earlier = self._picks.get(start)
            instead_of = earlier.instead_of if earlier and earlier.spelling == present else present
            self._picks[start] = Pick(spelling, instead_of)
        self.document.choose((0, start), spelling)
        self.restore()

    def learn(self, line: str) -> None:
        """Record the picks that stand in the line that the program now has."""
        for column in [column for column in self._picks if column < len(line)]:
            spelling, instead_of = self._picks.pop(column)
            word = WORD.match(line, column)
            if self._may_learn and word and word[0] == spelling != instead_of:
                self.document.restorer.personal.record_choice(spelling, instead_of, line[:column])

    @property
    def _token(self) -> str:
        return self._line.typed.rpartition(" ")[2]

    @property
    def _unsettled(self) -> list[Span]:
        return unsettled_words(self._line.typed, self._line.shown_confidence, len(self.committed))

    def _spelling(self, word: Span) -> str:
        return (self.committed + self.shown)[slice(*word)]

    def _is_joined_by(self, sign: str) -> bool:
        """A sign that also began the token closes it, as in `_fontos_`."""
        return sign in _JOINS and self._token[-1:].isalnum() and not self._token.startswith(sign)

    def _may_be_a_user_name(self) -> bool:
        """A field's only token, in lower case, needs to be an everyday word to count as prose."""
        line, typing = self._line, self.document.typing
        typed = line.typed
        if not self.is_one_token or not typed[:1].islower() or typed[-1] in _ENDS_A_CLAUSE:
            return False
        if line.shown == typed or self._picks or (typing and not typing.resting):
            return False
        word, *others = WORD.findall(line.shown)
        is_known = not others and self.document.restorer.decider.known_spellings(word)
        return not is_known or any(find_entities(word.capitalize()))

    def _commit(self, end: int) -> str:
        closed = self.shown[: max(end - len(self.committed), 0)]
        self.committed += closed
        self.learn(self.committed)
        if len(self.committed) > 2 * KEPT_CONTEXT:
            self._forget(len(self.committed) - KEPT_CONTEXT)
        return closed

    def _forget(self, characters: int) -> None:
        """A paragraph may be endless, and nothing typed is to pile up."""
        self.document.replace((0, 0), (0, characters), "")
        self.document.history = History()
        self.document.catch_up()
        self.committed = self.committed[characters:]
        self._picks = {column - characters: pick for column, pick in self._picks.items()}
