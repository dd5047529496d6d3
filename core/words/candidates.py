"""The possible spellings of each distinct word in a text, before any context is read.

They depend on the bare letters alone, so a restored text has the candidates of its bare form.
"""

import numpy as np

from core.basics.arrays import Array, ranges
from core.text.hashing import head, rough_order
from core.text.tokens import Tokens
from core.words.lexicon import GUESSED, Lexicon
from core.words.patterns import MOST_VOWELS
from core.words.speller import Speller
from core.words.stretched import stretched_spellings
from core.words.word_batch import Words, in_batches

_LEAST_LIKELY_GUESS = -6.0
_NAMED = np.uint64(1 << 31)
# A short name may be a foreign one that only looks like a word: Ido, Jol, EPP.
_LONGEST_LOOKALIKE, _LOOKALIKE_PRIOR = 7, -5.0


class Candidates:
    """A text's distinct words, and each one's spellings, the likeliest first.

    A word that is written as a name is distinct from the same word written otherwise.

    >>> from core.words.engine import example_reading
    >>> candidates = example_reading("meg nem jott meg").candidates
    >>> meg, nem, jott, meg_again = candidates.words
    >>> first, count = candidates.firsts[meg], candidates.counts[meg]
    >>> bool(meg == meg_again), candidates.patterns[first : first + count].tolist()  # meg, még
    (True, [0, 1])
    """

    words: Array  # int64 [token]: which distinct word it is

    keys: Array  # uint64 [word]: its hash; a listed suffix's includes the hyphen
    vowel_counts: Array  # int32 [word]
    open: Array  # bool [word]: it has vowels, and not too many to spell
    heads: Array  # uint64 [word]: its first eight letters
    tails: Array  # uint64 [word]: its last eight
    firsts: Array  # int64 [word]: its first spelling
    counts: Array  # int64 [word]: how many spellings it has

    owners: Array  # int64 [spelling]: its word
    patterns: Array  # uint64 [spelling]: its accents
    priors: Array  # float32 [spelling]: its log probability, without context
    traits: Array  # uint8 [spelling]: as in the lexicon

    def __init__(self, tokens: Tokens, lexicon: Lexicon, speller: Speller) -> None:
        vowel_counts = tokens.vowel_counts()
        keys, named = _keys(tokens, vowel_counts, lexicon), tokens.named()
        examples, self.words = _distinct(keys ^ named * _NAMED)
        self.keys, self.vowel_counts = keys.take(examples), vowel_counts.take(examples)
        self.open = (self.vowel_counts > 0) & (self.vowel_counts <= MOST_VOWELS)
        starts, lengths, named = (a.take(examples) for a in (tokens.starts, tokens.lengths, named))
        self.heads = head(tokens.next_eight, starts, lengths)
        short = np.minimum(lengths, 8)
        # The last letter is highest here.
        self.tails = tokens.next_eight[starts + lengths - short] << (64 - 8 * short).astype(
            np.uint64
        )

        first_rows = lexicon.find(self.keys, self.vowel_counts)
        known = (first_rows >= 0).nonzero()[0]
        rows, owners = ranges(first_rows.take(known), lexicon.counts(first_rows.take(known)))
        owners, patterns = known.take(owners), lexicon.accents(rows)
        found = [(owners, patterns, lexicon.priors(rows), lexicon.traits.take(rows))]

        may_be_bare = named & (lengths <= _LONGEST_LOOKALIKE) & (first_rows >= 0)
        may_be_bare[owners[patterns == 0]] = False
        found.append(_bare(may_be_bare.nonzero()[0], _LOOKALIKE_PRIOR))
        found.append(_bare(((first_rows < 0) & ~self.open).nonzero()[0], 0))
        unknown = ((first_rows < 0) & self.open).nonzero()[0]
        if len(unknown):
            places, patterns, rows = stretched_spellings(tokens, examples.take(unknown), lexicon)
            found.append((unknown[places], patterns, lexicon.priors(rows), lexicon.traits[rows]))
            unknown = np.delete(unknown, places)
        for some in in_batches(unknown, lengths):
            words = Words(tokens.letters, starts.take(some), lengths.take(some), named.take(some))
            found.append(_guesses(some, words, lexicon, speller))

        columns = [np.concatenate(column) for column in zip(*found, strict=True)]
        order = columns[0].argsort(kind="stable")
        self.owners, self.patterns, self.priors, self.traits = (a.take(order) for a in columns)
        self.counts = np.bincount(self.owners)
        self.firsts = self.counts.cumsum() - self.counts


class Rivals:
    """The spellings of some tokens, laid end to end in rows.

    >>> from core.words.engine import example_reading
    >>> rivals = Rivals(example_reading("meg holnap meg").candidates, np.array([0, 1, 2]))
    >>> rivals.owners.tolist(), rivals.best_rows(np.array([0.1, 0.9, 1, 0.7, 0.3])).tolist()
    ([0, 0, 1, 2, 2], [1, 2, 3])
    """

    tokens: Array  # int64 [owner]: the tokens asked about
    firsts: Array  # int64 [owner]: its first row
    counts: Array  # int64 [owner]: how many rows it has
    owners: Array  # int64 [row]
    spellings: Array  # int64 [row]: its place in the candidates

    def __init__(self, candidates: Candidates, tokens: Array) -> None:
        self.tokens = tokens
        words = candidates.words.take(tokens)
        self.counts = candidates.counts.take(words)
        self.firsts = self.counts.cumsum() - self.counts
        self.spellings, self.owners = ranges(candidates.firsts.take(words), self.counts)

    def totals(self, values: Array) -> Array:
        return np.bincount(self.owners, values)

    def odds(self, scores: Array) -> Array:
        """Against each token's best spelling. Only a spelling that is ruled out gets zero."""
        behind = scores - np.maximum.reduceat(scores, self.firsts).take(self.owners)
        return np.exp(np.maximum(behind, -60)) * np.isfinite(scores)

    def owners_rows(self, owner: int) -> slice:
        return slice(self.firsts[owner], self.firsts[owner] + self.counts[owner])

    def best_rows(self, values: Array) -> Array:
        """For each token, the row of its greatest value; of equal ones, the first."""
        best = np.maximum.reduceat(values, self.firsts)
        winners = (values == best.take(self.owners)).nonzero()[0]
        return winners.take(winners.searchsorted(self.firsts))

    def unsure(self, scores: Array, probability: float) -> Array:
        """Which tokens have no spelling this likely."""
        return self.totals(self.odds(scores)) > 1 / probability


def _keys(tokens: Tokens, vowel_counts: Array, lexicon: Lexicon) -> Array:
    """A common suffix has an entry of its own: "-es" is not the word "és"."""
    suffixes, suffix_keys = tokens.suffixes()
    if not len(suffixes):
        return tokens.keys
    listed = lexicon.find(suffix_keys, vowel_counts.take(suffixes)) >= 0
    keys = tokens.keys.copy()
    keys[suffixes[listed]] = suffix_keys[listed]
    return keys


def _distinct(keys: Array) -> tuple[Array, Array]:
    """As np.unique's index and inverse, but quicker; very rarely, a key is listed twice.

    >>> [array.tolist() for array in _distinct(np.array([0x200, 0x100, 0x200], np.uint64))]
    [[1, 0], [1, 0, 1]]
    """
    order = rough_order(keys)
    ordered = keys.take(order)
    new = np.ones(len(keys), np.bool_)
    new[1:] = ordered[1:] != ordered[:-1]
    inverse = np.empty(len(keys), np.intp)
    inverse[order] = new.cumsum() - 1
    return order.take(new.nonzero()[0]), inverse


def _bare(owners: Array, prior: float) -> tuple[Array, Array, Array, Array]:
    count = len(owners)
    patterns, priors = np.zeros(count, np.uint64), np.full(count, prior, np.float32)
    return owners, patterns, priors, np.full(count, GUESSED, np.uint8)


def _guesses(
    owners: Array, words: Words, lexicon: Lexicon, speller: Speller
) -> tuple[Array, Array, Array, Array]:
    """The likely spellings of unknown words. The bare one is always in: the word may be foreign.

    >>> from core.words.engine import example_picker, example_word
    >>> picker, word = example_picker(), example_word("tukorhaz")
    >>> _, patterns, _, _ = _guesses(np.array([0]), word, picker.lexicon, picker.speller)
    >>> bin(patterns[0]), bin(patterns[-1])  # tükörház, and last the bare form
    ('0b101001', '0b0')
    """
    spellings = speller.read(words, lexicon)
    patterns, priors = spellings.best()
    kept = priors > _LEAST_LIKELY_GUESS
    kept[:, 0] = True
    bare = np.zeros(len(patterns), np.uint64)
    kept = np.column_stack([kept, ~(kept & (patterns == 0)).any(axis=1)])
    patterns = np.column_stack([patterns, bare])[kept]
    priors = np.column_stack([priors, spellings.score(bare)])[kept]
    return owners.take(kept.nonzero()[0]), patterns, priors, np.full(len(priors), GUESSED, np.uint8)
