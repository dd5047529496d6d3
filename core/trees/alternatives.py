"""Joins the trees' answers for single vowels into ranked spellings of whole words."""

import numpy as np

from core.answers.rankings import Rankings
from core.basics.arrays import Array
from core.text.alphabet import LONGEST_WORD
from core.text.letters import Letters


def rank_spellings(
    letters: Letters, words: Array, vowels: Array, chances: Array, limit: int
) -> Rankings:
    """Each word's likeliest spellings, taking its vowels as independent.

    `words` is [word, start or end], `vowels` their bare vowels' positions, and `chances` is
    [vowel, form], with 0 for a form that the vowel does not have.
    """
    firsts, ends = vowels.searchsorted(letters.positions(words)).T
    parts = []
    for count in np.unique(ends - firsts).tolist():
        places = (ends - firsts == count).nonzero()[0]
        own = firsts[places, None] + np.arange(count)  # [word, vowel]
        probabilities, forms = _likeliest(chances[own], limit)
        is_kept = probabilities > 0
        is_kept[:, 0] = True
        owners = is_kept.nonzero()[0]
        options = np.arange(len(owners)).repeat(count)
        texts = letters.respelt(
            words[places[owners]], options, vowels[own[owners]].ravel(), forms[is_kept].ravel()
        )
        parts.append(
            (places, Rankings.in_order(texts, probabilities[is_kept], is_kept.sum(axis=1)))
        )
    return Rankings.gathered(len(words), parts)


def _likeliest(chances: Array, limit: int) -> tuple[Array, Array]:
    """From [word, vowel, form]: probabilities by [word, rank], and forms by [word, rank, vowel].

    >>> kerek = np.array([[[0.3, 0.7], [0.8, 0.2]]])
    >>> probabilities, forms = _likeliest(kerek, 2)
    >>> probabilities.round(2).tolist(), forms.tolist()  # kérek, kerek
    ([[0.56, 0.24]], [[[1, 0], [0, 0]]])
    """
    count, vowels, most_forms = chances.shape
    if vowels > LONGEST_WORD:  # That is no word, and a search would take long.
        return chances.max(axis=2).prod(axis=1)[:, None], chances.argmax(axis=2)[:, None]
    every = np.arange(count)[:, None]
    probabilities, forms = np.ones((count, 1)), np.zeros((count, 1, vowels), np.uint8)
    for vowel in range(vowels):
        grown = (probabilities[:, :, None] * chances[:, None, vowel]).reshape(count, -1)
        kept = (-grown).argsort(axis=1, kind="stable")[:, :limit]
        probabilities, forms = grown[every, kept], forms[every, kept // most_forms]
        forms[:, :, vowel] = kept % most_forms
    return probabilities, forms
