"""Finds the sentences that are in another language. It reads bare letters only."""

from core.text.languages.brands import without_inflected_brands
from core.text.languages.guard import (
    LONGEST_GAP,
    OTHER_LANGUAGE,
    SENTENCE_SIGHT,
    are_own,
    are_own_phrases,
    foreign_sentences,
    leans_foreign,
    own_words,
)
from core.text.languages.statistics import PART, LanguageStatistics
from core.text.languages.weighing import Sentences, weigh

__all__ = [
    "LONGEST_GAP",
    "OTHER_LANGUAGE",
    "PART",
    "SENTENCE_SIGHT",
    "LanguageStatistics",
    "Sentences",
    "are_own",
    "are_own_phrases",
    "foreign_sentences",
    "leans_foreign",
    "own_words",
    "weigh",
    "without_inflected_brands",
]
