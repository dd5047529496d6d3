"""Takes every measure of one text: strip it, restore it, compare."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.answers.results import Decisions
from core.basics.arrays import Array
from core.evaluation.comparison import Reference, Share
from core.evaluation.error_classes import ErrorClass, classify
from core.restorer import Restorer

# Hungarian has accents in two words of five. A text under this share is in another language.
_FEWEST_ACCENTED_WORDS = 0.02


class Error(NamedTuple):
    expected: str
    restored: str
    kind: ErrorClass | None


@dataclass
class Measures:
    """What is known of an accented text. Each share is of its words, unless it is of vowels."""

    right: Share
    vowels_right: dict[str, Share]
    in_top_three: Share
    right_by_dictionary: Share
    changed_when_accented: Share
    right_when_half_stripped: Share
    # The stripped half alone: in the half-stripped text, and in the fully bare one.
    stripped_half_right: Share
    stripped_half_right_when_bare: Share
    errors: Counter[Error]
    confidences: Array  # float64 [word]
    wrong: Array  # bool [word]


def reference_of(text: str, restorer: Restorer) -> Reference:
    return Reference(unicodedata.normalize("NFC", text), restorer.alphabet)


def is_accented(reference: Reference) -> bool:
    accented, words = reference.words_changed(reference.bare)
    return accented > words * _FEWEST_ACCENTED_WORDS


def words_harmed(restorer: Restorer, reference: Reference) -> Share:
    """The words that change when the text is fed in as it is."""
    return reference.words_changed(restorer.restore(reference.text))


def measure(restorer: Restorer, reference: Reference, lexicon: Restorer | None = None) -> Measures:
    """`lexicon` is a full engine; the baseline and the error classes need one."""
    decisions = restorer.analyse(reference.bare)
    wrong = reference.differing_words(decisions.text)
    half_text, stripped = reference.half_stripped()
    half_wrong = reference.differing_words(restorer.restore(half_text))
    return Measures(
        right=_right(wrong),
        vowels_right=reference.vowels_right(decisions.text),
        in_top_three=Share(len(wrong) - _beyond_top_three(restorer, reference, wrong), len(wrong)),
        right_by_dictionary=(
            reference.words_right(lexicon.decider.engine.commonest_form(reference.bare))
            if lexicon
            else Share()
        ),
        changed_when_accented=words_harmed(restorer, reference),
        right_when_half_stripped=_right(half_wrong),
        stripped_half_right=_right(half_wrong[stripped]),
        stripped_half_right_when_bare=_right(wrong[stripped]),
        errors=Counter(_errors(reference, decisions.text, wrong, lexicon)),
        confidences=_confidences(reference, decisions),
        wrong=wrong,
    )


def _right(wrong: Array) -> Share:
    return Share(int((~wrong).sum()), len(wrong))


def _wrong_spans(reference: Reference, wrong: Array) -> Iterator[tuple[int, int]]:
    return (reference.spans[index] for index in wrong.nonzero()[0].tolist())


def _beyond_top_three(restorer: Restorer, reference: Reference, wrong: Array) -> int:
    """A right word is its own first alternative, so only the wrong ones are asked about."""
    prose = restorer.read(reference.bare)
    missed = 0
    for start, end in _wrong_spans(reference, wrong):
        alternatives = restorer.alternatives(prose, start)
        missed += all(other.text != reference.text[start:end] for other in alternatives[:3])
    return missed


def _errors(
    reference: Reference, restored: str, wrong: Array, lexicon: Restorer | None
) -> Iterator[Error]:
    for start, end in _wrong_spans(reference, wrong):
        expected, got = reference.text[start:end], restored[start:end]
        before = reference.text[max(start - 20, 0) : start]
        kind = classify(expected, got, before, lexicon.decider.knows) if lexicon else None
        yield Error(expected, got, kind)


def _confidences(reference: Reference, decisions: Decisions) -> Array:
    words = decisions.words()
    starts = np.array([word.start for word in words])
    confidences = np.array([word.confidence for word in words])
    return confidences[starts.searchsorted(reference.starts, "right") - 1]
