"""Composes a format, the guards, an engine and the user's personal words."""

import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

import numpy as np

from core.answers.results import Alternative, Decisions
from core.basics.lazy import computed_once
from core.documents import open_document
from core.engines.loading import engines_in, load_engine
from core.engines.protocol import Engine
from core.formats import UNNAMED, FormatOptions, Prose, choose_format
from core.formats.document import prose_of
from core.formats.guards import Guards, proof_needed
from core.formats.left_over import left_over_notices
from core.formats.registry import SHEBANGS, UNKNOWN
from core.parts.store import SHIPPED_MODELS
from core.personal import PersonalWords, Profile
from core.restorer.decider import PIECE, Decider
from core.text.alphabet import word_at
from core.text.protected import START, Scan, State
from core.text.spans import Span, check_spans

_HUGE_TEXT = 30_000_000  # From here on memory is scarcer than time, so the pieces are smaller.
_WORDS_AT_ONCE = 10_000  # whose alternatives are ranked
LONGEST_CAREFUL_TEXT = 20_000  # characters, about 3,000 words
LONGEST_CAREFUL_DOCUMENT = 200_000  # A person will read it, and can wait a minute for it.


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
    `guards` and `decider` are its inner steps, for our own interfaces only.
    """

    def __init__(
        self,
        engine: str | Engine | None = None,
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
        if engine is None or isinstance(engine, str):
            # The shipped model never falls back silently to its weakest engine.
            has_words = model is None or "full" in engines_in(self.model)
            engine = load_engine(engine or ("full" if has_words else "trees"), self.model)
        self.engine, self.alphabet = engine.name, engine.alphabet
        self.guards = Guards(self.model, self.alphabet)
        if isinstance(personal_words, bool):
            personal_words = Profile.load() if personal_words else Profile()
        elif isinstance(personal_words, PersonalWords):
            personal_words = Profile(personal_words)
        self.personal = personal_words
        self.decider = Decider(engine, self.personal)

    @staticmethod
    def for_writing(
        model: Path | str | None = None, personal_words: bool | PersonalWords | Profile = True
    ) -> "Restorer":
        """A restorer with the best engine that the model has."""
        return Restorer(engines_in(Path(model or SHIPPED_MODELS))[-1], model, personal_words)

    @computed_once
    def quick(self) -> "Restorer":
        """The same restorer with `full` in place of `careful`. They share the personal words."""
        quick = self.decider.engine.quick
        return (
            self
            if quick is self.decider.engine
            else Restorer(quick, self._own_model, self.personal)
        )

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
            self.guards, prose, options, lambda bare: self.quick.decider.decide(bare, []).text
        )
        return replace(prose, notices=[*prose.notices, *notices])

    def scan(self, lines: str, state: State = START) -> Scan:
        """What to leave alone in unnamed text. It can be given line by line, with the state."""
        return self.guards.scan(lines, state)

    def restore(self, text: str | Prose, **choice: Unpack[FormatChoice]) -> str:
        """The text with its accents; nothing else changes."""
        if isinstance(text, str) and len(text) > PIECE and self._is_plain(text, choice):
            # The threads decide the first lines while the guards read the next ones.
            is_huge = len(text) >= _HUGE_TEXT
            parts = self.guards.in_parts(text, PIECE // 4 if is_huge else PIECE)
            return self.decider.restored(parts, thrifty=is_huge)
        prose = self._prose(text, None, choice)
        return prose.to_source(self.decider.restored([prose]))

    def restore_many(self, texts: Iterable[Any]) -> Any:
        """As `restore` of each unnamed text on its own, but far quicker for many short ones.

        Missing values pass through. It gives a list, or for a pandas column another column.
        """
        if isinstance(texts, str):
            raise TypeError("restore_many takes many texts: for one, call restore")
        if hasattr(texts, "columns"):
            raise TypeError("restore_many takes one column, not a whole table")
        values = list(texts)
        present = [_checked(value) for value in values if not _is_missing(value)]
        restored = iter(self._restore_each(present))
        results = [value if _is_missing(value) else next(restored) for value in values]
        if isinstance(texts, getattr(sys.modules.get("pandas"), "Series", ())):
            return _column_like(texts, results)
        return results

    def _restore_each(self, texts: list[str]) -> list[str]:
        ends = (np.fromiter(map(len, texts), np.intp, len(texts)) + 1).cumsum()
        joined = self.decider.restored(self.guards.each_alone(texts, ends, PIECE))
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
        document = open_document(data, format, name)
        prose = prose_of(document, FormatOptions(columns=columns).columns)
        return document.with_text(self.restore(self.guards.guard(prose)))

    def analyse(
        self, text: str | Prose, within: Span | None = None, **choice: Unpack[FormatChoice]
    ) -> Decisions:
        """The restored text, with each word's confidence and the notices of skipped prose."""
        prose = self.read(text, **choice)
        check_spans([within] if within else [], len(prose.source), "within", may_be_empty=True)
        stretch = within and (prose.stretch_of(*within) or (0, 0))
        return prose.decisions_in_source(self.decider.decide(prose.text, prose.protected, stretch))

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
            ranked += self.decider.rankings(prose, np.array(some), chosen, limit).lists()
        return ranked

    def word_offsets(self, prose: Prose, position: int) -> list[int]:
        """Where each letter of a position's `alternatives` stands in the source, or -1."""
        word = prose.word_at(position)
        return prose.offsets_of(*word) if word else []

    def letter_alternatives(self, text: str, position: int) -> list[Alternative]:
        """One letter's forms by its tree's leaf distribution; none if it takes no accent."""
        has_forms = self.alphabet.forms_of(text[position : position + 1])
        return self.decider.letter_forms(text, position) if has_forms else []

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
        return self.decider.explain(prose, word, paths)

    def reach(self, text: str, start: int, end: int) -> Span:
        """The stretch that decisions in text[start:end] read, and whose decisions read it."""
        return self.decider.reach(text, start, end)

    def restore_prefix(self, word: str) -> str | None:
        """A half-typed word's accents; None from the trees, which know no words."""
        restored = self.decider.engine.restore_prefix(word)
        if restored and self.personal_words:
            return self.personal_words.apply(word, restored, [])[0]
        return restored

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


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    return text


def _column_like(column: Any, values: list[Any]) -> Any:
    # A category that has gained an accent is a new one.
    dtype = "category" if column.dtype == "category" else column.dtype
    return type(column)(values, index=column.index, name=column.name, dtype=dtype)


def _is_missing(value: object) -> bool:
    """None, NaN, or pandas' NA and NaT."""
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")
