"""A tiny restorer whose answers never change, for tests of what is built on top of one."""

import re
import threading

import numpy as np

from core.answers.rankings import Rankings
from core.answers.results import Alternative, Decisions
from core.basics.lazy import computed_once
from core.formats.guards import Guards
from core.restorer import Restorer
from core.text.alphabet import HUNGARIAN, WORD
from core.text.spans import clipped

SPELLINGS = {
    "kerek": {"kérek": 0.6, "kerek": 0.3, "kerék": 0.1},
    "meg": {"meg": 0.97, "még": 0.03},
    "sor": {"sor": 0.7, "sör": 0.3},
    "kavet": {"kávét": 0.998, "kavet": 0.002},
    "megint": {"megint": 0.998, "mégint": 0.001, "mégínt": 0.001},
    "kave": {"kávé": 1.0},
    "koszonom": {"köszönöm": 1.0},
    "es": {"és": 0.99, "es": 0.01},
    "tor": {"tor": 0.95, "tör": 0.05},
    "törok": {"török": 1.0},
    "el": {"él": 0.95, "el": 0.05},
    "peter": {"péter": 0.95, "peter": 0.05},
    "peternek": {"péternek": 0.95, "peternek": 0.05},
    "szucs": {"szücs": 0.95, "szűcs": 0.05},
    "szuccsel": {"szüccsel": 0.95, "szűccsel": 0.05},
    "pecsrol": {"pécsről": 1.0},
}
BEFORE_NEM = {"meg": {"még": 0.97, "meg": 0.03}}
MADE_UP = {"kavet", "kávet", "mégint", "mégínt"}
PREFIXES = {"haz": "ház", "el": "el"}
KINDS = {"Peter": "PER", "Szuc": "PER", "Pecs": "LOC"}


def find_entities(text):
    return [
        (*word.span(), word[0], kind)
        for word in WORD.finditer(text)
        for start, kind in KINDS.items()
        if HUNGARIAN.strip(word[0]).startswith(start)
    ]


def _cased(spelling, typed):
    letters = iter(spelling.replace("\xad", ""))
    return "".join(
        t if t == "\xad" else next(letters).upper() if t.isupper() else next(letters) for t in typed
    )


class FixedEngine:
    """A word's spelling depends on the word, and on whether "nem" follows it."""

    name, alphabet, trees = "fixed", HUNGARIAN, None

    def __init__(self, spellings=SPELLINGS, quick=None):
        self.spellings, self.quick = spellings, quick or self

    def reach(self, text, start, end):
        return max(start - 24, 0), min(end + 24, len(text))

    def decide(self, text, protected, within):
        letters, confidences = list(text), {}
        for word in WORD.finditer(text):
            if not clipped(protected, *word.span()):
                best = self._ranked(text, *word.span())[0]
                letters[word.start() : word.end()] = best.text
                confidences[word.start()] = best.probability
        positions = np.array(list(confidences), np.intp)
        return Decisions(text, "".join(letters), positions, np.array(list(confidences.values())))

    def restore_prefix(self, word):
        start = word.lower()
        wholes = (next(iter(forms)) for key, forms in SPELLINGS.items() if key.startswith(start))
        return _cased(PREFIXES.get(start) or next(wholes, start)[: len(word)], word)

    def alternatives(self, text, protected, words, limit):
        return Rankings.of([self._ranked(text, *word)[:limit] for word in words.tolist()])

    def known_spellings(self, words):
        return list(map(self._known, words))

    def _known(self, word):
        bare = HUNGARIAN.strip(word)
        found = self.spellings.get(bare.lower(), [bare.lower()])
        return [_cased(spelling, bare) for spelling in found if spelling not in MADE_UP]

    def explain(self, text, protected, word, paths=False):
        return ["[bold]a path"] * paths

    def _ranked(self, text, start, end):
        typed = text[start:end]
        table = self.spellings | (BEFORE_NEM if re.match(r" nem\b", text[end:]) else {})
        found = table.get(typed.lower().replace("\xad", ""), {typed.lower(): 1.0})
        return [Alternative(_cased(spelling, typed), chance) for spelling, chance in found.items()]


class FixedGuards(Guards):
    """No sentence is foreign: these tests' texts are not much like any language."""

    def __init__(self):
        self._statistics = None


class FixedRestorer(Restorer):
    def __init__(self, engine=None):
        super().__init__(engine or FixedEngine())
        self.guards = FixedGuards()

    @computed_once
    def quick(self):
        engine = self.decider.engine
        if engine.quick is engine:
            return self
        quick = Restorer(engine.quick, personal_words=self.personal)
        quick.guards, quick.letter_alternatives = self.guards, self.letter_alternatives
        return quick

    def letter_alternatives(self, text, position):
        forms = HUNGARIAN.forms_of(text[position])
        return [Alternative(form, 1 / len(forms)) for form in forms]


class SlowEngine(FixedEngine):
    """Stands for the careful engine: it knows better about "sor", and answers when it may."""

    def __init__(self):
        super().__init__(SPELLINGS | {"sor": {"sör": 0.98, "sor": 0.02}}, FixedEngine())
        self.may_answer = threading.Event()
        self.may_answer.set()

    def _ranked(self, text, start, end):
        assert self.may_answer.wait(20)
        return super()._ranked(text, start, end)
