"""The word at the cursor: its spellings, and the user's choice among them."""

import math
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from core.live.document import LiveDocument
from core.live.line import (
    FREE,
    TYPED_HERE,
    Line,
    Location,
    is_chosen,
    is_letter,
    word_end,
    word_start,
)
from core.live.spellings import Spelling, composed, spellings_of, without_accents
from core.text.alphabet import COMPOUND, LONGEST_WORD, WORD, WORD_MARGIN
from core.text.spans import clipped, rule_of

if TYPE_CHECKING:
    from core.answers.results import Alternative
    from core.live.excerpts import Excerpt
    from core.restorer import Restorer

_LOOK_BACK = 8  # spaces and punctuation between a word and a cursor that is "just after" it
_NAME_CONTEXT = 200
_INSIDE_SENTENCE = re.compile(r"[\w,] \Z")


@dataclass(frozen=True)
class WordQuery:
    """A word in its context, to ask the restorer about on any thread. Equal ones answer alike."""

    restorer: "Restorer"
    key: tuple[object, ...]
    excerpt: "Excerpt" = field(compare=False)  # without the accents that may be wrong
    decided_in: "Excerpt" = field(compare=False)  # what the spelling that is shown came from

    def spellings(self) -> list[Spelling]:
        prose, (word,) = self.excerpt.prose, self.excerpt.places
        return spellings_of(self.restorer, prose, word, keep_accents=True)

    def explain(self) -> str:
        """The engine's own account, with the trees' paths."""
        excerpt = self.decided_in
        return self.restorer.explain(excerpt.prose, excerpt.places[0][0], paths=True)


@dataclass(frozen=True)
class CurrentWord:
    """A word of a document that has its restorer. It is valid until the next edit."""

    document: LiveDocument
    row: int
    start: int
    end: int

    @classmethod
    def at(cls, document: LiveDocument, cursor: Location) -> Self | None:
        """The word at or just before the cursor."""
        row, column = cursor
        typed, marks = document.lines[row].typed, document.lines[row].marks
        # A word typed right in front of another ends at the cursor, though it lacks its space yet.
        in_front = document.typing and document.typing.in_front and document.typing_at == cursor
        if in_front or (
            is_chosen(marks[column - 1 : column]) and not is_chosen(marks[column:][:1])
        ):
            typed = typed[:column]
        for position in range(column, max(column - _LOOK_BACK, 0) - 1, -1):
            word = WORD.search(typed, word_start(typed, position), word_end(typed, position))
            if word:
                fits = len(word[0]) <= LONGEST_WORD
                return cls(document, row, *word.span()) if fits else None
        return None

    @property
    def typed(self) -> str:
        return self._line.typed[self.start : self.end]

    @property
    def shown(self) -> str:
        self.document.catch_up(up_to=self.row)
        return self._line.shown[self.start : self.end]

    @property
    def before(self) -> str:
        """The two characters in front of it."""
        return self._line.typed[max(0, self.start - 2) : self.start]

    @property
    def compound(self) -> str:
        """It and the words that hyphens join to it, as they are shown."""
        self.document.catch_up(up_to=self.row)
        low = max(0, self.start - WORD_MARGIN)
        found = re.compile(COMPOUND).finditer(self._line.shown, low, self.end + WORD_MARGIN)
        return next(compound[0] for compound in found if compound.end() >= self.end)

    @property
    def marks(self) -> str:
        return self._line.marks[self.start : self.end]

    @property
    def unfinished(self) -> bool:
        typing = self.document.typing
        return self.document.typing_at == (self.row, self.end) and not (typing and typing.resting)

    @property
    def protected(self) -> bool:
        """Whether all of it is part of something that is not prose."""
        return self._line.protected_within(self.start, self.end) == [(0, self.end - self.start)]

    @property
    def guard(self) -> str:
        """The name of the guard that protects it; none if its format does, or nothing."""
        excerpt = self.document.excerpt(self.row, self.start, self.end)
        return next(map(rule_of, clipped(excerpt.prose.protected, *excerpt.within)), "")

    @property
    def locked(self) -> bool:
        """Whether it is in an office document that would take no choice for it."""
        only = self.document.accents_only
        return bool(only and only.is_locked((self.row, self.start), self.end - self.start))

    @property
    def confidence(self) -> float:
        """How sure the restorer was when it decided the word."""
        return math.prod(self._line.confidence[self.start : self.end])

    @property
    def follows_a_choice(self) -> bool:
        """Whether a spelling picked for its stem or another mention overrules the engine."""
        decided = self._line.decided[self.start : self.end]
        return FREE in self.marks and not self.unfinished and self.shown != decided

    def query(self) -> WordQuery:
        from core.formats import Prose
        from core.live.excerpts import Excerpt

        document, line = self.document, self._line
        restorer = document.restorer.quick if self.unfinished else document.best_restorer
        excerpt = document.excerpt(self.row, self.start, self.end)
        if is_letter(line.typed[self.end : self.end + 1]):
            # The next word still touches it, so its context ends with it.
            text, word = excerpt.prose.text[: excerpt.within[1]], excerpt.within
            excerpt = Excerpt(
                Prose(text, text, clipped(excerpt.prose.protected, 0, word[1])), word, [word]
            )
        # Accents in the word, or around one that came from elsewhere, may be wrong.
        written = excerpt.prose.source[slice(*excerpt.places[0])]
        typed_here = TYPED_HERE in line.proof[self.start : self.end]
        asked = excerpt
        if not typed_here or restorer.alphabet.strip(written) != written:
            asked = excerpt.with_text(without_accents(excerpt.prose.text, restorer.alphabet))
        decided_in = excerpt if FREE in self.marks else asked
        return WordQuery(restorer, (asked.key, decided_in.key), asked, decided_in)

    def spellings(self, found: list[Spelling] | None = None) -> list[Spelling]:
        """Real words, then other forms, with the shown one. `found` is the query's answer."""
        found = self.query().spellings() if found is None else found
        if composed(self.typed) != self.typed.replace("\xad", ""):
            found = [spelling._replace(text=composed(spelling.text)) for spelling in found]
        if all(composed(spelling.text) != composed(self.shown) for spelling in found):
            shown = Spelling(self.shown, 0.0, real=False)
            return [shown, *found] if self.unfinished else [*found, shown]
        return found

    def choose(self, spelling: str) -> None:
        """Fix the word's spelling; that of a name carries to its other mentions."""
        if len(composed(spelling)) != len(composed(self.typed)):
            raise ValueError(f"{spelling!r} is not a spelling of {self.typed!r}")
        names = self.document.names.with_spelling(spelling) if self.could_be_name() else None
        self.document.finish_word()
        self.document.choose((self.row, self.start), spelling, names, (self.row, self.end))

    def cycle(self, step: int = 1) -> bool:
        """Choose the next or the previous real word. False if there is no other."""
        found, shown = self.query().spellings(), composed(self.shown)
        real = [spelling.text for spelling in self.spellings(found) if spelling.real]
        listed = list(map(composed, real))
        if listed == [shown]:
            return False
        # Until the user has chosen, the next spelling is the likeliest one.
        is_first_step = step > 0 and shown != listed[0] and self.marks != self.shown
        if is_first_step or shown not in listed:
            self.choose(real[0 if step > 0 else -1])
        else:
            self.choose(real[(listed.index(shown) + step) % len(real)])
        return True

    def cycle_letter(self, column: int) -> list["Alternative"]:
        """Give the vowel nearest before the column its next form, and return its forms."""
        shown, restorer = self.shown, self.document.restorer
        at = min(column, self.end) - self.start
        for index in (at - 1, at, *range(at - 2, -1, -1), *range(at + 1, len(shown))):
            if 0 <= index < len(shown) and _stands_alone(shown, index):
                line, position = self._line, self.start + index
                forms = restorer.letter_alternatives(line.typed, position)
                forms = forms or restorer.letter_alternatives(line.shown, position)
                if letters := [form.text for form in forms]:
                    # A personal word may have put a letter there that is none of these: Mäkinen.
                    letter = letters[("".join(letters).find(shown[index]) + 1) % len(letters)]
                    self.choose(shown[:index] + letter + shown[index + 1 :])
                    return forms
        return []

    def name_kind(self) -> str | None:
        """The recogniser's class, if the word is part of a name."""
        if not self.typed[0].isupper() or self.protected:
            return None
        self.document.catch_up(up_to=self.row)
        line = self._line
        low = word_start(line.typed, max(0, self.start - _NAME_CONTEXT))
        high = word_end(line.typed, min(len(line.typed), self.end + _NAME_CONTEXT))
        for start, end, _, kind in self.document.find_entities(line.decided[low:high]):
            if start <= self.start - low < end:
                return kind
        return None

    @property
    def _line(self) -> Line:
        return self.document.lines[self.row]

    def could_be_name(self) -> bool:
        """A capital inside a sentence is enough where the recogniser sees nothing."""
        if self.typed.istitle() and _INSIDE_SENTENCE.search(self.before):
            return not self.protected
        return self.name_kind() is not None


def _stands_alone(word: str, index: int) -> bool:
    """A letter that has a combining accent cannot take another."""
    following = word[index + 1 : index + 2]
    return following.isalpha() or following == "\xad" or not is_letter(following)
