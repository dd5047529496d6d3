"""Runs an engine, with the user's words laid over it, on prose whose protected spans are known."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from core.answers.rankings import Rankings
from core.answers.results import Alternative, Decisions
from core.basics.arrays import Array
from core.basics.lazy import computed_once
from core.basics.workers import spread
from core.engines.known_words import KnownWords
from core.engines.protocol import Engine
from core.formats import Prose
from core.mending.legacy import fix_legacy
from core.personal import Profile
from core.personal.engine import PersonalEngine
from core.text.spans import Span, clipped, rule_of

PIECE = 570_000  # Characters decided at once: this bounds memory and shares work among threads.


class Decider:
    def __init__(self, engine: Engine, personal: Profile) -> None:
        self.engine, self._personal = engine, personal
        self._known = KnownWords(engine.known_spellings)

    def decide(self, text: str, protected: Sequence[Span], within: Span | None = None) -> Decisions:
        """Restore one stretch of a text; the rest is context."""
        start, end = within or (0, len(text))
        pieces = list(
            spread(lambda piece: self._decide_piece(text, protected, *piece), _pieces(start, end))
        )
        inside = pieces[0] if len(pieces) == 1 else Decisions.joined(pieces)
        restored = text[:start] + inside.text + text[end:]
        return Decisions(text, restored, inside.positions + start, inside.probabilities)

    def restored(self, parts: Iterable[Prose], thrifty: bool = False) -> str:
        """The parts' texts, joined. This keeps no probabilities, which outweigh the text."""
        pieces = (
            (part.text, part.protected, *piece)
            for part in parts
            for piece in _pieces(0, len(part.text))
        )
        restored = ""
        for some in spread(lambda piece: self._decide_piece(*piece).text, pieces, thrifty=thrifty):
            restored += some  # This grows in place, where a join would hold the text twice.
        return restored

    def analyse_many(self, texts: Sequence[Prose]) -> list[Decisions]:
        """The decisions about each source, in one pass: a call costs more than a page does."""
        bounds = [0, *accumulate(len(prose.text) + 1 for prose in texts)]
        protected = [
            (start + low, start + high)
            for start, prose in zip(bounds, texts, strict=False)
            for low, high in prose.protected
        ]
        decisions = self.decide("\n".join(prose.text for prose in texts), protected)
        return [
            prose.decisions_in_source(decisions.cut(start, end - 1))
            for prose, (start, end) in zip(texts, pairwise(bounds), strict=True)
        ]

    def rankings(self, prose: Prose, words: Array, chosen: Sequence[str], limit: int) -> Rankings:
        """The spellings of words of the source, each led by its chosen one."""

        def rank(wholes: Array) -> Rankings:
            stretch = int(wholes[0, 0]), int(wholes[-1, 1])
            context, spans, (start, _) = self._focus(prose.text, stretch, prose.protected)
            return self._top.alternatives(context, spans, wholes + (start - stretch[0]), limit)

        return prose.rankings_in_source(words, rank).led_by(chosen).at_most(limit)

    def letter_forms(self, text: str, position: int) -> list[Alternative]:
        letter, trees, alphabet = text[position], self.engine.trees, self.engine.alphabet
        low, high = trees.reach(text, position, position + 1)
        context = text[low:position] + alphabet.strip(letter) + text[position + 1 : high]
        return trees.letter_forms(context, position - low)

    def explain(self, prose: Prose, word: Span, paths: bool) -> str:
        context, spans, word = self._focus(prose.text, word, prose.protected)
        chosen = self.decide(context, spans, word).cut(*word)
        heading = f"{chosen.typed} → {chosen.text} ({chosen.probabilities.prod():.1%})"
        if guarded := clipped(spans, *word):
            reasons = [f"left alone: {rule_of(guarded[0]) or 'it is not prose here'}"]
        else:
            reasons = self._top.explain(context, spans, word, paths=paths)
        return "\n  ".join([heading, *reasons])

    def reach(self, text: str, start: int, end: int) -> Span:
        return self._top.reach(text, start, end)

    def fix_legacy(self, text: str, protected: Sequence[Span]) -> str:
        """The text with ő for õ, and the like, in the Hungarian words outside some spans."""
        return fix_legacy(text, protected, self.engine)

    def known_spellings(self, word: str) -> list[str]:
        """The lexicon's Hungarian words with these bare letters, the commonest first."""
        return self._known.spellings(word)

    def knows(self, word: str) -> bool:
        """Whether the lexicon holds this spelling as a Hungarian word. The trees know none."""
        return self._known.knows(word)

    @property
    def _top(self) -> Engine | PersonalEngine:
        return self._personal_engine if self._personal else self.engine

    @computed_once
    def _personal_engine(self) -> PersonalEngine:
        return PersonalEngine(self.engine, self._personal, self._known)

    def _decide_piece(
        self, text: str, protected: Sequence[Span], start: int, end: int
    ) -> Decisions:
        context, spans, within = self._focus(text, (start, end), protected)
        return self._top.decide(context, spans, within).cut(*within)

    def _focus(
        self, text: str, stretch: Span, protected: Sequence[Span]
    ) -> tuple[str, list[Span], Span]:
        """A stretch's context, with the protected spans and the stretch's place in it."""
        low, high = self.reach(text, *stretch)
        return text[low:high], clipped(protected, low, high), (stretch[0] - low, stretch[1] - low)


def _pieces(start: int, end: int) -> list[Span]:
    firsts = range(start, max(end, start + 1), PIECE)
    return [(first, min(first + PIECE, end)) for first in firsts]
