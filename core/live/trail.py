"""Accents for what is being typed, in a program whose text can be edited behind the caret."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.live.line import is_letter, word_start
from core.live.settling import unsettled_words
from core.live.spellings import without_accents
from core.text.alphabet import WORD

if TYPE_CHECKING:
    from core.formats import Prose
    from core.restorer import Restorer

_REMEMBERED = 400  # Characters behind the caret. Older ones are final, and are context only.

# A token runs from a space or the end of a clause. It is prose so far if it ends in a sign that
# joins no address, path or name in code. A full stop is given the benefit of the doubt.
_BREAKS = " \t\r\n\xa0,;!?"
_GOES_ON = re.compile(r"[\w\-/\\=+@\u0300-\u036f]")
_DOTTED = re.compile(r"\w\.\w")
# Programs act on a mention, a tag, a command or an emoji's name while it is typed.
_FOR_THE_PROGRAM = re.compile(r"(?<!\S)[@#/:]\S+")


class Trail:
    """The text from its beginning to the caret, while one run of typing lasts.

    `follow` it after every key, and write the letters of `spelt()` where the program's differ.
    The program may take them late, or never. Begin another trail when the caret jumps, or
    after a paste or an undo: what stood there at the beginning stays as it is.

    `read` finds the prose of a text, which is unnamed text by default.
    """

    def __init__(
        self,
        restorer: "Restorer",
        before_caret: str = "",
        read: "Callable[[str], Prose] | None" = None,
    ) -> None:
        self._restorer, self._read = restorer, read or restorer.read
        self.typed = self._spelt = before_caret
        # Up to `_start` the text is context. From `_open` on, its words are unsettled.
        self._start = self._open = word_start(before_caret, len(before_caret))
        self._decided = self._start  # where the text ended when it was last revised
        self._given: dict[int, str] = {}  # every letter that a place has been told to show
        self._kept: set[int] = set()  # the starts of words that Backspace took back
        self._just_ended: int | None = None  # the start of the word that the last key ended
        self.ends_outside_prose = False  # as of the last answer

    def follow(self, before_caret: str) -> None:
        """The program now shows this. What is new in it has been typed."""
        old, typed = self.typed, self._without_given(before_caret)
        same = _common_length(old, typed)
        edited = word_start(typed, same)
        changes_letters = is_letter(typed[same : same + 1]) or is_letter(old[same : same + 1])
        untouched = edited if changes_letters else same
        self._kept = {start for start in self._kept if start < untouched}
        self.typed, self._spelt = typed, self._spelt[:same] + typed[same:]
        self._given = {place: letters for place, letters in self._given.items() if place < same}
        self._start, self._decided = min(self._start, edited), min(self._decided, edited)
        if same < len(old):
            self._open = min(self._open, edited)

        is_backspace = typed == old[:-1]
        if is_backspace and self._just_ended == edited and before_caret[edited:] != typed[edited:]:
            self._kept.add(edited)
            self._spelt = self._spelt[:edited] + typed[edited:]
        if typed != old:
            ends_a_word = typed[:-1] == old and is_letter(old[-1:]) and not is_letter(typed[-1])
            self._just_ended = edited if ends_a_word else None
        self._forget(before_caret)

    def spelt(self) -> str:
        """What the program should show now. A word that has not ended is left to the typist."""
        typed, token = self.typed, _token_start(self.typed, len(self.typed))
        end = token if _GOES_ON.match(typed[-1:]) else len(typed)
        if end > self._decided:
            revised, unsettled = self._revised(end)
            self._spelt, self._decided = revised + self._spelt[end:], end
            self._open = max(self._open, _token_start(typed, unsettled))
            self._note_given()
        if end == token and _DOTTED.search(typed, token):
            # Editors make a link of an address as soon as it ends, so it must be right by then.
            self._spelt = self._spelt[:token] + typed[token:]
        return self._spelt

    def finished(self) -> str:
        """What it should show if no more were typed. Call `take` if it is then shown."""
        spelt = self.spelt()
        return spelt if self._decided >= len(spelt) else self._revised(len(spelt))[0]

    def take(self, finished: str) -> None:
        """The program shows letters of `finished()`, which must not pass for typed accents."""
        if len(finished) == len(self.typed):
            self._spelt = finished
            self._note_given()

    def _note_given(self) -> None:
        for place, letter in enumerate(self._spelt[self._start :], self._start):
            if letter != self.typed[place] and letter not in self._letters(place):
                self._given[place] = self._letters(place) + letter

    def _revised(self, end: int) -> tuple[str, int]:
        """The text up to `end` with its open words decided, and where the unsettled ones begin."""
        from core.live.excerpts import character_confidence

        start, first, typed = self._start, self._open, self.typed[:end]
        # Accents in the context would tell the restorer that the writer types their own.
        near = max(start - _REMEMBERED, 0)
        context = typed[:near] + without_accents(typed[near:start], self._restorer.alphabet)
        prose = self._read(context + typed[start:])
        decided = self._restorer.analyse(prose, (first, end)).cut(first, end)
        letters = list(self._spelt[start:first] + decided.text)
        # A settled word may yet turn out to be code, or to begin an English sentence.
        left = [*prose.left_alone(), *(it.span() for it in _FOR_THE_PROGRAM.finditer(typed, start))]
        left += (word.span() for kept in self._kept if (word := WORD.match(typed, kept)))
        self.ends_outside_prose = any(low < end <= high for low, high in left)
        for low, high in left:
            low, high = max(low, start), min(high, end)
            if low < high:
                letters[low - start : high - start] = typed[low:high]
        unsettled = unsettled_words(decided.typed, character_confidence(decided))
        return typed[:start] + "".join(letters), first + unsettled[0][0] if unsettled else end

    def _letters(self, place: int) -> str:
        return self._given.get(place, "")

    def _without_given(self, shown: str) -> str:
        start = self._start
        letters = enumerate(shown[start:], start)
        return shown[:start] + "".join(
            self.typed[place] if letter in self._letters(place) else letter
            for place, letter in letters
        )

    def _forget(self, shown: str) -> None:
        """A paragraph may be endless, and a key must not take longer as it grows."""
        up_to = min(word_start(shown, max(len(shown) - _REMEMBERED, 0)), self._open)
        if up_to > self._start:
            self.typed = shown[:up_to] + self.typed[up_to:]
            self._spelt = shown[:up_to] + self._spelt[up_to:]
            self._given = {place: it for place, it in self._given.items() if place >= up_to}
            self._kept = {start for start in self._kept if start >= up_to}
            self._start = up_to


def _token_start(text: str, position: int) -> int:
    low = max(position - _REMEMBERED, 0)
    return max(low, *(text.rfind(sign, low, position) + 1 for sign in _BREAKS))


def _common_length(old: str, new: str) -> int:
    shorter = min(len(old), len(new))
    if old[:shorter] == new[:shorter]:
        return shorter
    return next(place for place in range(shorter) if old[place] != new[place])
