"""An engine with the user's profile over it: learnt choices weigh in, personal words overrule."""

import math
import re
from collections.abc import Sequence

import numpy as np

from core.answers.rankings import Rankings
from core.answers.results import Alternative, Decisions
from core.basics.arrays import Array
from core.engines.known_words import KnownWords
from core.engines.protocol import Engine
from core.personal.preferences import LEAST_PROBABILITY, Odds, Preferences, weighed
from core.personal.profile import Profile
from core.text.alphabet import ATTACHED, LETTER, WORD_MARGIN
from core.text.spans import Span, clipped, overwritten

_RIVALS = 6  # Any spelling further down has too little probability to matter.
_CERTAIN = 0.999
_WORD_OR_HYPHEN = re.compile(f"(?:{LETTER}|[{ATTACHED}-]){{0,{WORD_MARGIN}}}")


class PersonalEngine:
    def __init__(self, engine: Engine, profile: Profile, known: KnownWords) -> None:
        self._engine, self._profile, self._known = engine, profile, known
        self._preferences: Preferences | None = None

    def reach(self, text: str, start: int, end: int) -> Span:
        # The user's words are matched whole, however little of them the engine reads.
        return _whole_words(text, *self._engine.reach(text, *_whole_words(text, start, end)))

    def decide(self, text: str, protected: list[Span], within: Span) -> Decisions:
        decisions = self._engine.decide(text, protected, _whole_words(text, *within))
        if self._profile.counts:
            decisions = self._with_choices(decisions, protected)
        restored, settled = self._profile.words.apply(text, decisions.text, protected)
        return _revised(decisions, restored, [(*span, 1.0) for span in settled])

    def alternatives(self, text: str, protected: list[Span], words: Array, limit: int) -> Rankings:
        if not self._profile.counts:
            return self._engine.alternatives(text, protected, words, limit)
        ranked = self._engine.alternatives(text, protected, words, max(limit, _RIVALS))
        leaders = zip(words.tolist(), ranked.leaders().tolist(), strict=True)
        every = [self._odds(text, word, leader) for word, leader in leaders]
        places = np.flatnonzero(np.array(every, bool))
        learnt = list(map(weighed, ranked.taken(places).lists(), filter(None, every)))
        return ranked.replaced(places, Rankings.of(learnt)).at_most(limit)

    def explain(self, text: str, protected: list[Span], word: Span, **options: bool) -> list[str]:
        """`options` are the engine's."""
        if clipped(self._profile.words.apply(text, text, protected)[1], *word):
            return ["spelt as your personal words say"]
        lines = self._engine.explain(text, protected, word, **options)
        if self._profile.counts:
            chosen = self._engine.decide(text, protected, word).text[slice(*word)]
            if odds := self._odds(text, word, chosen):
                lines.insert(0, f"what was learnt from you favours {', '.join(odds)}")
        return lines

    def _current_preferences(self) -> Preferences:
        preferences, counts = self._preferences, self._profile.counts
        if preferences is None or preferences.counts is not counts:
            preferences = Preferences(counts, self._engine.alphabet, self._known.knows)
            self._preferences = preferences
        return preferences

    def _odds(self, text: str, word: Span, chosen: str) -> Odds:
        start, end = word
        return self._current_preferences().odds(text[start:end], chosen, _before(text, start))

    def _with_choices(self, decisions: Decisions, protected: list[Span]) -> Decisions:
        text, preferences = decisions.typed, self._current_preferences()
        words = [word.span() for word in preferences.finder.find(text)]
        self._known.look_up(decisions.text[start:end].lower() for start, end in words)
        places = decisions.positions.searchsorted(np.array(words, np.intp).reshape(-1, 2)).tolist()
        revisions: list[tuple[int, int, float]] = []
        contested: list[tuple[Span, Odds]] = []
        for (start, end), (first, last) in zip(words, places, strict=True):
            chosen = decisions.text[start:end]
            odds = first < last and preferences.odds(text[start:end], chosen, _before(text, start))
            if not odds:
                continue
            # The engine's confidence bounds what any rival has, which mostly settles the matter.
            confidence = math.prod(decisions.probabilities[first:last].tolist())
            own = confidence * odds.get(chosen, 1.0)
            rival = max((odds[other] for other in odds if other != chosen), default=0.0)
            if max(1 - confidence, LEAST_PROBABILITY) * rival >= own:
                contested.append(((start, end), odds))
            elif confidence < _CERTAIN:
                revisions.append((start, end, own / (own + (1 - confidence) * max(rival, 1.0))))
        changes = []
        found = self._rivals(text, protected, [word for word, _ in contested])
        for ((start, end), odds), rivals in zip(contested, found, strict=True):
            best = weighed(rivals, odds)[0]
            changes.append((start, best.text))
            revisions.append((start, end, best.probability))
        return _revised(decisions, overwritten(decisions.text, changes), sorted(revisions))

    def _rivals(
        self, text: str, protected: list[Span], words: Sequence[Span]
    ) -> list[list[Alternative]]:
        """The engine's alternatives for a few scattered words, each on a line with its context."""
        lines, spans, moved, at = [], [], [], 0
        for start, end in words:
            low, high = self._engine.reach(text, start, end)
            lines.append(text[low:high])
            spans += [(at + first, at + last) for first, last in clipped(protected, low, high)]
            moved.append((at + start - low, at + end - low))
            at += high - low + 1
        if not words:
            return []
        return self._engine.alternatives("\n".join(lines), spans, np.array(moved), _RIVALS).lists()


def _before(text: str, position: int) -> str:
    """As much of the two characters before a word as matters, so that caching pays."""
    before = text[max(position - 2, 0) : position]
    return "a" + before[1] if len(before) == 2 and before[0].isalnum() else before


def _whole_words(text: str, start: int, end: int) -> Span:
    before = _WORD_OR_HYPHEN.match(text[max(start - WORD_MARGIN, 0) : start][::-1])
    after = _WORD_OR_HYPHEN.match(text, end)
    assert before and after
    return start - before.end(), after.end()


def _revised(
    decisions: Decisions, restored: str, words: Sequence[tuple[int, int, float]]
) -> Decisions:
    """Decisions with a new text, and a new confidence for each (start, end, confidence)."""
    if not words:
        return decisions
    starts, ends, confidences = map(np.array, zip(*words, strict=True))
    bounds = np.column_stack([starts, ends]).ravel()
    kept = bounds.searchsorted(decisions.positions, "right") % 2 == 0
    positions = np.concatenate([decisions.positions[kept], starts])
    probabilities = np.concatenate([decisions.probabilities[kept], confidences.astype(np.float32)])
    order = positions.argsort(kind="stable")
    return Decisions(decisions.typed, restored, positions[order], probabilities[order])
