"""Composes a format, the guards, an engine and the user's personal words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

import numpy as np

from core.engine import Engine, engines_in, load_engine
from core.formats import UNNAMED, FormatOptions, Prose, choose_format
from core.formats.guards import Guards, proof_needed
from core.formats.left_over import left_over_notices
from core.formats.registry import SHEBANGS, UNKNOWN
from core.known_words import KnownWords
from core.lazy import computed_once
from core.model_store import SHIPPED_MODELS, Array
from core.personal import PersonalWords, Profile
from core.rankings import Rankings
from core.results import Alternative, Decisions
from core.text.alphabet import word_at
from core.text.protected import START, Scan, State
from core.text.spans import Span, check_spans, clipped, rule_of
from core.workers import spread

if TYPE_CHECKING:
    from core.personal.engine import PersonalEngine

_PIECE = 570_000  # Characters decided at once: this bounds memory and shares work among threads.
_HUGE_TEXT = 30_000_000  # From here on memory is scarcer than time, so the pieces are smaller.
_WORDS_AT_ONCE = 10_000  # whose alternatives are ranked
LONGEST_CAREFUL_TEXT = 20_000  # characters, about 3,000 words


class FormatChoice(TypedDict, total=False):
    """The keywords that say how a text is to be read: the fields of FormatOptions."""

    format: str | None
    name: str | PathLike[str] | None
    strings: bool
    columns: Sequence[str]
    found: bool


class Restorer:
    """Restores accents. It can be reused, shared among threads and pickled.

    `engine` is "careful", "full" or "trees"; the default is "full" if the model has it. `model` is
    a folder made by `hunaccent train`. `personal_words` is True for the user's words and learnt
    choices, or False for none.

    A method that takes a text and its format also takes the Prose that `read` made of them.
    """

    def __init__(
        self,
        engine: str | None = None,
        model: Path | str | None = None,
        personal_words: bool | PersonalWords | Profile = True,
    ) -> None:
        if not isinstance(personal_words, bool | PersonalWords | Profile):
            raise TypeError(
                "personal_words must be True, False or a PersonalWords, "
                f"not {type(personal_words).__name__}"
            )
        self._own_model = None if model is None else Path(model).absolute()
        self.model = self._own_model or SHIPPED_MODELS
        # The shipped model never falls back silently to its weakest engine.
        has_words = model is None or "full" in engines_in(self.model)
        plain = load_engine(engine or ("full" if has_words else "trees"), self.model)
        self.alphabet = plain.alphabet
        self.guards = Guards(self.model, self.alphabet)
        if isinstance(personal_words, bool):
            personal_words = Profile.load() if personal_words else Profile()
        elif isinstance(personal_words, PersonalWords):
            personal_words = Profile(personal_words)
        self.personal = personal_words
        self._use(plain)

    @staticmethod
    def for_writing(
        model: Path | str | None = None, personal_words: bool | PersonalWords | Profile = True
    ) -> "Restorer":
        """A restorer with the best engine that the model has."""
        return Restorer(engines_in(Path(model or SHIPPED_MODELS))[-1], model, personal_words)

    @computed_once
    def quick(self) -> "Restorer":
        """The same restorer with `full` in place of `careful`. They share the personal words."""
        if self._plain_engine.quick is self._plain_engine:
            return self
        quick = object.__new__(Restorer)
        vars(quick).update(vars(self))
        quick._use(self._plain_engine.quick)
        return quick

    def for_size(self, characters: int) -> "Restorer":
        """This restorer, or its quick one for a text that would keep a person waiting."""
        return self if characters <= LONGEST_CAREFUL_TEXT else self.quick

    @property
    def personal_words(self) -> PersonalWords:
        return self.personal.words

    @personal_words.setter
    def personal_words(self, words: PersonalWords) -> None:
        self.personal.words = words

    def __reduce__(self) -> tuple[Any, ...]:
        # The arrays are mapped again where the pickle lands, not copied into it.
        return Restorer, (self.engine, self._own_model, self.personal)

    def read(self, text: str | Prose, **choice: Unpack[FormatChoice]) -> Prose:
        """The prose that the text's format finds and the guards let through."""
        if isinstance(text, Prose):
            return text
        options = FormatOptions(**choice)
        prose = self.guards.read(_checked(text), options)
        if options.name is None and prose.offsets is None:
            return prose
        notices = left_over_notices(
            self.guards, prose, options, lambda bare: self.quick.decide(bare, []).text
        )
        return replace(prose, notices=[*prose.notices, *notices])

    def guard(self, prose: Prose) -> Prose:
        """Protect the addresses, code, secrets and other languages in what a format found."""
        return self.guards.guard(prose)

    def scan(self, lines: str, state: State = START) -> Scan:
        """What to leave alone in unnamed text. It can be given line by line, with the state."""
        return self.guards.scan(lines, state)

    def restore(self, text: str | Prose, **choice: Unpack[FormatChoice]) -> str:
        """The text with its accents; nothing else changes."""
        if isinstance(text, str) and len(text) > _PIECE and self._is_plain(text, choice):
            # The threads decide the first lines while the guards read the next ones.
            is_huge = len(text) >= _HUGE_TEXT
            parts = self.guards.in_parts(text, _PIECE // 4 if is_huge else _PIECE)
            return self._restored(parts, thrifty=is_huge)
        prose = self._prose(text, None, choice)
        return prose.to_source(self._restored([prose]))

    def restore_many(self, texts: Iterable[str]) -> list[str]:
        """As `restore` of each unnamed text on its own, but far quicker for many short ones."""
        if isinstance(texts, str):
            raise TypeError("restore_many takes many texts: for one, call restore")
        texts = list(map(_checked, texts))
        ends = (np.fromiter(map(len, texts), np.intp, len(texts)) + 1).cumsum()
        joined = self._restored(self.guards.each_alone(texts, ends, _PIECE))
        results = [joined[start : end - 1] for start, end in pairwise([0, *ends.tolist()])]
        if "#!" in joined:
            for number, text in enumerate(texts):
                if text.startswith(SHEBANGS):
                    results[number] = self.restore(text)
        return results

    def restore_document(
        self,
        data: bytes,
        format: str | None = None,
        name: str | PathLike[str] | None = None,
        columns: Sequence[str] = (),
    ) -> bytes:
        """An Office, OpenDocument or RTF file with its accents; nothing else changes."""
        from core.documents import open_document
        from core.formats.document import prose_of

        document = open_document(data, format, name)
        prose = prose_of(document, FormatOptions(columns=columns).columns)
        return document.with_text(self.restore(self.guard(prose)))

    def analyse(
        self, text: str | Prose, within: Span | None = None, **choice: Unpack[FormatChoice]
    ) -> Decisions:
        """The restored text, with each word's confidence and the notices of skipped prose."""
        prose = self.read(text, **choice)
        check_spans([within] if within else [], len(prose.source), "within", may_be_empty=True)
        stretch = within and (prose.stretch_of(*within) or (0, 0))
        return prose.decisions_in_source(self.decide(prose.text, prose.protected, stretch))

    def analyse_many(self, texts: Sequence[Prose]) -> list[Decisions]:
        """As `analyse` of each, in one pass: a call costs more than a page of text does."""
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

    def alternatives(
        self,
        text: str | Prose,
        position: int,
        limit: int = 8,
        protected: Sequence[Span] | None = None,
        **choice: Unpack[FormatChoice],
    ) -> list[Alternative]:
        """The spellings of the word at or just before a position, the chosen one first."""
        prose = self._prose(text, protected, choice)
        if word := prose.word_at(position):
            return self.alternatives_of(prose.alone(), [word], limit)[0]
        markup = word_at(prose.source, position)
        return self.alternatives_of(prose, [markup], limit)[0] if markup else []

    def alternatives_of(
        self,
        text: str | Prose,
        words: Sequence[Span],
        limit: int = 8,
        protected: Sequence[Span] | None = None,
        **choice: Unpack[FormatChoice],
    ) -> list[list[Alternative]]:
        """As `alternatives`, but far quicker a word, for many (start, end) in ascending order."""
        prose = self._prose(text, protected, choice)
        check_spans(words, len(prose.source), "words")
        if limit < 1:
            raise ValueError("the limit must be at least 1")
        if not len(words):
            return []
        # A link takes its accents from its heading, wherever that stands.
        restored = self.analyse(prose, None if prose.mirrors else (words[0][0], words[-1][1])).text
        ranked: list[list[Alternative]] = []
        for first in range(0, len(words), _WORDS_AT_ONCE):
            some = words[first : first + _WORDS_AT_ONCE]
            chosen = [restored[start:end] for start, end in some]
            ranked += self.rankings(prose, np.array(some), chosen, limit).lists()
        return ranked

    def rankings(self, prose: Prose, words: Array, chosen: Sequence[str], limit: int) -> Rankings:
        """As `alternatives_of`, as arrays, for a caller that knows the chosen spellings already."""

        def rank(wholes: Array) -> Rankings:
            stretch = int(wholes[0, 0]), int(wholes[-1, 1])
            context, spans, (start, _) = self._focus(prose.text, stretch, prose.protected)
            return self._engine.alternatives(context, spans, wholes + (start - stretch[0]), limit)

        return prose.rankings_in_source(words, rank).led_by(chosen).at_most(limit)

    def word_offsets(self, prose: Prose, position: int) -> list[int]:
        """Where each letter of a position's `alternatives` stands in the source, or -1."""
        word = prose.word_at(position)
        return prose.offsets_of(*word) if word else []

    def letter_alternatives(self, text: str, position: int) -> list[Alternative]:
        """One letter's forms by its tree's leaf distribution; none if it takes no accent."""
        letter = text[position : position + 1]
        if not self.alphabet.forms_of(letter):
            return []
        low, high = self._trees.reach(text, position, position + 1)
        context = text[low:position] + self.alphabet.strip(letter) + text[position + 1 : high]
        return self._trees.letter_forms(context, position - low)

    def explain(
        self,
        text: str | Prose,
        position: int,
        protected: Sequence[Span] | None = None,
        paths: bool = False,
        **choice: Unpack[FormatChoice],
    ) -> str:
        """Why the word at or just before a position is spelt as it is, in plain lines."""
        prose = self._prose(text, protected, choice)
        word = prose.word_at(position)
        if word is None:
            markup = word_at(prose.source, position)
            typed = prose.source[slice(*markup)] if markup else ""
            return typed and f"{typed} → {typed} (100.0%)\n  left alone: it is not prose here"
        context, spans, (start, end) = self._focus(prose.text, word, prose.protected)
        chosen = self.decide(context, spans, (start, end)).cut(start, end)
        heading = f"{chosen.typed} → {chosen.text} ({chosen.probabilities.prod():.1%})"
        if guarded := clipped(spans, start, end):
            reasons = [f"left alone: {rule_of(guarded[0]) or 'it is not prose here'}"]
        else:
            reasons = self._engine.explain(context, spans, (start, end), paths=paths)
        return "\n  ".join([heading, *reasons])

    def decide(self, text: str, protected: Sequence[Span], within: Span | None = None) -> Decisions:
        """Restore one stretch of a text whose protected spans are known; the rest is context."""
        start, end = within or (0, len(text))

        pieces = list(
            spread(lambda piece: self._decide_piece(text, protected, *piece), _pieces(start, end))
        )
        inside = pieces[0] if len(pieces) == 1 else Decisions.joined(pieces)
        restored = text[:start] + inside.text + text[end:]
        return Decisions(text, restored, inside.positions + start, inside.probabilities)

    def reach(self, text: str, start: int, end: int) -> Span:
        """The stretch that decisions in text[start:end] read, and whose decisions read it."""
        return self._engine.reach(text, start, end)

    def restore_prefix(self, word: str) -> str | None:
        """A half-typed word's accents; None from the trees, which know no words."""
        restored = self._plain_engine.restore_prefix(word)
        if restored and self.personal_words:
            return self.personal_words.apply(word, restored, [])[0]
        return restored

    def fix_legacy(self, text: str, protected: Sequence[Span]) -> str:
        """The text with ő for õ, and the like, in the Hungarian words outside some spans."""
        from core.mending.legacy import fix_legacy

        return fix_legacy(text, protected, self._plain_engine)

    def known_spellings(self, word: str) -> list[str]:
        """The lexicon's Hungarian words with these bare letters, the commonest first."""
        return self._known.spellings(word)

    def knows(self, word: str) -> bool:
        """Whether the lexicon holds this spelling as a Hungarian word. The trees know none."""
        return self._known.knows(word)

    def commonest_form(self, text: str) -> str:
        """The dictionary baseline: each bare word in the lexicon's most frequent spelling."""
        return self._plain_engine.commonest_form(text)

    def _use(self, engine: Engine) -> None:
        self.engine, self._plain_engine, self._trees = engine.name, engine, engine.trees
        self._known = KnownWords(engine.known_spellings)
        vars(self).pop("_personal_engine", None)

    @property
    def _engine(self) -> "Engine | PersonalEngine":
        return self._personal_engine if self.personal else self._plain_engine

    @computed_once
    def _personal_engine(self) -> "PersonalEngine":
        from core.personal.engine import PersonalEngine

        return PersonalEngine(self._plain_engine, self.personal, self._known)

    def _restored(self, parts: Iterable[Prose], thrifty: bool = False) -> str:
        # Unlike `analyse`, this keeps no probabilities, which take more memory than the text.
        pieces = (
            (part.text, part.protected, *piece)
            for part in parts
            for piece in _pieces(0, len(part.text))
        )
        restored = ""
        for some in spread(lambda piece: self._decide_piece(*piece).text, pieces, thrifty=thrifty):
            restored += some  # This grows in place, where a join would hold the text twice.
        return restored

    def _decide_piece(
        self, text: str, protected: Sequence[Span], start: int, end: int
    ) -> Decisions:
        context, spans, within = self._focus(text, (start, end), protected)
        return self._engine.decide(context, spans, within).cut(*within)

    def _is_plain(self, long_text: str, choice: FormatChoice) -> bool:
        options = FormatOptions(**choice)
        format = choose_format(options, long_text)
        return format in (UNNAMED, UNKNOWN) and not self.guards.refusal_of_long_text(
            long_text, proof_needed(format, options)
        )

    def _prose(
        self, text: str | Prose, protected: Sequence[Span] | None, choice: FormatChoice
    ) -> Prose:
        """A caller that knows the protected spans has read the text already."""
        if isinstance(text, Prose):
            return text
        if protected is None:
            return self.guards.read(_checked(text), FormatOptions(**choice))
        check_spans(protected, len(_checked(text)), "protected", may_be_empty=True)
        return Prose(text, text, protected)

    def _focus(
        self, text: str, stretch: Span, protected: Sequence[Span]
    ) -> tuple[str, list[Span], Span]:
        """A stretch's context, with the protected spans and the stretch's place in it."""
        low, high = self.reach(text, *stretch)
        return text[low:high], clipped(protected, low, high), (stretch[0] - low, stretch[1] - low)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    return text


def _pieces(start: int, end: int) -> list[Span]:
    firsts = range(start, max(end, start + 1), _PIECE)
    return [(first, min(first + _PIECE, end)) for first in firsts]
