"""Each word's ranked spellings: its candidates, then the forms that the spelling model makes up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.answers.rankings import Rankings
from core.basics.arrays import Array
from core.text.spans import Span
from core.words.lexicon import GUESSED, SUPPORT, VALID
from core.words.patterns import MOST_FORMS, accents_in
from core.words.picker import CandidatePicker
from core.words.reading import Reading
from core.words.word_batch import in_batches

_NO_CANDIDATE = -1


class Options(NamedTuple):
    """Spellings of some tokens, laid end to end; each token's stand together, the best first.

    For "meg" and "jo", `owners` may be [0, 0, 1], and `patterns` [0b01, 0b00, 0b01]: még, meg, jó.
    """

    owners: Array  # int64 [option]: the token's place among those asked about
    patterns: Array  # uint64 [option]
    probabilities: Array  # float64 [option]
    candidates: Array  # int64 [option]: its row in the candidates, or _NO_CANDIDATE

    @staticmethod
    def ranked(parts: Sequence["Options"]) -> "Options":
        """Of equally likely options, that of the earlier part comes first."""
        joined = Options(*map(np.concatenate, zip(*parts, strict=True)))
        return joined.taken(np.lexsort((-joined.probabilities, joined.owners)))

    def taken(self, rows: Array) -> "Options":
        return Options(*(field[rows] for field in self))


def rank_alternatives(
    picker: CandidatePicker, reading: Reading, words: Array, limit: int
) -> Rankings:
    """For [word, start or end]. A word that the engine does not decide gets no options."""
    places, tokens, spans = _tokens_of(reading, words)
    if not len(places):
        return Rankings.gathered(len(words), [])
    examples, which = _alike(reading, tokens, spans)
    tokens, spans = tokens.take(examples), spans.take(examples, axis=0)
    known = _known_options(picker, reading, tokens)
    options = Options.ranked([known, _made_up_options(picker, reading, tokens, known, limit)])
    firsts = options.owners.searchsorted(np.arange(len(tokens)))
    options = options.taken(np.arange(len(options.owners)) - firsts[options.owners] < limit)
    texts = _spelt(reading, tokens, spans, options)
    ranked = Rankings.in_order(texts, options.probabilities, np.bincount(options.owners))
    return Rankings.gathered(len(words), [(places, ranked.taken(which))])


def explain_candidates(picker: CandidatePicker, reading: Reading, span: Span) -> Iterator[str]:
    """Each candidate's probability before and after the context."""
    _, tokens, spans = _tokens_of(reading, np.array([span]))
    if not len(tokens):
        return
    known = _known_options(picker, reading, tokens)
    spellings = _spelt(reading, tokens, spans, known)
    for spelling, probability, row in zip(spellings, *known[2:], strict=True):
        if row == _NO_CANDIDATE:
            yield "no known spelling has the typed accents: the spelling model decided"
        else:
            prior, traits = reading.candidates.priors[row], reading.candidates.traits[row]
            chances = f"{np.exp(prior):.1%} alone, {probability:.1%} here"
            yield f"{spelling}: {chances} ({_origin(traits)})"
    if reading.trust[tokens[0]] > 0:
        yield "the accents typed nearby favour the word as typed"


def _tokens_of(reading: Reading, spans: Array) -> tuple[Array, Array, Array]:
    """Which of the words hold exactly one token to decide; those tokens; and those words' spans."""
    tokens, wanted = reading.tokens, reading.wanted((spans[0, 0], spans[-1, 1]))
    starts, ends = tokens.letters.positions(spans).T
    first = tokens.starts[wanted].searchsorted(starts)
    last = tokens.ends[wanted].searchsorted(ends, "right")
    places = (last - first == 1).nonzero()[0]
    return places, wanted[first[places]], spans[places]


def _alike(reading: Reading, tokens: Array, spans: Array) -> tuple[Array, Array]:
    """One example of each kind of token, and each token's kind.

    Without rivals the context has no say, so such words rank alike if they are typed alike.

    >>> from core.words.engine import example_reading
    >>> reading = example_reading("szepen meg szepen meg")
    >>> spans = np.column_stack([reading.tokens.starts, reading.tokens.ends])
    >>> _alike(reading, np.arange(4), spans)[1].tolist()
    [2, 1, 2, 0]
    """
    letters, words = reading.tokens.letters, reading.candidates.words.take(tokens)
    is_lone = (reading.candidates.counts.take(words) == 1) & ~reading.fits_no_candidate[tokens]
    is_lone &= letters.offsets(reading.tokens.starts.take(tokens)) == spans[:, 0]
    numbers: dict[str, int] = {}
    typed = [numbers.setdefault(letters.text[a:b], len(numbers)) for a, b in spans.tolist()]
    kinds = np.where(is_lone, words * len(numbers) + typed, -1 - np.arange(len(tokens)))
    return np.unique(kinds, return_index=True, return_inverse=True)[1:]


def _known_options(picker: CandidatePicker, reading: Reading, tokens: Array) -> Options:
    """The candidates that keep the typed accents; where none does, the typed word completed."""
    fits_none = reading.fits_no_candidate[tokens]
    parts = []
    for some in in_batches(fits_none.nonzero()[0], reading.tokens.lengths[tokens]):
        patterns, probabilities = picker.complete(reading, tokens[some])
        parts.append(Options(some, patterns, probabilities, np.full(len(some), _NO_CANDIDATE)))
    if len(others := (~fits_none).nonzero()[0]):
        rivals, probabilities = picker.rank(reading, tokens[others])
        patterns = reading.candidates.patterns[rivals.spellings]
        every = Options(
            others[rivals.owners], patterns, probabilities.astype(float), rivals.spellings
        )
        parts.append(every.taken(probabilities > 0))
    return Options.ranked(parts)


def _made_up_options(
    picker: CandidatePicker, reading: Reading, tokens: Array, known: Options, limit: int
) -> Options:
    """They share what probability the known options leave, and never outrank one of them.

    >>> from core.words.engine import example_picker, example_reading
    >>> ut = Options(np.array([0]), np.array([1], np.uint64), np.array([0.9]), np.array([0]))  # út
    >>> rest = _made_up_options(example_picker(), example_reading("ut"), np.array([0]), ut, 4)
    >>> sorted(rest.patterns.tolist()), round(float(rest.probabilities.sum()), 3)  # ut, üt, űt
    ([0, 2, 3], 0.1)
    """
    patterns, chances = _guesses(picker, reading, tokens, limit)
    rows, ranks = (patterns[known.owners] == known.patterns[:, None]).nonzero()
    chances[known.owners[rows], ranks] = 0
    left = np.maximum(1 - np.bincount(known.owners, known.probabilities), 0)
    least_known = known.probabilities[np.bincount(known.owners).cumsum() - 1]
    owners, ranks = chances.nonzero()
    shares = chances[owners, ranks] / np.bincount(owners, chances[owners, ranks])[owners]
    probabilities = np.minimum(shares * left[owners], least_known[owners])
    return Options(
        owners, patterns[owners, ranks], probabilities, np.full(len(owners), _NO_CANDIDATE)
    )


def _guesses(
    picker: CandidatePicker, reading: Reading, tokens: Array, limit: int
) -> tuple[Array, Array]:
    """The spelling model's best patterns and their probabilities, each [token, rank]."""
    words, typed = reading.candidates.words[tokens], reading.typed[tokens]
    # The model reads no context, so one token of each bare word serves for all of them.
    own_number = np.where(typed == 0, words, -1 - np.arange(len(tokens)))
    _, examples, which = np.unique(own_number, return_index=True, return_inverse=True)
    beam = min(limit, MOST_FORMS ** int(reading.candidates.vowel_counts[words].max()))
    found = [
        picker.spell(reading.tokens, tokens[some]).best(typed[some], beam)
        for some in in_batches(examples, reading.tokens.lengths[tokens])
    ]
    patterns, scores = map(np.concatenate, zip(*found, strict=True))
    return patterns[which], np.exp(scores.astype(float))[which]


def _spelt(reading: Reading, tokens: Array, spans: Array, options: Options) -> list[str]:
    letters, owners = reading.tokens.letters, tokens.take(options.owners)
    added = options.patterns ^ reading.typed.take(owners)
    accents = accents_in(letters, reading.tokens.ends.take(owners), added)
    return letters.respelt(spans.take(options.owners, axis=0), *accents)


def _origin(traits: int) -> str:
    if traits & SUPPORT == GUESSED:
        return "not in the lexicon"
    return "in the lexicon" + (
        "" if traits & VALID else ", as a name, suffix, foreign word or slip"
    )
