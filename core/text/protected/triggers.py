"""Finds the rules' triggers with NumPy, so that Python looks at only a few places in a text."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.basics.arrays import Array
from core.text.protected.rule import FirstWord, Letters, Rule, Sign
from core.text.protected.skeleton import keys_of, word_keys

LINE_SIGHT = 400  # A line is judged by this much of its start.
_BLOCK = 1 << 18  # Keeps the temporary arrays in the processor's cache.
_SHORT = 10_000  # Below this, starting NumPy takes longer than its work.
_LONGEST_LETTERS = 8
_DEEPEST_INDENT = 40
_NO_WORD = np.uint64(1)  # No word has this key.
_IS_MARGIN = np.array([byte in b" \t#>" for byte in range(256)])


class Triggers:
    """Those of some rules. Each has a bit, so one number says which of them stand at a place."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._rules = rules
        every = [trigger for rule in rules for trigger in rule.triggers]
        placed = dict.fromkeys(trigger for trigger in every if not isinstance(trigger, FirstWord))
        self._bits = {trigger: 1 << number for number, trigger in enumerate(placed)}
        self._letters = [trigger for trigger in placed if isinstance(trigger, Letters)]
        self._sides = np.zeros((3, 256), np.uint64)  # [before, at or after; byte]: signs' bits
        self._only_indented = np.uint64(0)
        for sign in (trigger for trigger in placed if isinstance(trigger, Sign)):
            bit = np.uint64(self._bits[sign])
            for side, characters in zip(self._sides, sign[:3], strict=True):
                side[list(characters.encode()) or slice(None)] |= bit
            self._only_indented |= bit * sign.only_indented
        words = " ".join(some.words for some in every if isinstance(some, FirstWord)).split()
        keys = keys_of([word.encode() for word in words])
        self._first_words = np.append(np.sort(keys), _NO_WORD)
        self._rules_by_bits: dict[int, list[Rule]] = {}

    def places(self, skeleton: bytes, start: int, stop: int) -> Iterator[tuple[int, list[Rule]]]:
        """Each place with a trigger, in order, and the rules that it belongs to."""
        for low in range(start, stop, _BLOCK):
            high = min(low + _BLOCK, stop)
            places, bits = self._signs(_framed(skeleton, low, high))
            places, bits = places[bits > 0] + (low - 1), bits[bits > 0]
            found = list(zip(places.tolist(), bits.tolist(), strict=True))
            ahead = skeleton[low : high + _LONGEST_LETTERS] + b"." * _LONGEST_LETTERS
            small = (np.frombuffer(ahead, np.uint8) | 32).tobytes()
            for trigger in self._letters:
                bit = self._bits[trigger]
                found += [(low + at, bit) for at in _places_of(trigger.letters, small, high - low)]
            for at, some in sorted(found):
                yield at, self._rules_by_bits.get(some) or self._rules_of(some)

    def lines(self, skeleton: bytes, start: int, stop: int) -> Iterator[int]:
        """The starts of the lines that hold a trigger. One begins at `start`."""
        while start < stop:
            end = skeleton.find(b"\n", start + _BLOCK, stop) + 1 or stop
            block = b"\n" + skeleton[start : end + LINE_SIGHT + 16] + b"\n\n\n"
            found = self._lines_in(block) + (start - 1)
            yield from found[found < end].tolist()
            start = end

    def _rules_of(self, bits: int) -> list[Rule]:
        fired = {trigger for trigger, bit in self._bits.items() if bit & bits}
        rules = [rule for rule in self._rules if not fired.isdisjoint(rule.triggers)]
        return self._rules_by_bits.setdefault(bits, rules)

    def _signs(self, block: bytes) -> tuple[Array, Array]:
        """The places inside a block that could hold a sign, and the bits of those they do hold."""
        codes = np.frombuffer(block, np.uint8)
        is_small = codes - ord("a") < 26
        is_plain = codes - ord("A") < 26
        is_plain[1:] &= ~is_small[:-1]
        is_plain |= is_small | (codes == ord(" ")) | (codes == ord(","))
        places = (~is_plain[1:-1]).nonzero()[0]
        before, at, after = self._sides
        bits = before.take(codes.take(places)) & at.take(codes[1:].take(places))
        return places + 1, bits & after.take(codes[2:].take(places))

    def _lines_in(self, block: bytes) -> Array:
        """The starts of the lines with a trigger, once for each. The block has a line end before
        it, and three after.

        >>> from core.text.protected.rules.code import RULES
        >>> Triggers(RULES)._lines_in(b"\\nszia\\nar = 5\\nimport os\\n\\n\\n").tolist()
        [6, 13]
        """
        codes = np.frombuffer(block, np.uint8)
        places, bits = self._signs(block[:-1])
        notable = codes.take(places)
        lines = np.append(1, places[notable == ord("\n")] + 1)

        firsts = lines.copy()  # Where each line's margin ends.
        indented = _IS_MARGIN.take(codes.take(lines)).nonzero()[0]
        for _ in range(_DEEPEST_INDENT):
            if not len(indented):
                break
            firsts[indented] += 1
            indented = indented[_IS_MARGIN.take(codes.take(firsts[indented]))]

        signs = bits.nonzero()[0]
        owners = lines.searchsorted(places[signs], "right") - 1
        counts = (bits[signs] & ~self._only_indented > 0) | (firsts > lines).take(owners)
        words = np.append(firsts, places[notable == ord(":")] + 2)
        keys = word_keys(block, words)
        is_listed = self._first_words.take(self._first_words[:-1].searchsorted(keys)) == keys
        found = np.append(places[signs][counts], words[is_listed])
        starts = lines.take(lines.searchsorted(found, "right") - 1)
        return np.sort(starts[found - starts < LINE_SIGHT])


def _places_of(wanted: bytes, small: bytes, count: int) -> list[int]:
    """Where some bytes begin, among the first few. Unlike `find`, it lets other threads run.

    >>> _places_of(b"sz", b"szia, szasz ", 11)
    [0, 6, 9]
    """
    if count < _SHORT and wanted not in small:
        return []
    codes = np.frombuffer(small, np.uint8)
    matches = codes[:count] == wanted[0]
    for step in range(1, len(wanted)):
        matches &= codes[step : step + count] == wanted[step]
    return matches.nonzero()[0].tolist()


def _framed(skeleton: bytes, low: int, high: int) -> bytes:
    """A stretch with the character on each side of it; the text's own ends count as line ends."""
    before = skeleton[low - 1 : low] if low else b"\n"
    return before + skeleton[low : high + 1] + b"\n" * (high >= len(skeleton))
