"""The possible spellings of each distinct word in a text, before any context is read.

They depend on the bare letters alone, so a restored text has the candidates of its bare form.
"""

import numpy as np

from core.model_store import Array
from core.text.hashing import head
from core.text.tokens import Tokens
from core.words.lexicon import GUESSED, Lexicon
from core.words.patterns import MOST_VOWELS, ranges
from core.words.speller import Speller, Words

_LEAST_LIKELY_GUESS = -6.0
_WORDS_AT_ONCE = 1000  # Keeps the spelling model's arrays in the processor's cache.


class Candidates:
    """Arrays by token (`words`), by distinct word, and by spelling; a word's best comes first."""

    def __init__(self, tokens: Tokens, lexicon: Lexicon, speller: Speller) -> None:
        self.keys, examples, self.words = _distinct(tokens.keys)
        starts, lengths = tokens.starts.take(examples), tokens.lengths.take(examples)
        self.heads = head(tokens.eights, starts, lengths)
        short = np.minimum(lengths, 8)
        # The last letter is highest here.
        self.tails = tokens.eights[starts + lengths - short] << (64 - 8 * short).view(np.uint64)
        vowels_before = np.zeros(len(tokens.letters) + 1, np.int32)
        vowels_before[tokens.letters.vowels + 1] = 1
        vowels_before.cumsum(out=vowels_before)
        self.vowel_counts = vowels_before.take(starts + lengths) - vowels_before.take(starts)

        first_rows = lexicon.find(self.keys, self.vowel_counts)
        self.open = (self.vowel_counts > 0) & (self.vowel_counts <= MOST_VOWELS)
        known, unknown = (first_rows >= 0).nonzero()[0], ((first_rows < 0) & self.open).nonzero()[0]
        guesses = [
            _guess(
                Words(tokens.letters.symbols, starts[some], lengths[some], tokens.letters.coding),
                lexicon,
                speller,
            )
            for some in (
                unknown[at : at + _WORDS_AT_ONCE] for at in range(0, len(unknown), _WORDS_AT_ONCE)
            )
        ]
        self.counts = np.ones(len(self.keys), np.intp)
        self.counts[known] = lexicon.counts(first_rows.take(known))
        if guesses:
            self.counts[unknown], guessed, guess_priors = map(
                np.concatenate, zip(*guesses, strict=True)
            )
        self.firsts = self.counts.cumsum() - self.counts

        rows, self.owners = ranges(first_rows, self.counts)
        stored = (first_rows >= 0).take(self.owners)
        rows *= stored
        self.patterns = lexicon.accents(rows) * stored
        self.priors = lexicon.priors(rows) * stored
        self.traits = np.where(stored, lexicon.traits.take(rows), GUESSED)
        if guesses:
            places = ranges(self.firsts.take(unknown), self.counts.take(unknown))[0]
            self.patterns[places], self.priors[places] = guessed, guess_priors


def _distinct(keys: Array) -> tuple[Array, Array, Array]:
    """As np.unique with an index and an inverse, but without its slow stable sort."""
    order = keys.argsort()
    ordered = keys.take(order)
    new = np.ones(len(keys), np.bool_)
    new[1:] = ordered[1:] != ordered[:-1]
    inverse = np.empty(len(keys), np.intp)
    inverse[order] = new.cumsum() - 1
    firsts = new.nonzero()[0]
    return ordered.take(firsts), order.take(firsts), inverse


def _guess(words: Words, lexicon: Lexicon, speller: Speller) -> tuple[Array, Array, Array]:
    """The likely spellings of unknown words. The bare one is always in: the word may be foreign."""
    spellings = speller.read(words, lexicon)
    patterns, priors = spellings.best()
    kept = priors > _LEAST_LIKELY_GUESS
    kept[:, 0] = True
    bare = np.zeros(len(patterns), np.uint64)
    kept = np.column_stack([kept, ~(kept & (patterns == 0)).any(axis=1)])
    patterns = np.column_stack([patterns, bare])
    priors = np.column_stack([priors, spellings.score(bare)])
    return kept.sum(axis=1), patterns[kept], priors[kept]
