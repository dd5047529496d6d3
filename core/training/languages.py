"""Counts the statistics by which sentences in other languages are told from Hungarian ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.text.languages.statistics import (
    NAT,
    SURE_SLOTS,
    SYMBOLS,
    LanguageStatistics,
    entries_of,
    hashes_of,
    slots_and_checks,
    trigrams_of,
)
from core.text.protected.skeleton import skeleton_of, word_keys
from core.training.corpus import CorpusFile

# Those of wordfreq's languages that are written in Latin letters; Indonesian stands for Malay.
OTHER_LANGUAGES = "ca cs da de en es fi fil fr id is it lt lv nb nl pl pt ro sh sk sl sv tr vi"
_OWN_WORDS, _ENGLISH_WORDS, _OTHER_WORDS = 50_000, 20_000, 3_500
_SPELT_WORDS = 100_000
_LEAST_UNLISTED = 0.07  # New text has more new words than the counted text has.
_SURE_MARGIN = 4 * NAT
_BACKOFF = 8.0  # How many samples the shorter context counts as.


class _Vocabulary(NamedTuple):
    """Word keys, the commonest first, and their probabilities."""

    keys: Array  # uint64 [word]
    shares: Array  # float64 [word]


def train_languages(sources: Sequence[CorpusFile], model: Path) -> None:
    own = _blended([_of_corpus(sources), _of_wordfreq("hu")])
    others = {name: _of_wordfreq(name) for name in OTHER_LANGUAGES.split()}
    vocabularies = {"hu": own, **others}
    entries, entry_costs, unlisted, trigrams = [], [], [], []
    for number, (name, (keys, shares)) in enumerate(vocabularies.items()):
        listed = {"hu": _OWN_WORDS, "en": _ENGLISH_WORDS}.get(name, _OTHER_WORDS)
        entries.append(entries_of(hashes_of(keys[:listed]), number))
        entry_costs.append(_costs(shares[:listed]))
        unlisted.append(max(1 - shares[:listed].sum(), _LEAST_UNLISTED))
        trigrams.append(_trigram_probabilities(keys[:_SPELT_WORDS]))
    trigrams.append(np.mean(trigrams[1:], axis=0))
    unlisted.append(1.0)

    # Of two words with one hash, the commoner stays.
    distinct, firsts = np.unique(np.concatenate(entries), return_index=True)
    statistics = LanguageStatistics(
        distinct,
        np.concatenate(entry_costs)[firsts],
        _costs(np.stack(trigrams, axis=-1).reshape(SYMBOLS**3, -1)),
        _costs(np.array(unlisted)),
        np.zeros(SURE_SLOTS, np.uint16),
    )
    common = own.keys[: 2 * _OWN_WORDS]
    costs = statistics.costs(common)
    only_own = common[costs[:, 0] + _SURE_MARGIN <= costs[:, 1:].min(axis=1)]
    slots, checks = slots_and_checks(hashes_of(only_own))
    taken, commonest = np.unique(slots, return_index=True)
    statistics.sure[taken] = checks[commonest]
    statistics.save(model, [*vocabularies, "other"])


def _of_corpus(sources: Sequence[CorpusFile]) -> _Vocabulary:
    counted = []
    for source in sources:
        keys, counts = np.unique(_words(source.text)[0], return_counts=True)
        counted.append(_Vocabulary(keys, counts * source.weight))
    return _blended(counted)


def _of_wordfreq(language: str) -> _Vocabulary:
    from wordfreq import get_frequency_dict

    frequencies = get_frequency_dict(language, "small")
    keys, starts = _words("\n".join(frequencies))
    # An entry such as "don't" is two words here.
    entry_ends = np.cumsum([len(entry) + 1 for entry in frequencies])
    shares = np.array(list(frequencies.values()))[entry_ends.searchsorted(starts, "right")]
    return _blended([_Vocabulary(keys, shares)])


def _words(text: str) -> tuple[Array, Array]:
    skeleton = b" " + skeleton_of(text)
    codes = np.frombuffer(skeleton.lower(), np.uint8)
    is_letter = (codes >= ord("a")) & (codes <= ord("z"))
    starts = (is_letter[1:] > is_letter[:-1]).nonzero()[0]
    return word_keys(skeleton, starts + 1), starts


def _blended(vocabularies: Sequence[_Vocabulary]) -> _Vocabulary:
    all_keys, all_shares = map(np.concatenate, zip(*vocabularies, strict=True))
    keys, which = np.unique(all_keys, return_inverse=True)
    shares = np.bincount(which, all_shares)
    order = np.argsort(-shares, kind="stable")
    return _Vocabulary(keys[order], shares[order] / shares.sum())


def _trigram_probabilities(keys: Array) -> Array:
    """[first, second, third]. Each word counts once, as unlisted words are like the rare ones."""
    trigrams = trigrams_of(keys)
    counts = np.bincount(trigrams[trigrams > 0], minlength=SYMBOLS**3).reshape((SYMBOLS,) * 3)
    probabilities: Array = np.full(SYMBOLS, 1 / SYMBOLS)
    for some in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        totals = some.sum(axis=-1, keepdims=True)
        probabilities = (some + _BACKOFF * probabilities) / (totals + _BACKOFF)
    probabilities[0, 0, 0] = 1
    return probabilities


def _costs(probabilities: Array) -> Array:
    return (-NAT * np.log(probabilities)).round().clip(0, 255).astype(np.uint8)
