"""The ranker's examples: words with rival spellings, read exactly as when restoring."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array, ranges
from core.text.alphabet import Alphabet
from core.text.letters import Letters
from core.text.protected import find_protected
from core.text.tokens import PROTECTED, Tokens
from core.training.words.evidence import lines_of
from core.words.candidates import Candidates
from core.words.lexicon import GUESSED, SUPPORT, Lexicon
from core.words.pairs import neighbourhoods, pair_features
from core.words.patterns import typed_patterns
from core.words.ranker import Embedding, Layout
from core.words.speller import Speller

_UNKNOWN_BOOST = 3  # Only the unknown words that the spelling model never saw are examples.


class Fold(NamedTuple):
    lines: list[str]
    weights: Array  # float64 [line]
    lexicon: Lexicon
    pairs: Array  # uint16 [slot]: the table of word pairs


@dataclass
class Examples:
    context_features: Array  # int32 [distinct word, feature]; the first stands for an empty slot

    words: Array  # int32 [slot]
    settings: Array  # int16 [slot]

    spelling_features: Array  # int32 [spelling, feature]
    priors: Array  # float32 [spelling]
    traits: Array  # uint8 [spelling]: those of its word's likeliest spelling

    slots: Array  # int64 [example]
    firsts: Array  # int64 [example]: its first spelling
    counts: Array  # int64 [example]: how many spellings it has
    answers: Array  # int64 [example]: the right spelling's place among them
    weights: Array  # float64 [example]
    first_pairs: Array  # int64 [example]: its first row of `pair_features`

    pair_features: Array  # float32 [example's spelling, feature]

    def candidates_of(self, batch: Array) -> tuple[Array, Array, Array]:
        """A row per example that flags its candidates' places; and each one's row and spelling."""
        present = np.arange(self.counts[batch].max()) < self.counts[batch, None]
        owners, places = present.nonzero()
        return present, owners, self.firsts[batch][owners] + places

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        words = slots = spellings = pairs = 0
        for part in parts:
            part.words += words * (part.words > 0)
            part.slots += slots
            part.firsts += spellings
            part.first_pairs += pairs
            pairs += len(part.pair_features)
            words += len(part.context_features)
            slots += len(part.words)
            spellings += len(part.priors)
        return cls(
            **{
                name: np.concatenate([vars(part)[name] for part in parts])
                for name in vars(parts[0])
            }
        )


def read_examples(
    fold: Fold,
    speller: Speller,
    learnt_keys: Array,
    context: Embedding,
    spelling: Embedding,
    alphabet: Alphabet,
) -> Examples:
    text = "\n".join(fold.lines)
    tokens = Tokens(letters := Letters(text, alphabet))
    candidates = Candidates(tokens, fold.lexicon, speller)
    cases = tokens.cases(protected_by_line(fold.lines))
    layout = Layout(tokens, candidates, cases)

    guessed = candidates.traits[candidates.firsts] & SUPPORT == GUESSED
    usable = (candidates.counts > 1) & (~guessed | ~np.isin(candidates.keys, learnt_keys))
    rivalled = (usable[candidates.words] & (cases != PROTECTED)).nonzero()[0]
    words = candidates.words[rivalled]
    spellings, owners = ranges(candidates.firsts[words], candidates.counts[words])
    written = typed_patterns(letters, tokens.starts, tokens.ends)[rivalled]
    right = candidates.patterns[spellings] == written[owners]
    pairs = neighbourhoods(tokens, rivalled)[:, owners] + candidates.patterns[spellings]
    rivalled, words = rivalled[owners[right]], words[owners[right]]
    answers = spellings[right] - candidates.firsts[words]

    return Examples(
        np.pad(context.features(candidates, candidates.firsts).T, ((1, 0), (0, 0))).astype(
            np.int32, order="C"
        ),
        layout.words.astype(np.int32)[layout.entries],
        layout.settings.astype(np.int16)[layout.entries],
        spelling.features(candidates, np.arange(len(candidates.patterns))).T.astype(
            np.int32, order="C"
        ),
        candidates.priors,
        candidates.traits[candidates.firsts][candidates.owners],
        layout.slots[rivalled],
        candidates.firsts[words],
        candidates.counts[words],
        answers,
        fold.weights[lines_of(tokens)[rivalled]] * np.where(guessed[words], _UNKNOWN_BOOST, 1),
        right.nonzero()[0] - answers,
        np.ascontiguousarray(pair_features(fold.pairs, pairs, candidates.priors[spellings]).T),
    )


def protected_by_line(lines: Sequence[str]) -> list[tuple[int, int]]:
    """Line by line, since a corpus's lines are unrelated: an open fence must not carry on."""
    spans, offset = [], 0
    for line in lines:
        spans += [(start + offset, end + offset) for start, end in find_protected(line).spans]
        offset += len(line) + 1
    return spans
