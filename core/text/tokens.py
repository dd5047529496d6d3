"""Splits symbols into words and numbers, each with its letter case and the punctuation beside it.

Context runs within a segment. A line end closes one; so does a long gap or an overlong token, which
bounds how far any decision reads.
"""

import re

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import LONGEST_WORD
from core.text.hashing import hash_stretches, next_eight_symbols
from core.text.letters import DASH, FIRST_LETTER, HYPHEN, LINE_END, SPACE, Letters, Span
from core.text.runs import BLANK, runs_of
from core.text.tables import ByteTable

LONGEST_GAP = 32
_LONGEST_SUFFIX = 11
LOWER, CAPITALISED, UPPER, PROTECTED = range(4)

_BREAK, _PUNCTUATION, _NUMBER, _WORD = range(1, 5)
_KINDS = np.full(256, _PUNCTUATION, np.uint8)
_KINDS[[SPACE, LINE_END]] = BLANK, _BREAK
_KINDS[ord("0") : ord("9") + 1] = _NUMBER
_KINDS[FIRST_LETTER:] = _WORD
_KINDS_OF = ByteTable(_KINDS.tobytes())

# What stands beside a token: 0 is a line end, 1 another token, and then come the punctuation marks.
_MARK_GROUPS = (b",", b".", b"?", b"!", b":;", b"-", bytes([DASH]), b'"', b"'", b"([", b")]", b"/")
_MARKS = np.where(_KINDS >= _NUMBER, 1, len(_MARK_GROUPS) + 2).astype(np.uint8)
_MARKS[LINE_END] = 0
for _mark, _symbols in enumerate(_MARK_GROUPS, 2):
    _MARKS[list(_symbols)] = _mark
SIDES = 2 * (len(_MARK_GROUPS) + 3)  # Each mark either touches the token or does not.
_AFTER_HYPHEN, _AFTER_DASH = _MARKS[[HYPHEN, DASH]] * 2 + 1
_ENDS_A_NON_WORD = np.array([symbol in b"0123456789%$`" for symbol in range(256)])

_FILLED_CHUNK = re.compile(r"[a-zA-Z0-9]\S*")
_LINE = re.compile(r"[^\r\n]*")


class Tokens:
    """A text's words and numbers. Positions count symbols, not the text's characters.

    >>> from core.text.alphabet import HUNGARIAN
    >>> tokens = Tokens(Letters("Jo, 5-tol\\nmegyek", HUNGARIAN))
    >>> tokens.starts.tolist(), tokens.lengths.tolist(), tokens.segments.tolist()
    ([0, 4, 6, 10], [2, 1, 3, 6], [0, 0, 0, 1])
    >>> tokens.suffixes()[0].tolist(), tokens.cases([]).tolist()
    ([2], [1, 0, 0, 0])
    """

    starts: Array  # int64 [token]
    ends: Array  # int64 [token]
    lengths: Array  # int64 [token]
    capitals: Array  # bool [token]: its first letter is one
    before: Array  # uint8 [token]: the mark before it times two, plus one if they touch
    after: Array  # uint8 [token]: the same for the mark after it
    segments: Array  # int64 [token]: the stretch of context that it belongs to
    keys: Array  # uint64 [token]: the hash of its bare, lower-case letters
    next_eight: Array  # uint64 [position]: the eight symbols from there on

    def __init__(self, letters: Letters) -> None:
        self.letters = letters
        framed = bytes([LINE_END]) + letters.symbols.tobytes() + bytes([LINE_END])
        symbols = np.frombuffer(framed, np.uint8)
        starts, ends, kinds = runs_of(_KINDS_OF(framed))
        runs = ((kinds >= _NUMBER) & (ends - starts <= LONGEST_WORD)).nonzero()[0]
        breaks = ((kinds == _BREAK) | (ends - starts > LONGEST_WORD)).cumsum().take(runs)

        self.starts, self.ends = starts.take(runs) - 1, ends.take(runs) - 1
        self.lengths = self.ends - self.starts
        self.capitals = letters.upper(self.starts)
        previous, following = ends.take(runs - 1) - 1, starts.take(runs + 1)
        self.before = _side(symbols.take(previous), self.starts - previous)
        self.after = _side(symbols.take(following), following - 1 - self.ends)
        breaks[1:] += (self.starts[1:] - self.ends[:-1] > LONGEST_GAP).cumsum()
        # Numbered without holes, however many empty lines lie between.
        self.segments = np.concatenate([breaks[:1] * 0, (breaks[1:] != breaks[:-1]).cumsum()])

        self.next_eight = next_eight_symbols(letters.symbols)
        self.keys = hash_stretches(self.next_eight, self.starts, self.lengths)

    def __len__(self) -> int:
        return len(self.starts)

    def vowel_counts(self) -> Array:
        before = self.letters.vowels_before
        return before.take(self.ends) - before.take(self.starts)

    def suffixes(self) -> tuple[Array, Array]:
        """The short tokens that hang on a hyphen, and their keys with that hyphen.

        That is the "es" of 90-es, and also of "90 -es" and 90–es, as people type it.
        """
        found = ((self.before == _AFTER_HYPHEN) | (self.before == _AFTER_DASH)).nonzero()[0]
        if not len(found):
            return found, self.keys[:0]
        symbols = self.letters.symbols
        starts, lengths = self.starts.take(found), self.lengths.take(found)
        joint, nearer, further = symbols.take(starts - np.array([[1], [2], [3]]), mode="clip")
        after_space = (nearer == SPACE) & _ENDS_A_NON_WORD.take(further) & (starts > 2)
        on_hyphen = (_KINDS.take(nearer) >= _PUNCTUATION) | after_space
        hanging = np.where(joint == HYPHEN, on_hyphen, _ENDS_A_NON_WORD.take(nearer))
        kept = hanging & (starts > 1) & (lengths <= _LONGEST_SUFFIX) & ~self.letters.upper(starts)
        next_eight = self.next_eight
        if (joint[kept] == DASH).any():
            next_eight = next_eight_symbols(np.where(symbols == DASH, np.uint8(HYPHEN), symbols))
        return found[kept], hash_stretches(next_eight, starts[kept] - 1, lengths[kept] + 1)

    def spaced_letters(self) -> Array:
        """Which tokens stand in a row of four or more single letters, and so are no words."""
        single, spaced = self.lengths == 1, np.zeros(len(self), np.bool_)
        firsts = (single[:-3] & single[1:-2] & single[2:-1] & single[3:]).nonzero()[0]
        if len(firsts):
            rows = firsts[self.segments[firsts] == self.segments[firsts + 3], None] + np.arange(4)
            spaced[rows[(self.letters.symbols[self.starts[rows]] >= FIRST_LETTER).all(axis=1)]] = (
                True
            )
        return spaced

    def named(self) -> Array:
        """Which tokens have a capital that does not open a sentence."""
        return self.capitals & inside_sentence(self.before)

    def cases(self, protected: list[Span]) -> Array:
        cases = self.capitals.astype(np.uint8)
        long = (self.capitals & (self.lengths > 1)).nonzero()[0]
        cases[long] += self.letters.upper(self.starts.take(long) + 1)
        if protected:
            inside = self.letters.covered(self.starts, protected)
            cases[inside | self.letters.covered(self.ends - 1, protected)] = PROTECTED
        return cases


def token_reach(text: str, start: int, end: int, tokens: int) -> Span:
    """A stretch that holds this many tokens on each side, and what stands beside the last ones."""
    most = 2 * (tokens + 2) * (LONGEST_WORD + LONGEST_GAP)  # Every character may be decomposed.
    before, after = text[max(start - most, 0) : start][::-1], text[end : end + most]
    return start - _distance(before, tokens), end + _distance(after, tokens)


def _distance(text: str, tokens: int) -> int:
    line_end = _LINE.match(text).end()  # type: ignore[union-attr]
    # The first chunk may be the rest of the token that the stretch begins in.
    for count, chunk in enumerate(_FILLED_CHUNK.finditer(text, 0, line_end)):
        if count > tokens:
            return chunk.end()
    return line_end


def _side(symbols: Array, gaps: Array) -> Array:
    marks = _MARKS.take(symbols) * (gaps <= LONGEST_GAP)
    return marks * 2 + ((gaps == 0) & (marks > 0))


def inside_sentence(before: Array) -> Array:
    """Which tokens follow a word or a comma, so that a capital means a name."""
    return (before >> 1 == 1) | (before >> 1 == _MARKS[ord(",")])


def ends_sentence(after: Array) -> Array:
    """Which tokens have a full stop, a question mark or an exclamation mark after them."""
    return (after >> 1 >= _MARKS[ord(".")]) & (after >> 1 <= _MARKS[ord("!")])
