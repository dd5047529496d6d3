"""Text as arrays: one byte-sized symbol per character, without case or accents.

The engines read only symbols, so a text and its restored form look the same to them. A symbol is
the character's ASCII code where it has one. A decomposed letter counts as one character.
"""

import sys
import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np

from core.basics.arrays import Array, covered, ranges
from core.basics.lazy import computed_once
from core.text.alphabet import Alphabet
from core.text.alphabet import is_attached as is_attached
from core.text.spans import Span as Span
from core.text.tables import CharacterTable

_ATTACHED, OTHER, DASH = range(1, 4)
LINE_END, SPACE, HYPHEN, QUOTE = b'\n -"'
# Words are runs of symbols from FIRST_LETTER up, so the punctuation above "z" moves down.
FIRST_LETTER, OTHER_LETTER, _FIRST_OWN_LETTER = ord("a"), ord("z") + 1, ord("z") + 2
CONTINUES = "\uffff"  # A non-character. As a last letter, it marks a word as half typed.
_STAND_INS = {
    CONTINUES: 255,
    **dict.fromkeys("\n\r", LINE_END),
    **dict.fromkeys("\ufeff\u200b", SPACE),
    **dict.fromkeys("‐‑", HYPHEN),
    **dict.fromkeys("–—―", DASH),
    **dict.fromkeys("„“”«»", QUOTE),
    **dict.fromkeys("‘’", ord("'")),
    **dict.fromkeys("{|}~", OTHER),
    "…": ord("."),
}


class Coding:
    """An alphabet's look-up tables. Characters are classified when they are first met."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self._own_symbols: dict[str, int] = {}
        self.symbols = CharacterTable(self._symbol)
        self.form_of = np.zeros(sys.maxunicode + 1, np.uint8)
        self.is_upper = np.zeros(sys.maxunicode + 1, np.bool_)
        self.group_of = np.full(256, -1, np.int8)
        self.form_codes = np.zeros((256, 2, alphabet.most_forms), np.uint32)
        self.form_counts = np.array([len(group) for group in alphabet.groups])
        for number, group in enumerate(alphabet.groups):
            symbol = ord(group[0]) if group[0].isascii() else _FIRST_OWN_LETTER + number
            self.group_of[symbol] = number
            for upper, forms in enumerate((group, group.upper())):
                codes = [ord(form) for form in forms]
                self.form_of[codes] = range(len(codes))
                self.form_codes[symbol, upper] = codes[0]
                self.form_codes[symbol, upper, : len(codes)] = codes
                self._own_symbols |= dict.fromkeys(forms, symbol)
        self._vowel_symbols = (self.group_of >= 0).nonzero()[0].tolist()

    def vowels(self, symbols: Array) -> Array:
        """The positions of the letters that can take an accent."""
        return self.are_vowels(symbols).nonzero()[0]

    def are_vowels(self, symbols: Array) -> Array:
        first, *others = self._vowel_symbols
        flags = symbols == first
        for symbol in others:  # Quicker than a table, as many symbols are compared at once.
            flags |= symbols == symbol
        return flags

    def _symbol(self, character: str) -> int:
        self.is_upper[ord(character)] = character.isupper()
        return self._own_symbols.get(character) or _classify(character)


coding_of = cache(Coding)


class Letters:
    """A text's symbols, and the way back from them to the text."""

    def __init__(self, text: str, alphabet: Alphabet) -> None:
        self.text = text
        self.coding = coding_of(alphabet)
        self._typed_codes = code_points(text)
        self.codes = self._typed_codes
        self.symbols = self.coding.symbols(self.codes)
        self._offsets: Array | None = None
        if (self.symbols == _ATTACHED).any():
            self._compose()

    def __len__(self) -> int:
        return len(self.symbols)

    @computed_once
    def vowels(self) -> Array:
        return self.coding.vowels(self.symbols)

    @computed_once
    def vowels_before(self) -> Array:
        """int32 [position]: how many vowels come before it. The end is a position too."""
        counts = np.zeros(len(self) + 1, np.int32)
        counts[1:] = self.coding.are_vowels(self.symbols)
        return counts.cumsum(out=counts)

    def typed_forms(self, positions: Array) -> Array:
        """Each letter's place in its group: 0 is bare."""
        return self.coding.form_of.take(self.codes.take(positions))

    def upper(self, positions: Array) -> Array:
        return self.coding.is_upper.take(self.codes.take(positions))

    def offsets(self, positions: Array) -> Array:
        """Where symbols stand in the text."""
        return positions if self._offsets is None else self._offsets[positions]

    def positions(self, offsets: "Array | Sequence[int] | Sequence[Span]") -> Array:
        """The symbols at or after offsets in the text."""
        offsets = np.asarray(offsets, np.intp)
        return offsets if self._offsets is None else self._offsets.searchsorted(offsets)

    def covered(self, positions: Array, spans: "Sequence[Span] | Array") -> Array:
        """Which of the ascending positions lie in one of the sorted, maybe overlapping spans."""
        return covered(positions.searchsorted(self.positions(spans)), len(positions))

    def part_words_after(self, spans: Sequence[Span]) -> None:
        """Blank a span's last letter where a word follows at once, as after a colour code."""
        ends = self.positions(spans)[:, 1]
        ends = ends[ends < len(self)]
        joined = np.minimum(self.symbols[ends - 1], self.symbols[ends]) >= FIRST_LETTER
        self.symbols[ends[joined] - 1] = SPACE

    def with_forms(self, positions: Array, forms: Array) -> str:
        """The text with the bare letters at these positions in these forms."""
        if not len(positions):
            return self.text
        codes = self._typed_codes.copy()
        codes[self.offsets(positions)] = self._form_codes(positions, forms)
        return from_code_points(codes)

    def respelt(self, spans: Array, copies: Array, positions: Array, forms: Array) -> list[str]:
        """A copy of each span of the text. Each change names its copy, a letter and a form.

        >>> letters = Letters("a meg", Alphabet(["eé"]))
        >>> letters.respelt(np.array([[2, 5], [2, 5]]), *np.array([[1], [3], [1]]))
        ['meg', 'még']
        """
        starts, lengths = spans[:, 0], spans[:, 1] - spans[:, 0]
        # The copies are written as the lines of one text, which is then cut up.
        codes = self._typed_codes.take(ranges(starts, lengths + 1)[0], mode="clip")
        line_ends = (lengths + 1).cumsum() - 1
        codes[line_ends] = LINE_END
        shifts = line_ends - spans[:, 1]
        codes[self.offsets(positions) + shifts.take(copies)] = self._form_codes(positions, forms)
        text = from_code_points(codes)
        if len(lines := text.split("\n")[:-1]) == len(spans):
            return lines
        return [text[end - length : end] for end, length in zip(line_ends, lengths, strict=True)]

    def _form_codes(self, positions: Array, forms: Array) -> Array:
        form_codes = self.coding.form_codes
        rows = self.symbols.take(positions).astype(np.intp) * 2 + self.upper(positions)
        return form_codes.take(rows * form_codes.shape[2] + forms)

    def _compose(self) -> None:
        """Merge one attached character into the one before it; that keeps the reach bounded.

        >>> letters = Letters("jo\\u0301 e\\u0301jt", Alphabet(["eé", "oó"]))
        >>> from_code_points(letters.codes), letters.offsets(np.arange(6)).tolist()
        ('jó éjt', [0, 1, 3, 4, 6, 7])
        """
        attached = self.symbols == _ATTACHED
        merged = (attached[1:] & ~attached[:-1]).nonzero()[0] + 1
        pairs = self.codes[merged - 1].astype(np.int64) << 32 | self.codes[merged]
        distinct, which = np.unique(pairs, return_inverse=True)
        composed = [
            _composed(chr(pair >> 32), chr(pair & 0xFFFFFFFF)) for pair in distinct.tolist()
        ]
        codes = self.codes.copy()
        codes[merged - 1] = np.array(composed, np.uint32)[which]
        self.codes = np.delete(codes, merged)
        self._offsets = np.delete(np.arange(len(codes) + 1), merged)
        self.symbols = self.coding.symbols(self.codes)
        if attached[0]:  # After a line end it would have merged into that.
            self.symbols[0] = LINE_END
        self.symbols[self.symbols == _ATTACHED] = OTHER_LETTER


def code_points(text: str) -> Array:
    """A read-only number for each character."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(codes: Array) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


def _composed(base: str, mark: str) -> int:
    if mark == "\u00ad" or not base.isalpha():
        return ord(base)
    composed = unicodedata.normalize("NFC", base + mark)
    # With no composed form, the mark stands in for the pair, as a letter of no group.
    return ord(composed if len(composed) == 1 else mark)


def _classify(character: str) -> int:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if character.isspace():
        return SPACE
    if character.isascii():
        return ord(character.lower()) if character.isprintable() else OTHER
    if is_attached(character):
        return _ATTACHED
    return OTHER_LETTER if character.isalpha() else OTHER
