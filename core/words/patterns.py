"""A word's accents as one number: two bits a vowel, with the last vowel lowest.

The bits give the vowel's place in its group, such as "oóöő". So "köszönő" is 0b10_10_11.
"""

import numpy as np

from core.basics.arrays import Array
from core.text.alphabet import Alphabet
from core.text.letters import Letters

MOST_FORMS = 4
MOST_VOWELS = 32
_LOW_BITS = np.uint64(0x5555555555555555)
_ONE, _THREE = np.uint64(1), np.uint64(3)


def forms_in(patterns: Array, vowels_after: Array) -> Array:
    """The form of the vowel that has this many more after it.

    >>> forms_in(np.array([0b10_01], np.uint64), np.array([1, 0])).tolist()  # "körút"
    [2, 1]
    """
    return (patterns >> np.multiply(2, vowels_after, dtype=np.int64).view(np.uint64) & _THREE).view(
        np.int64
    )


def keeps(patterns: Array, typed: Array) -> Array:
    """Which patterns have every accent that was typed.

    >>> körút, kórút, typed = np.array([0b10_01, 0b01_01, 0b10_00], np.uint64)  # "körut"
    >>> keeps(np.array([körút, kórút]), typed).tolist()
    [True, False]
    """
    return patterns & ((typed | typed >> _ONE) & _LOW_BITS) * _THREE == typed


def typed_patterns(letters: Letters, starts: Array, ends: Array) -> Array:
    """The accents that each word already has.

    >>> letters = Letters("a körut", Alphabet(["aá", "oóöő", "uúüű"]))
    >>> [bin(p) for p in typed_patterns(letters, np.array([0, 2]), np.array([1, 7]))]
    ['0b0', '0b1000']
    """
    patterns = np.zeros(len(starts), np.uint64)
    wide = (letters.codes > 127).nonzero()[0]
    accented = wide[letters.typed_forms(wide) != 0]
    if len(accented) and len(starts):
        words = starts.searchsorted(accented, "right") - 1
        inside = (words >= 0) & (accented < ends[words])
        words, accented = words[inside], accented[inside]
        after = letters.vowels_before.take(ends[words]) - letters.vowels_before.take(accented) - 1
        forms = letters.typed_forms(accented).astype(np.uint64)
        np.add.at(patterns, words, forms << (2 * after).astype(np.uint64))
    return patterns


def write_patterns(letters: Letters, ends: Array, added: Array) -> str:
    """The text with these accents added to the words that end here.

    >>> letters = Letters("a Korut", Alphabet(["aá", "oóöő", "uúüű"]))
    >>> write_patterns(letters, np.array([7]), np.array([0b10_01], np.uint64))
    'a Körút'
    """
    return letters.with_forms(*accents_in(letters, ends, added)[1:])


def accents_in(letters: Letters, ends: Array, patterns: Array) -> tuple[Array, Array, Array]:
    """Every accent in the patterns of the words that end here: its word, position and form.

    >>> letters = Letters("a korut", Alphabet(["aá", "oóöő", "uúüű"]))
    >>> [a.tolist() for a in accents_in(letters, np.array([7]), np.array([0b10_01], np.uint64))]
    [[0, 0], [5, 3], [1, 2]]
    """
    words = (patterns != 0).nonzero()[0]
    if not len(words):
        return words, words, words
    vowels, patterns = letters.vowels_before.take(ends.take(words)) - 1, patterns.take(words)
    found = []
    while len(words):
        # Peel each word's last accent off: few words have more than three.
        zeros = np.bitwise_count(~patterns & (patterns - _ONE)) >> 1
        patterns = patterns >> (2 * zeros)
        vowels = vowels - zeros
        found.append((words, vowels, (patterns & _THREE).view(np.int64)))
        patterns &= ~_THREE
        more = (patterns != 0).nonzero()[0]
        words, vowels, patterns = words.take(more), vowels.take(more), patterns.take(more)
    words, vowels, forms = map(np.concatenate, zip(*found, strict=True))
    return words, letters.vowels.take(vowels), forms


def spell_out(word: str, pattern: int, alphabet: Alphabet) -> str:
    """One word with a pattern's accents in place of its own.

    >>> spell_out("Koszi", 0b10_00, Alphabet(["ií", "oóöő"]))
    'Köszi'
    """
    letters = list(word)
    for place in reversed(range(len(letters))):
        if forms := alphabet.forms_of(letters[place]):
            # A word whose hash is another's may be given a form that its letter lacks.
            letters[place] = forms[pattern & 3 if pattern & 3 < len(forms) else 0]
            pattern >>= 2
    return "".join(letters)
