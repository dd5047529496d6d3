"""Finds the words of accented text that the full engine would doubt if it had never seen it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.careful.questions import doubtful_rows
from core.careful.vocabulary import Spelt
from core.parts.store import load_part
from core.text.alphabet import HUNGARIAN
from core.training.words.examples import protected_by_line
from core.words import ranker
from core.words.candidates import Rivals
from core.words.lexicon import Lexicon
from core.words.patterns import spell_out
from core.words.picker import CandidatePicker
from core.words.speller import Speller

_SOFTENING = 0.85
_DOUBTFUL_BELOW = 0.98  # Milder doubts than are asked about teach something too.


class DoubtfulWord(NamedTuple):
    word: Spelt  # within its line; the right spelling comes first
    priors: list[float]
    uncertainty: float


def forgetful_picker(model: Path) -> CandidatePicker:
    """The full engine without its rare words and its word pairs, which know the text by heart."""
    lexicon = Lexicon.load(model, HUNGARIAN).without_rare_words()
    settings, arrays = load_part(model / ranker.PART, ranker.VERSION)
    arrays["pair_weights"] = np.zeros_like(arrays["pair_weights"])
    return CandidatePicker(
        HUNGARIAN,
        lexicon,
        Speller.load(model),
        ranker.CandidateRanker(arrays, **settings).thorough(),
    )


def find_doubts(picker: CandidatePicker, lines: Sequence[str]) -> dict[int, list[DoubtfulWord]]:
    """The doubts of each line that has any, by its number."""
    text = "\n".join(lines)
    found: dict[int, list[DoubtfulWord]] = defaultdict(list)
    reading = picker.read(text, protected_by_line(lines))
    if reading is None:
        return found
    tokens, candidates = reading.tokens, reading.candidates
    wanted = reading.wanted((0, len(text)))
    rivals = Rivals(candidates, wanted[candidates.counts[candidates.words[wanted]] > 1])
    scores = picker.scores(reading, rivals) * _SOFTENING
    uncertainties = 1 - 1 / rivals.totals(rivals.odds(scores))
    line_starts = np.cumsum([0, *(len(line) + 1 for line in lines)])
    for owner, rows in doubtful_rows(rivals, scores, _DOUBTFUL_BELOW).items():
        token, spellings = rivals.tokens[owner], rivals.spellings[rows]
        right = candidates.patterns[spellings] == reading.typed[token]
        if not right.any():
            continue
        spellings = spellings[(~right).argsort(kind="stable")]
        start, end = tokens.letters.offsets(np.array([tokens.starts[token], tokens.ends[token]]))
        number = int(line_starts.searchsorted(start, "right")) - 1
        bare = HUNGARIAN.strip(text[start:end])
        spelt = [spell_out(bare, p, HUNGARIAN) for p in candidates.patterns[spellings].tolist()]
        word = Spelt(int(start - line_starts[number]), int(end - line_starts[number]), spelt)
        found[number].append(
            DoubtfulWord(word, candidates.priors[spellings].tolist(), uncertainties[owner])
        )
    return found
