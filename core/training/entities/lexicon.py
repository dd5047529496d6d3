"""Builds the lexicon: gazetteers, trigger words, word statistics and the corpus's names."""

from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.entities import lexicon as fields
from core.entities.atoms import Atoms, has_capital
from core.entities.labels import KINDS, LABEL_KINDS, PLACES
from core.entities.lexicon import ENTRY_BYTES, BitField, NameLexicon
from core.text.hashing import short_keys
from core.training.entities import word_statistics as statistics
from core.training.entities.corpus import Labelled, read_data
from core.training.entities.folding import fold_table
from core.training.entities.word_lists import ENDINGS, TRIGGERS
from core.training.entities.word_statistics import word_keys

# The files of `names/` behind each bit of the GAZETTEERS field.
GAZETTEER_FILES = (
    "*given-names*",
    "*person-names*",
    "*surnames*",
    "*places*",
    "*settlements*",
    "*countries*",
    "*subdivisions*",
    "*other-names*",
)
_COUNTED_WORDS = 115_000


def build_lexicon(data: Path, seed: int, size: int = _COUNTED_WORDS) -> NameLexicon:
    """Everything that needs no labels."""
    counts = statistics.count_words(data)
    uses = statistics.frequencies(counts)
    worth = uses + 4 * counts.uses[:, statistics.MID_SENTENCE] + counts.listed[:, 0] / 500
    chosen = np.argsort(-worth, kind="stable")[:size]
    gazetteers = [_gazetteer(data, pattern) for pattern in GAZETTEER_FILES]
    triggers = [word_keys(Atoms(words, fold_table())) for words in TRIGGERS.values()]
    keys = np.unique(np.concatenate([counts.keys[chosen], *gazetteers, *triggers]))
    entries = np.zeros((len(keys), ENTRY_BYTES), np.uint8)
    for bit, listed in enumerate(gazetteers):
        _set(entries, keys.searchsorted(listed), fields.GAZETTEERS, 1 << bit)
    trigger_kinds = np.zeros(len(keys), np.uint8)
    for kind, listed in reversed(list(enumerate(triggers, 1))):
        trigger_kinds[keys.searchsorted(listed)] = kind
    _set(entries, np.arange(len(keys)), fields.TRIGGER, trigger_kinds)

    _, rows, words = np.intersect1d(keys, counts.keys, assume_unique=True, return_indices=True)
    text, listed = counts.uses[words].T, counts.listed[words].T / 50
    inside = text[statistics.MID_SENTENCE]
    for field, values in {
        fields.FREQUENCY: 1 + np.digitize(uses[words] + listed[0], [3, 10, 40, 200, 1000, 10_000]),
        fields.CAPITAL_SHARE: _share(
            text[statistics.CAPITALISED] + listed[1],
            text[statistics.ALL] + listed[0],
            [0.01, 0.1, 0.3, 0.6, 0.85, 0.98],
        ),
        fields.MID_SENTENCE_SHARE: _share(
            inside, text[statistics.CAPITALISED], [0.01, 0.1, 0.25, 0.45, 0.7, 0.9]
        ),
        fields.AFTER_ARTICLE: _share(text[statistics.WITH_ARTICLE], inside, [0.1, 0.5]),
        fields.AFTER_CAPITAL: _share(text[statistics.WITH_CAPITAL_BEFORE], inside, [0.15, 0.6]),
        fields.BEFORE_CAPITAL: _share(text[statistics.WITH_CAPITAL_AFTER], inside, [0.15, 0.6]),
        fields.CLUSTER: statistics.cluster_words(counts, words, seed),
    }.items():
        _set(entries, rows, field, values)
    endings = Atoms(" ".join(ENDINGS), fold_table())
    return NameLexicon(keys, entries, np.unique(endings.hashes(endings.starts, endings.ends)))


def with_seen_names(lexicon: NameLexicon, corpus: Labelled, among: Array) -> NameLexicon:
    """Adds how the capitalised words `among` the atoms, and their stems, were labelled."""
    which = (among & has_capital(corpus.atoms.shapes)).nonzero()[0]
    words = word_keys(corpus.atoms)[which]
    stems = short_keys(lexicon.stems(corpus.atoms, which).hashes)
    inflected = stems != words
    seen, numbers = np.unique(np.concatenate([words, stems[inflected]]), return_inverse=True)
    labels = corpus.labels[np.concatenate([which, which[inflected]])]
    by_label = np.zeros((len(seen), len(LABEL_KINDS)))
    np.add.at(by_label, (numbers, labels), 1)
    in_names = by_label[:, 1:].reshape(len(seen), len(KINDS) - 1, PLACES)
    by_kind = np.column_stack([by_label[:, 0], in_names.sum(axis=2)])
    strength = np.digitize(by_kind.max(axis=1) / (by_kind.sum(axis=1) + 0.6), [0.6, 0.7, 0.88])

    # A word that was never in a name is not worth an entry of its own.
    keys = np.union1d(lexicon.keys, seen[in_names.any(axis=(1, 2))])
    entries = np.zeros((len(keys), ENTRY_BYTES), np.uint8)
    entries[keys.searchsorted(lexicon.keys)] = lexicon.entries
    _, rows, kept = np.intersect1d(keys, seen, assume_unique=True, return_indices=True)
    _set(entries, rows, fields.SEEN_KIND, 1 + by_kind.argmax(axis=1)[kept])
    _set(entries, rows, fields.SEEN_STRENGTH, strength[kept])
    _set(entries, rows, fields.SEEN_PLACE, in_names.sum(axis=1).argmax(axis=1)[kept])
    return NameLexicon(keys, entries, lexicon.endings)


def without_seen_names(lexicon: NameLexicon) -> NameLexicon:
    entries = lexicon.entries.copy()
    entries[:, fields.SEEN_KIND.byte] = 0
    kept = entries.any(axis=1)
    return NameLexicon(lexicon.keys[kept], entries[kept], lexicon.endings)


def _gazetteer(data: Path, pattern: str) -> Array:
    text = "\n".join(read_data(path) for path in sorted((data / "names").glob(pattern)))
    atoms = Atoms(text, fold_table())
    return word_keys(atoms)[has_capital(atoms.shapes)]


def _share(part: Array, whole: Array, steps: list[float]) -> Array:
    """The step that a ratio reaches, from 1 up; 0 where nothing was counted."""
    return (whole > 0) * (1 + np.digitize(part / np.maximum(whole, 1e-9), steps))


def _set(entries: Array, rows: Array, field: BitField, values: Array | int) -> None:
    entries[rows, field.byte] |= np.asarray(values, np.uint8) << field.shift
