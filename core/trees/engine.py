"""The paper's method: each vowel group's tree picks a form from the characters around the vowel."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from core.answers.rankings import Rankings
from core.answers.results import Alternative, Decisions
from core.basics.arrays import Array
from core.basics.lazy import computed_once
from core.parts.store import load_part, save_part
from core.text.alphabet import Alphabet
from core.text.letters import Letters, Span, is_attached
from core.trees.alternatives import rank_spellings
from core.trees.forest import Forest
from core.trees.windows import NORMALISED, padded, symbol_name

PART = "trees"


class TreeEngine:
    name = "trees"

    def __init__(
        self, alphabet: Alphabet, window: int, forest: Forest, outcomes: Array, distributions: Array
    ) -> None:
        self.alphabet = alphabet
        self.window = window
        self.forest = forest
        self.outcomes = outcomes  # uint16 [node]: its row of `distributions`
        self.distributions = distributions  # float [outcome, form]

    @classmethod
    def load(cls, model: Path) -> "TreeEngine":
        settings, arrays = load_part(model / PART)
        alphabet, forest = Alphabet(settings["alphabet"]), Forest.from_arrays(arrays)
        return cls(
            alphabet, settings["window"], forest, arrays["outcomes"], arrays["distributions"]
        )

    def save(self, model: Path) -> None:
        save_part(
            model / PART,
            {"alphabet": self.alphabet.groups, "window": self.window},
            self.forest.to_arrays()
            | {"outcomes": self.outcomes, "distributions": self.distributions},
        )

    @property
    def trees(self) -> "TreeEngine":
        return self

    @property
    def quick(self) -> "TreeEngine":
        return self

    def restore_prefix(self, word: str) -> None:
        """The trees know no words, so a half-typed one is read like any other."""

    def known_spellings(self, words: Sequence[str]) -> list[list[str]]:
        return [[] for _ in words]

    def commonest_form(self, text: str) -> str:
        return text

    def decide(self, text: str, protected: list[Span], within: Span) -> Decisions:
        letters = Letters(text, self.alphabet)
        wanted = self._bare_vowels(letters, within)
        if protected:
            wanted = wanted[~letters.covered(letters.vowels, protected).take(wanted)]
        outcomes = self._query(letters, wanted)
        positions, forms = letters.vowels.take(wanted), self._best_forms.take(outcomes)
        accented = (forms != 0).nonzero()[0]
        restored = letters.with_forms(positions.take(accented), forms.take(accented))
        confidences = self._best_probabilities.take(outcomes)
        return Decisions(text, restored, letters.offsets(positions), confidences)

    def reach(self, text: str, start: int, end: int) -> Span:
        """A window each way; an attached mark is part of the character before it."""
        for _ in range(self.window):
            if start > 0 and text[start - 1] not in "\r\n":
                start -= 1
            if end < len(text) and text[end] not in "\r\n":
                end += 1
        low, high = max(start - self.window - 1, 0), end + self.window + 1
        if not any(
            map(is_attached, text[low : start + self.window] + text[end - self.window : high])
        ):
            return start, end
        # At worst every character has a mark, which doubles the window.
        before, after = text[low:start], text[end:high]
        return (
            low + max(before.rfind("\n"), before.rfind("\r")) + 1,
            end + len(after.split("\n")[0].split("\r")[0]),
        )

    def alternatives(self, text: str, protected: list[Span], words: Array, limit: int) -> Rankings:
        letters = Letters(text, self.alphabet)
        wanted = self._bare_vowels(letters, (words[0, 0], words[-1, 1]))
        wanted = wanted[letters.covered(letters.vowels[wanted], words)]
        vowels, coding = letters.vowels[wanted], letters.coding
        chances = self.distributions[self._query(letters, wanted)].astype(float)
        form_counts = coding.form_counts[coding.group_of[letters.symbols[vowels]]]
        chances *= np.arange(chances.shape[1]) < form_counts[:, None]
        return rank_spellings(letters, words, vowels, chances, limit)

    def letter_forms(self, text: str, offset: int) -> list[Alternative]:
        """A bare vowel's forms, from the likeliest down; none for any other character."""
        letters = Letters(text, self.alphabet)
        outcomes = self._query(letters, self._bare_vowels(letters, (offset, offset + 1)))
        return self._ranked_forms(text[offset], outcomes[0]) if len(outcomes) else []

    def explain(
        self, text: str, protected: list[Span], word: Span, paths: bool = False
    ) -> list[str]:
        """Each bare vowel's distribution; with `paths`, the answers on its way through its tree."""
        letters = Letters(text, self.alphabet)
        symbols, places = padded(letters, self.window)
        lines = []
        for index in self._bare_vowels(letters, word):
            place, offset = int(places[index]), int(letters.offsets(letters.vowels[index]))
            path = self.forest.path(symbols, place, letters.coding.group_of[symbols[place]])
            around = NORMALISED[symbols[place - self.window : place + self.window + 1]].tolist()
            names = [symbol_name(symbol) for symbol in around]
            names[self.window] = f"[{text[offset]}]"
            forms = self._ranked_forms(text[offset], self.outcomes[path[-1]])
            lines.append("".join(names) + "  " + "  ".join(f"{f} {p:.1%}" for f, p in forms))
            if paths:
                steps = [self._describe(node, symbols, place) for node in path[:-1]]
                lines.append("  path: " + (" → ".join(steps) or "the root is a leaf"))
        return lines

    def _describe(self, node: int, symbols: Array, place: int) -> str:
        test = self.forest.tests[node]
        offset, answers = int(self.forest.offsets[test]), self.forest.answers[test]
        yes = answers[symbols[place + offset]]
        alike, others = (
            sorted({symbol_name(s) for s in NORMALISED[answers == answer].tolist()})
            for answer in (yes, 1 - yes)
        )
        verb, names = ("is", alike) if len(alike) <= len(others) else ("not", others)
        return f"{offset:+} {verb} {'/'.join(names)}"

    def _ranked_forms(self, letter: str, outcome: int) -> list[Alternative]:
        forms = map(
            Alternative, self.alphabet.forms_of(letter), self.distributions[outcome].tolist()
        )
        return sorted(forms, key=lambda form: -form.probability)

    def _bare_vowels(self, letters: Letters, within: Span) -> Array:
        """Indexes into `letters.vowels`."""
        first, last = letters.vowels.searchsorted(letters.positions(within))
        return (letters.typed_forms(letters.vowels[first:last]) == 0).nonzero()[0] + first

    def _query(self, letters: Letters, wanted: Array) -> Array:
        symbols, places = padded(letters, self.window)
        places = places.take(wanted)
        trees = letters.coding.group_of.take(symbols.take(places))
        return self.outcomes.take(self.forest.leaves(symbols, places, trees)).astype(np.intp)

    @computed_once
    def _best_forms(self) -> Array:
        return self.distributions.argmax(axis=1)

    @computed_once
    def _best_probabilities(self) -> Array:
        return self.distributions[np.arange(len(self.distributions)), self._best_forms]
