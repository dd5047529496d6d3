"""How the lexicon spells the parts of a word that it lacks.

For "kerteszlanyokkal", the longest known beginning may be "kertész", the longest known ending
"lányokkal", and the best cut in three "kertész|lányok|kal". Each part tells the spelling model
which form it gives to each of its vowels, and how far it can be trusted.
"""

from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array, ranges
from core.text.hashing import hash_stretches
from core.words.lexicon import CAPITALS_SHIFT, ENGLISH_SHIFT, SUPPORT, VALID, Lexicon
from core.words.patterns import forms_in
from core.words.word_batch import Words

_SHORTEST_PART, _SHORTEST_STEM = 2, 3
_PICKS = 3  # Known beginnings, and as many known endings, that a word is read with:
_LONGEST, _NEXT_LONGEST, _OF_A_COMPOUND = range(_PICKS)
EDGE_FEATURES, THREE_PART_FEATURES = 2 * _PICKS * 3, 4


class Parts(NamedTuple):
    """Stretches of words."""

    sizes: Array  # int64 [stretch]
    last_vowels: Array  # int64 [stretch]: the vowels of the batch before its end
    rows: Array  # int64 [stretch]: in the lexicon, or -1

    def picked(self, picks: Array) -> "Parts":
        """A pick of -1, for no part, gives zeros."""
        return Parts(*(np.append(field, 0).take(picks) for field in self))


def known_part_features(words: Words, lexicon: Lexicon, three_parts: bool) -> list[Array]:
    """Numbers under 512, in arrays of [feature, vowel] or [vowel].

    >>> from core.words.engine import example_picker, example_word
    >>> features = known_part_features(example_word("tukorlanyhaz"), example_picker().lexicon, True)
    >>> third_and_form = features[3] // 13  # See `packed(form=..., third=..., size=...)` below.
    >>> (third_and_form % 3).tolist(), (third_and_form // 3 - 1).tolist()  # tükör|lány|ház
    ([0, 0, 1, 2], [2, 2, 1, 1])
    """
    tries = np.maximum(words.lengths - _SHORTEST_PART, 0)
    sizes, owners = ranges(np.full(len(tries), _SHORTEST_PART), tries)
    starts, rests = words.starts.take(owners), words.lengths.take(owners) - sizes
    # All the beginnings, then all the endings.
    edges = _look_up(words, lexicon, np.concatenate([starts, starts + rests]), np.tile(sizes, 2))
    picks = _pick_edges(len(tries), owners, rests, edges, lexicon)
    features = _edge_features(words, lexicon, edges.picked(picks))
    if three_parts:
        longest_beginnings = edges.picked(picks[0])
        features += _three_part_features(words, lexicon, owners, edges, longest_beginnings)
    return features


def _look_up(words: Words, lexicon: Lexicon, starts: Array, sizes: Array) -> Parts:
    last_vowels = words.vowels_before.take(starts + sizes - 1)
    vowel_counts = last_vowels - words.vowels_before.take(starts - 1)
    hashes = hash_stretches(words.next_eight, starts, sizes)
    return Parts(sizes, last_vowels, lexicon.find(hashes, vowel_counts))


def _trust(lexicon: Lexicon, rows: Array) -> Array:
    """Under 64: how common and valid a spelling is, whether it is a name, and if it has rivals."""
    traits = lexicon.traits.take(rows).astype(np.intp)
    is_name, has_rivals = traits >> CAPITALS_SHIFT + 1 & 1, lexicon.priors(rows) < -0.1
    return (traits & (SUPPORT | VALID)) * 4 + is_name * 2 + has_rivals


def _merit(lexicon: Lexicon, rows: Array, sizes: Array) -> Array:
    """Up to 20: long, common and valid words are the likeliest parts of a compound."""
    traits = lexicon.traits.take(rows)
    return (traits & SUPPORT) + (traits & VALID) // 2 + 2 * np.minimum(sizes, 5)


def _best_of_each(count: int, owners: Array, merits: Array) -> Array:
    """For each word, the place of its greatest merit, or -1."""
    best = np.full(count, -1, np.int64)
    np.maximum.at(best, owners, merits.astype(np.int64) << 32 | np.arange(len(owners)))
    return np.where(best < 0, -1, best & 0xFFFFFFFF).astype(np.intp)


def _pick_edges(count: int, owners: Array, rests: Array, edges: Parts, lexicon: Lexicon) -> Array:
    """[pick, word]. By turns a beginning and an ending: the longest, the next, a compound's.

    Each is a place in `edges`, or -1. A compound's are the best two that make up the whole word,
    such as tükör and ház for "tukorhaz".
    """
    picks = np.full((_PICKS, 2 * count), -1)
    hits = (edges.rows >= 0).nonzero()[0]
    sides = np.concatenate([owners, owners + count]).take(hits)
    np.maximum.at(picks[_LONGEST], sides, hits)
    others = np.where(hits == picks[_LONGEST].take(sides), -1, hits)
    np.maximum.at(picks[_NEXT_LONGEST], sides, others)

    heads = hits[hits < len(owners)]
    heads = heads[rests.take(heads) >= _SHORTEST_PART]
    tails = heads + len(owners) + rests.take(heads) - edges.sizes.take(heads)
    pairs = np.array([heads, tails])[:, edges.rows.take(tails) >= 0]
    merits = _merit(lexicon, edges.rows.take(pairs), edges.sizes.take(pairs)).sum(axis=0)
    best = _best_of_each(count, owners.take(pairs[0]), merits)
    split = (best >= 0).nonzero()[0]
    picks[_OF_A_COMPOUND].reshape(2, count)[:, split] = pairs[:, best.take(split)]
    return picks.reshape(2 * _PICKS, count)


def _edge_features(words: Words, lexicon: Lexicon, picked: Parts) -> list[Array]:
    rows = picked.rows
    rivals = rows + (lexicon.keys.take(rows + 1, mode="clip") == lexicon.keys.take(rows))
    rivals = np.minimum(rivals, len(lexicon.keys) - 1)

    def per_vowel(values: Array) -> Array:
        return values.take(words.owners, axis=1)

    size, length = per_vowel(picked.sizes), words.lengths.take(words.owners)
    into = words.letters_before
    depth = size - np.array([into, length - 1 - into] * _PICKS)  # 1 at the part's inner edge
    after = per_vowel(picked.last_vowels) - 1 - np.arange(len(into))
    # 0 for a vowel outside the part.
    form = (forms_in(per_vowel(lexicon.accents(rows)), after) + 1) * (depth > 0)
    rival_form = forms_in(per_vowel(lexicon.accents(rivals)), after) * (depth > 0)
    near_edge = np.maximum(depth + 4, 0)
    return [
        packed(form=(form, 5), near_edge=(near_edge, 10), left_over=(length - size, 10)),
        packed(form=(form, 5), trust=(per_vowel(_trust(lexicon, rows)), 64)),
        packed(form=(form, 5), rival_form=(rival_form, 4), size=(size, 13)),
    ]


def _three_part_features(
    words: Words, lexicon: Lexicon, owners: Array, edges: Parts, longest: Parts
) -> list[Array]:
    """The best cut into three known words, and how English the longest known beginning is."""
    count, half = len(words.lengths), len(owners)
    # Pair each known beginning of a word with each known ending, and look up what lies between.
    heads = ((edges.rows[:half] >= 0) & (edges.sizes[:half] >= _SHORTEST_STEM)).nonzero()[0]
    tails = (edges.rows[half:] >= 0).nonzero()[0]
    firsts = owners.take(tails).searchsorted(np.arange(count + 1))
    tried = owners.take(heads)
    which_tail, which_head = ranges(firsts.take(tried), np.diff(firsts).take(tried))
    heads, tails, tried = heads.take(which_head), tails.take(which_tail) + half, tried[which_head]
    sizes = words.lengths.take(tried) - edges.sizes.take(heads) - edges.sizes.take(tails)
    heads, tails, tried, sizes = np.array([heads, tails, tried, sizes])[:, sizes >= _SHORTEST_STEM]
    middles = _look_up(words, lexicon, words.starts.take(tried) + edges.sizes.take(heads), sizes)

    # Keep each word's best cut whose middle is known too, and find each vowel's third in it.
    known = middles.rows >= 0
    # Each field is [third, cut], with a last cut of zeros for the words that have none.
    cuts = Parts(*np.zeros((len(Parts._fields), 3, np.count_nonzero(known) + 1), np.intp))
    for field, edge, middle in zip(cuts, edges, middles, strict=True):
        field[:, :-1] = edge[heads[known]], middle[known], edge[tails[known]]
    merits = _merit(lexicon, cuts.rows, cuts.sizes).sum(axis=0)
    best = _best_of_each(count, tried[known], merits[:-1]).take(words.owners)
    into = words.letters_before
    head_size, middle_size, _ = cuts.sizes[:, best]
    third = (into >= head_size).astype(np.intp) + (into >= head_size + middle_size)
    size, last_vowels, rows = (field[third, best] for field in cuts)
    form = (forms_in(lexicon.accents(rows), last_vowels - 1 - np.arange(len(into))) + 1) * (
        best >= 0
    )

    stem_size, stem_row = longest.sizes.take(words.owners), longest.rows.take(words.owners)
    english = (lexicon.traits.take(stem_row) >> ENGLISH_SHIFT).astype(np.intp) * (stem_size > 0)
    past_stem = np.maximum(into - stem_size + 2, 0)
    return [
        packed(form=(form, 5), third=(third, 3), size=(size, 13)),
        packed(form=(form, 5), trust=(_trust(lexicon, rows) * (best >= 0), 64)),
        packed(form=(form, 5), merit=(merits.take(best) * (best >= 0), 64)),
        packed(english=(english, 4), past_stem=(past_stem, 8), stem_size=(stem_size, 10)),
    ]


def packed(**fields: tuple[Array, int]) -> Array:
    """Fields as the digits of one number. Each has its values, and how many it tells apart.

    >>> packed(form=(np.array([2, 2]), 5), size=(np.array([3, 14]), 10)).tolist()
    [23, 29]
    """
    (number, count), *later = fields.values()
    number = np.minimum(number, count - 1)
    for values, count in later:
        number = number * count + np.minimum(values, count - 1, dtype=np.intp)
    return number
