"""What the encoder learns from: stretches of text with doubtful words, or with labelled names."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from core.careful.passage import Fragment
from core.careful.vocabulary import Spelt, Vocabulary
from core.entities.conll import Document
from core.entities.features import candidates
from core.entities.labels import OUTSIDE
from core.training.careful.doubts import DoubtfulWord, find_doubts
from core.training.entities.corpus import lay_out
from core.words.picker import CandidatePicker

NO_LABEL = -100
_LONGEST_LESSON = 150  # subwords
_LINES_AT_ONCE = 10_000
_PLAIN_SENTENCES = 0.1  # The share kept of labelled sentences with no name and no doubt.


class Choice(NamedTuple):
    """Which stretches become lessons."""

    before: int = 90  # characters of context, about as when restoring
    after: int = 70
    strictness: float = 0.7  # The higher this power, the less a mild doubt counts.
    eagerness: float = 300  # A doubt that counts 1 earns so many characters.


class Lesson(NamedTuple):
    fragments: list[Fragment]  # In a doubt, the right spelling comes first.
    priors: list[list[float]]  # [doubt, spelling]
    labels: list[int]  # [fragment], or none at all

    @property
    def size(self) -> int:
        return sum(
            sum(map(len, spellings)) * min(len(spellings), 2) for spellings in self.fragments
        )


def doubt_lessons(
    lines: Sequence[str],
    picker: CandidatePicker,
    vocabulary: Vocabulary,
    random: Random,
    choice: Choice,
) -> Iterator[Lesson]:
    """Stretches around doubts. One that teaches little for its length is likely left out."""
    for line, doubts in _doubts_by_line(lines, picker):
        while doubts:
            near = [d for d in doubts if d.word.end <= doubts[0].word.end + choice.before]
            doubts = doubts[len(near) :]
            start = line.rfind(" ", 0, max(near[0].word.start - choice.before, 0)) + 1
            end = (line + " ").find(" ", min(near[-1].word.end + choice.after, len(line)))
            uncertainty = sum(doubt.uncertainty**choice.strictness for doubt in near)
            if random.random() < uncertainty * choice.eagerness / (end - start + 30):
                words = [Spelt(a - start, b - start, spelt) for (a, b, spelt), _, _ in near]
                fragments = vocabulary.fragments(line[start:end], words)
                lesson = Lesson(fragments, [doubt.priors for doubt in near], [])
                if lesson.size <= _LONGEST_LESSON:
                    yield lesson


def name_lessons(
    documents: Sequence[Document], picker: CandidatePicker, vocabulary: Vocabulary, random: Random
) -> Iterator[Lesson]:
    """Labelled sentences. Their doubts outside the names are asked in the same pass."""
    labelled = lay_out(documents)
    lines = [
        "".join(row.token + " " for row in rows) for document in documents for rows in document
    ]
    line_starts = np.cumsum([0, *(len(line) + 1 for line in lines)])
    atoms = labelled.atoms
    starts, ends = ((offsets - line_starts[atoms.lines]).tolist() for offsets in atoms.offsets())
    possible = candidates(atoms, np.arange(len(atoms)))
    firsts = atoms.lines.searchsorted(np.arange(len(lines) + 1))
    for number, (line, doubts) in enumerate(_doubts_by_line(lines, picker)):
        doubt_at = {doubt.word[:2]: doubt for doubt in doubts}
        words, priors, labels = [], [], []
        for atom in range(firsts[number], firsts[number + 1]):
            start, end, label = starts[atom], ends[atom], int(labelled.labels[atom])
            if label == OUTSIDE and line[start].islower() and (doubt := doubt_at.get((start, end))):
                words.append(doubt.word)
                priors.append(doubt.priors)
                labels += [NO_LABEL, NO_LABEL]
            elif possible[atom]:
                words.append(Spelt(start, end, [line[start:end]]))
                labels += [NO_LABEL, label]
        lesson = Lesson(vocabulary.fragments(line, words), priors, [*labels, NO_LABEL])
        chance = 1 if max(lesson.labels) > OUTSIDE else _PLAIN_SENTENCES * (1 + 3 * len(priors))
        if words and lesson.size <= _LONGEST_LESSON and random.random() < chance:
            yield lesson


def _doubts_by_line(
    lines: Sequence[str], picker: CandidatePicker
) -> Iterator[tuple[str, list[DoubtfulWord]]]:
    for first in range(0, len(lines), _LINES_AT_ONCE):
        some = lines[first : first + _LINES_AT_ONCE]
        found = find_doubts(picker, some)
        yield from ((line, found.get(number, [])) for number, line in enumerate(some))
