"""Learns from the user's own accented writing, as if they had typed it bare and corrected it."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from core.answers.results import Word
from core.personal.learnt import Choice
from core.text.spans import Span, clipped

if TYPE_CHECKING:
    from core.formats import Prose
    from core.restorer import Restorer

# Each batch is read with what the earlier ones taught, so that a lesson learnt is not repeated.
_BATCH = 2000
_BATCH_FOR_EACH_LEARNT_WORD = 40  # Taking in new counts costs time in proportion to them all.
_SHORTEST_TO_CONFIRM = 4


def learn(restorer: "Restorer", prose: "Prose") -> Iterator[Choice]:
    """The choices that some prose implies. They are recorded in the restorer's profile."""
    text, start = prose.text, 0
    while start < len(text):
        size = _BATCH + _BATCH_FOR_EACH_LEARNT_WORD * len(restorer.personal.counts)
        end = text.find("\n", start + size) + 1 or len(text)
        choices = list(_choices(restorer, text[start:end], clipped(prose.protected, start, end)))
        restorer.personal.record(choices)
        yield from choices
        start = end


def _choices(restorer: "Restorer", written: str, protected: list[Span]) -> Iterator[Choice]:
    strip = restorer.alphabet.strip
    if len(strip(written)) != len(written):
        return  # Decomposed accents would shift the words.
    row, counted = 0, 0

    def row_of(word: Word) -> int:
        nonlocal row, counted
        row, counted = row + written.count("\n", counted, word.start), word.start
        return row

    for _, words in groupby(restorer.decider.decide(strip(written), protected).words(), row_of):
        pairs = [(word, written[word.start : word.end]) for word in words]
        accented = sum(own != word.typed for word, own in pairs)
        # People write some lines without accents, and those say nothing of their spelling.
        if sum(word.changed for word, _ in pairs) > 2 * accented + 1:
            continue
        for word, own in pairs:
            before = written[max(word.start - 2, 0) : word.start]
            if clipped(protected, word.start, word.end):
                continue
            if own == word.text:
                if word.doubtful and len(own) >= _SHORTEST_TO_CONFIRM:
                    yield Choice.of(own, None, before)
            elif accented or restorer.decider.knows(own) or not restorer.decider.knows(word.text):
                yield Choice.of(own, word.text, before)
