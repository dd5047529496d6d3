"""The ranker's examples: words with rival spellings, read exactly as when restoring."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.model_store import Array
from core.text.alphabet import Alphabet
from core.text.letters import LINE_END, Letters
from core.text.protected import find_protected
from core.text.tokens import PROTECTED, Tokens
from core.words.candidates import Candidates
from core.words.lexicon import GUESSED, SUPPORT, Lexicon
from core.words.patterns import ranges, typed_patterns
from core.words.ranker import Embedding, Layout
from core.words.speller import Speller

_UNKNOWN_BOOST = 3  # Only the unknown words that the spelling model never saw are examples.


class Fold(NamedTuple):
    lines: list[str]
    weights: Array  # per line
    lexicon: Lexicon


@dataclass
class Examples:
    # Per distinct word; the first stands for an empty slot.
    context_features: Array
    # Per slot.
    words: Array
    settings: Array
    # Per candidate spelling.
    spelling_features: Array
    priors: Array
    traits: Array
    # Per example.
    slots: Array
    firsts: Array
    counts: Array
    answers: Array  # the right spelling's place among its word's
    weights: Array

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        words = slots = spellings = 0
        for part in parts:
            part.words += words * (part.words > 0)
            part.slots += slots
            part.firsts += spellings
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
    unseen_keys: Array,
    context: Embedding,
    spelling: Embedding,
    alphabet: Alphabet,
) -> Examples:
    text = "\n".join(fold.lines)
    tokens = Tokens(letters := Letters(text, alphabet))
    candidates = Candidates(tokens, fold.lexicon, speller)
    cases = tokens.cases(_protected(fold.lines))
    layout = Layout(tokens, candidates, cases)

    guessed = candidates.traits[candidates.firsts] & SUPPORT == GUESSED
    usable = (candidates.counts > 1) & (~guessed | np.isin(candidates.keys, unseen_keys))
    rivalled = (usable[candidates.words] & (cases != PROTECTED)).nonzero()[0]
    words = candidates.words[rivalled]
    spellings, owners = ranges(candidates.firsts[words], candidates.counts[words])
    written = typed_patterns(letters, tokens.starts, tokens.ends)[rivalled]
    right = candidates.patterns[spellings] == written[owners]
    rivalled, words = rivalled[owners[right]], words[owners[right]]
    lines = (letters.symbols == LINE_END).nonzero()[0].searchsorted(tokens.starts[rivalled])

    context_features = context.features(candidates, candidates.firsts).T
    return Examples(
        np.vstack([context_features[:1] * 0, context_features]).astype(np.int32),
        layout.words.astype(np.int32),
        layout.settings.astype(np.int16),
        spelling.features(candidates, np.arange(len(candidates.patterns))).T.astype(
            np.int32, order="C"
        ),
        candidates.priors,
        candidates.traits[candidates.firsts][candidates.owners],
        layout.slots[rivalled],
        candidates.firsts[words],
        candidates.counts[words],
        spellings[right] - candidates.firsts[words],
        fold.weights[lines] * np.where(guessed[words], _UNKNOWN_BOOST, 1),
    )


def _protected(lines: Sequence[str]) -> list[tuple[int, int]]:
    """Line by line, since a corpus's lines are unrelated: an open fence must not carry on."""
    spans, offset = [], 0
    for line in lines:
        spans += [(start + offset, end + offset) for start, end in find_protected(line).spans]
        offset += len(line) + 1
    return spans
