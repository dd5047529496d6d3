"""Each word's ranked spellings: its candidates, then the forms that the letter models make up."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.model_store import Array
from core.results import Alternative
from core.text.letters import Span
from core.words.chooser import Chooser
from core.words.lexicon import GUESSED, SUPPORT, VALID
from core.words.reading import Reading

_WIDEST_BEAM = 16


class _Candidate(NamedTuple):
    pattern: int
    probability: float
    spelling: int | None  # None for a completion of typed accents


def rank_alternatives(
    chooser: Chooser,
    reading: Reading,
    words: Sequence[Span],
    from_trees: list[list[Alternative]],
    limit: int,
) -> list[list[Alternative]]:
    """A word that the engine does not decide keeps the trees' list."""
    places, tokens = _tokens_of(reading, words)
    ranked = list(from_trees)
    if not places:
        return ranked
    guesses, scores = chooser.spell(reading.tokens, tokens).best(
        reading.typed[tokens], min(limit, _WIDEST_BEAM)
    )
    for place, word, candidates, patterns, chances in zip(
        places,
        _typed_words(reading, tokens, [words[place] for place in places]),
        _candidates(chooser, reading, tokens),
        guesses.tolist(),
        np.exp(scores).tolist(),
        strict=True,
    ):
        known = {word.spelt(candidate.pattern): candidate.probability for candidate in candidates}
        guessed = [
            Alternative(word.spelt(pattern), chance)
            for pattern, chance in zip(patterns, chances, strict=True)
            if chance
        ]
        ranked[place] = _merged(known, [*guessed, *from_trees[place]])[:limit]
    return ranked


def explain_candidates(chooser: Chooser, reading: Reading, span: Span) -> Iterator[str]:
    """Each candidate's probability before and after the context."""
    places, tokens = _tokens_of(reading, [span])
    if not places:
        return
    (word,), (candidates,) = (
        _typed_words(reading, tokens, [span]),
        _candidates(chooser, reading, tokens),
    )
    for pattern, probability, spelling in candidates:
        if spelling is None:
            yield "no known spelling has the typed accents: the spelling model decided"
        else:
            prior, traits = reading.candidates.priors[spelling], reading.candidates.traits[spelling]
            chances = f"{np.exp(prior):.1%} alone, {probability:.1%} here"
            yield f"{word.spelt(pattern)}: {chances} ({_origin(traits)})"
    if reading.trust[tokens[0]] > 0:
        yield "the accents typed nearby favour the word as typed"


class _TypedWord(NamedTuple):
    text: str
    vowels: list[tuple[int, str]]  # from the last one back: its place and, if it is bare, its forms

    def spelt(self, pattern: int) -> str:
        letters = list(self.text)
        for place, forms in self.vowels:
            if forms:
                letters[place] = forms[pattern & 3]
            pattern >>= 2
        return "".join(letters)


def _tokens_of(reading: Reading, words: Sequence[Span]) -> tuple[list[int], Array]:
    """Which of the words hold exactly one token to decide, and those tokens."""
    tokens = reading.tokens
    wanted = reading.wanted((words[0][0], words[-1][1]))
    starts, ends = tokens.letters.positions(words).T
    first, last = (
        tokens.starts[wanted].searchsorted(starts),
        tokens.ends[wanted].searchsorted(ends, "right"),
    )
    places = (last - first == 1).nonzero()[0]
    return places.tolist(), wanted[first[places]]


def _typed_words(reading: Reading, tokens: Array, spans: Sequence[Span]) -> Iterator[_TypedWord]:
    letters = reading.tokens.letters
    forms_of = letters.coding.alphabet.forms_of
    offsets, bare = (
        letters.offsets(letters.vowels).tolist(),
        (letters.typed_forms(letters.vowels) == 0).tolist(),
    )
    bounds = letters.vowels.searchsorted(
        [reading.tokens.starts[tokens], reading.tokens.ends[tokens]]
    )
    for (start, end), (first, last) in zip(spans, bounds.T.tolist(), strict=True):
        vowels = [
            (offsets[vowel] - start, forms_of(letters.text[offsets[vowel]]) if bare[vowel] else "")
            for vowel in reversed(range(first, last))
        ]
        yield _TypedWord(letters.text[start:end], vowels)


def _candidates(chooser: Chooser, reading: Reading, tokens: Array) -> list[list[_Candidate]]:
    """Each token's possible candidates, the best first."""
    found: list[list[_Candidate]] = [[] for _ in tokens]
    stranded, others = (
        reading.stranded[tokens].nonzero()[0],
        (~reading.stranded[tokens]).nonzero()[0],
    )
    if len(stranded):
        patterns, probabilities = chooser.complete(reading, tokens[stranded])
        for place, pattern, probability in zip(
            stranded, patterns.tolist(), probabilities.tolist(), strict=True
        ):
            found[place].append(_Candidate(pattern, probability, None))
    if len(others):
        rivals, probabilities = chooser.rank(reading, tokens[others])
        order = (-probabilities).argsort(kind="stable")[: np.count_nonzero(probabilities)]
        spellings = rivals.spellings[order]
        columns = (
            others[rivals.owners[order]],
            reading.candidates.patterns[spellings],
            probabilities[order],
            spellings,
        )
        for place, *candidate in zip(*(column.tolist() for column in columns), strict=True):
            found[place].append(_Candidate(*candidate))
    return found


def _merged(known: dict[str, float], made_up: Sequence[Alternative]) -> list[Alternative]:
    """Made-up spellings share what probability the known ones leave, and never outrank them."""
    others: dict[str, float] = {}
    for spelling, probability in made_up:
        if spelling not in known:
            others[spelling] = others.get(spelling, 0) + probability
    share = max(1 - sum(known.values()), 0) / (sum(others.values()) or 1)
    floor = min(known.values())
    rest = sorted(others.items(), key=lambda other: -other[1])
    return [
        *map(Alternative._make, known.items()),
        *(Alternative(spelling, min(weight * share, floor)) for spelling, weight in rest),
    ]


def _origin(traits: int) -> str:
    if traits & SUPPORT == GUESSED:
        return "not in the lexicon"
    return "in the lexicon" + (
        "" if traits & VALID else ", as a name, suffix, foreign word or slip"
    )
