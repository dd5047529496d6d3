"""Learns which spellings suit a label, from where running text quotes one.

A capital inside a sentence marks a label in a manual ("kattintson a Mentés gombra"), and a name
elsewhere. Towns count again, as they fill cells and date lines. A label's other words are taken to
be like those of the manuals. A short line is then a mixture of label and ordinary text, and a
spelling's lift is what the first adds to the second.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.basics.arrays import Array
from core.files import read_text
from core.parts.store import save_part
from core.text.alphabet import HUNGARIAN
from core.text.letters import Letters
from core.text.tokens import CAPITALISED, Tokens
from core.training.corpus import CorpusFile
from core.words.labels import PART, label_names
from core.words.lexicon import Lexicon
from core.words.patterns import MOST_VOWELS, typed_patterns

_MANUALS = ("debian-", "ms-", "moodle-", "freebsd-")
# Against 1 for ordinary text: how much of a short line is each of these.
_QUOTED_LABELS, _NAMES, _TOWNS, _MANUALS_WORDS = 0.5, 0.5, 0.5, 1.0
_DISCOUNT = 1  # A spelling that was seen once may be a slip.
_SMOOTHING = 100  # Occurrences added in ordinary text, so that a rare name gets no lift.
_LEAST_LIFT = 0.2


def listed_towns(data: Path) -> list[str]:
    texts = (read_text(path)[0] for path in sorted(data.glob("names/*settlements-counties*")))
    return [line for text in texts for line in text.splitlines() if line.isalpha()]


def train_labels(sources: Sequence[CorpusFile], model: Path, towns: Sequence[str] = ()) -> None:
    """`model` holds the lexicon already."""
    lexicon = Lexicon.load(model, HUNGARIAN)
    everywhere, quoted, named, of_towns, in_manuals = (_Counts() for _ in range(5))
    listed = Tokens(letters := Letters("\n".join(towns), HUNGARIAN))
    town_names = label_names(
        listed.keys, typed_patterns(letters, listed.starts, listed.ends), np.array(True)
    )
    for source in sources:
        tokens = Tokens(letters := Letters(source.text, HUNGARIAN))
        vowel_counts = tokens.vowel_counts()
        rows = lexicon.find(tokens.keys, vowel_counts)
        rivalled = (rows >= 0) & (vowel_counts <= MOST_VOWELS)
        rivalled[rivalled] = lexicon.counts(rows[rivalled]) > 1
        patterns = typed_patterns(letters, tokens.starts, tokens.ends)
        small, capital = (
            label_names(tokens.keys, patterns, np.array(case)) for case in (False, True)
        )
        inner_capital = tokens.named() & (tokens.cases([]) == CAPITALISED)

        for names in (small, capital):
            everywhere.add(names[rivalled], source.weight, len(tokens) / 2)
        if source.name.startswith(_MANUALS):
            quoted.add(capital[rivalled & inner_capital], 1, inner_capital.sum())
            in_manuals.add(small[rivalled & ~tokens.capitals], 1, (~tokens.capitals).sum())
        else:
            named.add(capital[rivalled & inner_capital], source.weight, inner_capital.sum())
            is_town = inner_capital & np.isin(capital, town_names)
            of_towns.add(capital[rivalled & is_town], source.weight, is_town.sum())

    names = everywhere.names()
    kinds = (
        (_QUOTED_LABELS, quoted),
        (_NAMES, named),
        (_TOWNS, of_towns),
        (_MANUALS_WORDS, in_manuals),
    )
    in_labels = sum(part * counts.shares(names, -_DISCOUNT) for part, counts in kinds)
    lifts = np.log1p(in_labels / everywhere.shares(names, _SMOOTHING)).astype(np.float32)
    kept = lifts > _LEAST_LIFT
    save_part(model / PART, {}, {"names": names[kept], "lifts": lifts[kept]})


class _Counts:
    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._total = 0.0

    def add(self, names: Array, weight: float, out_of: float) -> None:
        distinct, counts = np.unique(names, return_counts=True)
        self._counts.update(dict(zip(distinct.tolist(), (counts * weight).tolist(), strict=True)))
        self._total += out_of * weight

    def names(self) -> Array:
        return np.array(sorted(self._counts), np.uint32)

    def shares(self, names: Array, added: float) -> Array:
        counts = np.array([self._counts[name] for name in names.tolist()])
        return np.maximum(counts + added, 0) / max(self._total, 1)
