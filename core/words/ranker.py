"""Scores a word's rival spellings by the words around it.

Each token is a sum of embeddings: its likeliest spelling, that spelling's beginning and endings,
its case and the punctuation beside it. A network turns the neighbours into one vector, which is
matched against each spelling's own sum of embeddings. Endings let rare words share what is learnt
about -ák and -ak, or -ét and -et. A small network reads the nearest words first; the large one
reads further unless that settles it.
"""

from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.parts.networks import AT_ONCE, ONE, Perceptron, summed_rows
from core.parts.store import load_part
from core.text.hashing import LOW_BYTES, mix, rows_of, short_keys
from core.text.sorted_keys import SortedKeys
from core.text.tokens import PROTECTED, SIDES, Tokens
from core.words.candidates import Candidates, Rivals
from core.words.pairs import neighbourhoods, pair_features

PART, VERSION = "ranker", 2
# Code is read like any word, so that "`git`-ről" follows its vowels. Version 1 saw a blank there.
NEWEST_SETTINGS = {"reads_protected": True, "small_network_suffices": 0.95}
SMALL_NETWORK = "glance_"  # What its arrays' names begin with in a stored model.
RADIUS, SMALL_RADIUS = 5, 2
AROUND = np.arange(-RADIUS, RADIUS + 1)
SETTINGS = 4 * SIDES * SIDES

# An ending's letters, and the bits of its pattern that it is read with.
_ENDINGS = np.array([(1, 0x3), (2, 0x3), (3, 0xF), (4, 0xF), (6, 0x3F)], np.uint64)
_ENDING_SHIFTS = np.uint64(64) - np.uint64(8) * _ENDINGS[:, :1]
_SALTS = np.arange(len(_ENDINGS) + 2, dtype=np.uint64)[:, None] << np.uint64(56)
_TRAIT_ROWS = 512
_SPELLINGS_AT_ONCE = 20_000


class Embedding:
    """Says which rows of a table make up a spelling. Row 0 stands for nothing."""

    def __init__(self, vocabulary: Array, rows: int) -> None:
        self.vocabulary = vocabulary
        self.rows = rows
        self._sorted_vocabulary = SortedKeys(vocabulary)
        self._first_word = 1 + _TRAIT_ROWS
        self._first_affix = self._first_word + len(vocabulary)

    @classmethod
    def sized(cls, vocabulary: Array, affix_rows: int) -> "Embedding":
        return cls(vocabulary, 1 + _TRAIT_ROWS + len(vocabulary) + affix_rows)

    def features(self, candidates: Candidates, spellings: Array) -> Array:
        """A column of rows per spelling. The first row is the spelling's own, if it is common.

        The rows of "kérték" stand for: itself; its traits; the endings -k, -ék, -ték, -rték and
        -kérték; and the beginnings kér- and kérté-. The result is int64 [feature, spelling].

        >>> from core.words.engine import example_reading
        >>> embedding = Embedding.sized(np.zeros(1, np.uint32), 100_000)
        >>> kertben, testben = (
        ...     embedding.features(example_reading(word).candidates, np.array([0]))[2:, 0]
        ...     for word in ("kertben", "testben")
        ... )
        >>> (kertben == testben).tolist()  # They share -n, -en, -ben and -tben.
        [True, True, True, True, False, False, False]
        """
        words, patterns = candidates.owners.take(spellings), candidates.patterns.take(spellings)
        names = spelling_names(candidates.keys.take(words), patterns)
        places = self._sorted_vocabulary.places(names)
        own = (places + self._first_word) * (self.vocabulary.take(places, mode="clip") == names)
        traits = 1 + candidates.traits.take(spellings).astype(np.intp) * 2 + (patterns == 0)
        endings = candidates.tails.take(words) >> _ENDING_SHIFTS << np.uint64(8)
        endings |= patterns & _ENDINGS[:, 1:]
        later_vowels = np.maximum(candidates.vowel_counts.take(words) - 2, 0).astype(np.uint64)
        heads, first_forms = candidates.heads.take(words), patterns >> np.uint64(2) * later_vowels
        beginnings = [(heads & LOW_BYTES[size]) << np.uint64(8) | first_forms for size in (3, 5)]
        affixes = rows_of(np.vstack([endings, *beginnings]) | _SALTS, self.rows - self._first_affix)
        return np.vstack([own, traits, affixes + self._first_affix])

    def vectors(self, table: Array, candidates: Candidates, spellings: Array) -> Array:
        """A row for nothing, and then one for each spelling."""
        vectors = np.zeros((len(spellings) + 1, table.shape[1]), np.int16)
        for start in range(0, len(spellings), _SPELLINGS_AT_ONCE):
            features = self.features(candidates, spellings[start : start + _SPELLINGS_AT_ONCE])
            vectors[start + 1 : start + 1 + _SPELLINGS_AT_ONCE] = summed_rows(table, features)
        return vectors


def spelling_names(keys: Array, patterns: Array) -> Array:
    return short_keys(mix(keys + patterns))


class Layout:
    """Tokens in a row of slots, with a radius of empty slots around each segment.

    >>> from core.words.engine import example_reading
    >>> layout = example_reading("jo reggelt\\nszia").layout
    >>> layout.slots.tolist(), layout.entries[4:13].tolist()
    ([5, 6, 12], [0, 1, 2, 0, 0, 0, 0, 0, 3])
    """

    slots: Array  # int64 [token]
    entries: Array  # int32 [slot]: its token, counted from 1; 0 is an empty slot
    words: Array  # int64 [entry]: its distinct word, counted from 1
    protected: Array  # bool [entry]
    settings: Array  # int64 [entry]: its case and the marks on both sides, as one number

    def __init__(self, tokens: Tokens, candidates: Candidates, cases: Array) -> None:
        self.tokens = tokens
        self.slots = np.arange(len(tokens)) + (tokens.segments + 1) * RADIUS
        self.size = int(self.slots[-1]) + RADIUS + 1
        self.entries = self.spread(np.arange(1, len(tokens) + 1, dtype=np.int32))
        self.words = np.append(0, candidates.words + 1)
        self.protected = np.append(False, cases == PROTECTED)
        settings = (cases.astype(np.intp) * SIDES + tokens.before) * SIDES + tokens.after
        self.settings = np.append(0, settings + 1)

    def spread(self, values: Array) -> Array:
        spread = np.zeros(self.size, values.dtype)
        spread[self.slots] = values
        return spread

    def neighbours_with(self, flags: Array) -> Array:
        """For each token, how many of its neighbours have the flag."""
        so_far = self.spread(flags).cumsum()
        before = np.concatenate([[0], so_far])
        return so_far.take(self.slots + RADIUS) - before.take(self.slots - RADIUS) - flags


class CandidateRanker:
    def __init__(
        self,
        arrays: dict[str, Array],
        reads_protected: bool = False,
        small_network_suffices: float = 0.99,
    ) -> None:
        self._small_network_suffices = small_network_suffices  # if it is this sure
        self._arrays = arrays
        self._reads_protected = reads_protected
        self._context = Embedding(arrays["context_vocabulary"], len(arrays["context"]))
        self._spelling = Embedding(arrays["spelling_vocabulary"], len(arrays["spelling"]))
        self._small_network = Perceptron(arrays, SMALL_NETWORK)
        self._large_network = Perceptron(arrays)

    @classmethod
    def load(cls, model: Path) -> "CandidateRanker":
        settings, arrays = load_part(model / PART, VERSION)
        return cls(arrays, **settings)

    def thorough(self) -> "CandidateRanker":
        """One that asks the large network more often: slower, but it finds more doubts."""
        return CandidateRanker(self._arrays, self._reads_protected, 0.999)

    def scores(self, candidates: Candidates, layout: Layout, rivals: Rivals) -> Array:
        """Each spelling's log odds at its token: float32 [row of `rivals`].

        >>> from core.parts.store import SHIPPED_MODELS
        >>> from core.words.engine import example_reading
        >>> reading = example_reading("meg nem tudom")
        >>> rivals = Rivals(reading.candidates, np.array([0]))
        >>> ranker = CandidateRanker.load(SHIPPED_MODELS)
        >>> meg, még = ranker.scores(reading.candidates, reading.layout, rivals)
        >>> bool(még > meg)
        True
        """
        arrays = self._arrays
        vectors = self._context.vectors(arrays["context"], candidates, candidates.firsts)
        words = layout.words * (~layout.protected | self._reads_protected)

        needed = np.zeros(len(candidates.patterns), np.bool_)
        needed[rivals.spellings] = True
        embedded = self._spelling.vectors(arrays["spelling"], candidates, needed.nonzero()[0])
        which = needed.cumsum().take(rivals.spellings)

        def fits(
            network: Perceptron, radius: int, slots: Array, owners: Array, which: Array
        ) -> Array:
            """How well each row's spelling matches what the network makes of its slot's context."""
            found = np.empty(len(which), np.float32)
            for start in range(0, len(slots), AT_ONCE):
                near = slots[start : start + AT_ONCE, None] + np.arange(-radius, radius + 1)
                entries = layout.entries.take(near).astype(np.intp)  # [token, place around it]
                around = vectors.take(words.take(entries), axis=0)
                around += arrays["settings"].take(layout.settings.take(entries), axis=0)
                contexts = network(around.reshape(len(around), -1))
                some = slice(*owners.searchsorted([start, start + AT_ONCE]))
                contexts = contexts.take(owners[some] - start, axis=0)
                spelt = embedded.take(which[some], axis=0).astype(np.float32)
                found[some] = np.einsum("ij,ij->i", contexts, spelt)
            return found * (arrays["sharpness"] / ONE**2)

        slots, counted = layout.slots.take(rivals.tokens), self._counted(candidates, layout, rivals)
        scores = counted + fits(self._small_network, SMALL_RADIUS, slots, rivals.owners, which)
        unsure = rivals.unsure(scores, self._small_network_suffices)
        rows = unsure.take(rivals.owners).nonzero()[0]
        owners = (unsure.cumsum() - 1).take(rivals.owners.take(rows))
        scores[rows] = counted.take(rows) + fits(
            self._large_network, RADIUS, slots[unsure], owners, which.take(rows)
        )
        return scores

    def _counted(self, candidates: Candidates, layout: Layout, rivals: Rivals) -> Array:
        """The part of the scores that comes from counting words and pairs."""
        arrays, spellings = self._arrays, rivals.spellings
        priors = candidates.priors.take(spellings)
        traits = candidates.traits.take(spellings.take(rivals.firsts))
        pairs = neighbourhoods(layout.tokens, rivals.tokens).take(rivals.owners, axis=1)
        lifts = pair_features(arrays["pairs"], pairs + candidates.patterns.take(spellings), priors)
        trust = arrays["prior_weights"].take(traits).take(rivals.owners)
        return sum(lifts * arrays["pair_weights"][:, None], priors * trust)
