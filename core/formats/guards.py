"""The guards that all prose passes, whichever format found it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.answers.results import Notice
from core.basics.arrays import Array
from core.basics.messages import later
from core.formats.data.translations import is_translation
from core.formats.options import FormatOptions
from core.formats.proof import SAMPLE, Proof, is_proved
from core.formats.prose import Prose
from core.formats.registry import UNKNOWN, UNNAMED, Format, choose_format
from core.formats.switches import with_switches
from core.parts.store import SHIPPED_MODELS
from core.text import languages
from core.text.alphabet import HUNGARIAN, Alphabet
from core.text.languages import LONGEST_GAP, LanguageStatistics, Sentences
from core.text.protected import START, Scan, State, find_in_prose, scan_part
from core.text.protected.rules.openers import block_openers
from core.text.protected.skeleton import join_marks, marked_skeleton_of
from core.text.protected.steps import LastForeign
from core.text.spans import NamedSpan, Span, merged

_UNPROVED = "a file that is not shown to be Hungarian"
_NOT_MOSTLY_HUNGARIAN = later(
    "this file is of an unknown kind and not mostly Hungarian prose, so it stays whole: "
    "to read it, name a --format"
)
_OPENS_IN_ANOTHER_LANGUAGE = later(
    "the first {count:,} characters are in another language, so the file stays whole: "
    "--format text would restore any Hungarian in it",
    count=SAMPLE,
)
# A line between two texts that no context crosses: no language's and no code's.
_SEPARATOR = "\n" + "," * LONGEST_GAP + "\n"


class Guards:
    """Protects addresses, code, secrets and, with a Hungarian model, other languages."""

    def __init__(self, model: Path, alphabet: Alphabet) -> None:
        self._statistics = None
        # What is foreign to a model of another alphabet is not known.
        if set(alphabet.groups) == set(HUNGARIAN.groups):
            home = model if (model / languages.PART).is_dir() else SHIPPED_MODELS
            self._statistics = LanguageStatistics.load(home)

    def read(self, text: str, options: FormatOptions, is_being_typed: bool = False) -> Prose:
        """The prose that the text's format finds and the guards let through."""
        format = choose_format(options, text)
        proof = Proof.NOT_FOREIGN if is_being_typed else proof_needed(format, options)
        if format in (UNNAMED, UNKNOWN) and len(text) > SAMPLE:
            if notice := self.refusal_of_long_text(text, proof):
                return left_whole(Prose(text, text, notices=[notice]))
            proof = Proof.NONE
        return self.guard(format.find_prose(text, options), proof)

    def refusal_of_long_text(self, opening: str, proof: Proof) -> Notice | None:
        """Why plain text that is longer than the sample stays whole, if it does."""
        sample = opening[:SAMPLE]
        if proof is Proof.NONE or self._guarded(Prose(sample, sample), proof)[1]:
            return None
        is_unknown = proof is Proof.MOSTLY_HUNGARIAN
        return Notice(1, _NOT_MOSTLY_HUNGARIAN if is_unknown else _OPENS_IN_ANOTHER_LANGUAGE)

    def are_hungarian(self, phrases: Sequence[bytes]) -> list[bool]:
        """Which skeletons of a few words show by themselves that they are Hungarian."""
        if self._statistics is None or not phrases:
            return [True] * len(phrases)
        return languages.are_own_phrases(self._statistics, phrases).tolist()

    def scan(self, lines: str, state: State = START) -> Scan:
        """Whole lines of unnamed text."""
        skeleton = marked_skeleton_of(lines)
        spans, after, _, _ = scan_part(join_marks(skeleton), 0, len(lines), state)
        spans, last_foreign = self.with_foreign(skeleton, spans, state.last_foreign)
        return Scan(spans, after._replace(last_foreign=last_foreign))

    def each_alone(self, texts: Sequence[str], ends: Array, size: int) -> Iterator[Prose]:
        """Unnamed texts, each with a line feed after it and with the spans it would have alone.

        `ends` are the offsets after those line feeds. A part has about `size` characters.
        """
        first = start = 0
        while first < len(texts):
            after = max(int(ends.searchsorted(start + size, "right")), first + 1)
            yield self._together([*texts[first:after], ""], ends[first:after] - start)
            first, start = after, int(ends[after - 1])

    def _together(self, texts: list[str], ends: Array) -> Prose:
        joined = "\n".join(texts)
        spans = []
        # The separator ends all that is open, except a block. Few texts can open one.
        for number in set(ends.searchsorted(list(block_openers(joined)), "right").tolist()):
            text, texts[number] = texts[number], " " * len(texts[number])
            start = int(ends[number]) - len(text) - 1
            spans += [(start + low, start + high) for low, high in self.scan(text).spans]
        found = np.array(self.scan(_SEPARATOR.join(texts)).spans, np.intp).reshape(-1, 2)
        extra = len(_SEPARATOR) - 1
        separated_ends = ends + extra * np.arange(1, len(ends) + 1)
        found -= extra * separated_ends.searchsorted(found[:, :1], "right")
        return Prose(joined, joined, merged(spans + [(low, high) for low, high in found.tolist()]))

    def in_parts(self, text: str, size: int) -> Iterator[Prose]:
        """Unnamed text, guarded some whole lines at a time: `size` characters, if lines allow."""
        start, state = 0, START
        while start < len(text):
            end = text.rfind("\n", start, start + size) + 1 or text.find("\n", start) + 1
            lines = text[start : end if end and len(text) - start > size else None]
            spans, state = self.scan(lines, state)
            yield Prose(lines, lines, spans)
            start += len(lines)

    def guard(self, prose: Prose, proof: Proof = Proof.SOME_HUNGARIAN) -> Prose:
        """Protect what is no Hungarian prose in what a format has found: without proof, all."""
        guarded, is_hungarian = self._guarded(with_switches(prose), proof)
        if is_hungarian:
            return guarded
        if proof is Proof.MOSTLY_HUNGARIAN:
            prose = replace(prose, notices=[Notice(1, _NOT_MOSTLY_HUNGARIAN)])
        return left_whole(prose)

    def _guarded(self, prose: Prose, proof: Proof) -> tuple[Prose, bool]:
        skeleton, notices = marked_skeleton_of(prose.text), list(prose.notices)
        is_parsed = prose.offsets is not None
        if is_parsed:
            spans = find_in_prose(join_marks(skeleton), prose.protected, prose.wraps)
        else:  # No format has looked at this text, so its blocks are still to be found.
            spans, state, _, opened = scan_part(join_marks(skeleton), 0, len(skeleton), START)
            spans = merged([*prose.protected, *spans]) if prose.protected else spans
            if state.unclosed:
                notices.append(Notice(skeleton.count(b"\n", 0, opened) + 1, state.unclosed))
        spans, _, sentences = self._by_language(skeleton, spans, None, is_parsed)
        is_hungarian = True
        if self._statistics is not None and sentences is not None:
            is_hungarian = is_proved(proof, self._statistics, sentences, prose.text, skeleton)
        return replace(prose, protected=spans, notices=notices), is_hungarian

    def with_foreign(
        self, marked_skeleton: bytes, spans: list[Span], last_foreign: LastForeign | None = None
    ) -> tuple[list[Span], LastForeign | None]:
        """The spans with the sentences in another language, and the next `last_foreign`."""
        return self._by_language(marked_skeleton, spans, last_foreign, document=False)[:2]

    def _by_language(
        self, skeleton: bytes, spans: list[Span], last_foreign: LastForeign | None, document: bool
    ) -> tuple[list[Span], LastForeign | None, Sentences | None]:
        if self._statistics is None:
            return spans, None, None
        spans = languages.without_inflected_brands(self._statistics, join_marks(skeleton), spans)
        sentences = languages.weigh(self._statistics, skeleton, spans)
        foreign, last = languages.foreign_sentences(
            sentences, len(skeleton), last_foreign, document
        )
        return merged([*spans, *foreign]) if foreign else spans, last, sentences


def proof_needed(format: Format, options: FormatOptions) -> Proof:
    if options.format is not None or options.name is None:
        return Proof.NONE if format is UNNAMED else Proof.NOT_FOREIGN
    if format is UNKNOWN:
        return Proof.MOSTLY_HUNGARIAN
    if options.found and not is_translation(options.name):
        return Proof.A_HUNGARIAN_SENTENCE
    return Proof.SOME_HUNGARIAN


def left_whole(prose: Prose) -> Prose:
    return replace(prose, protected=merged([NamedSpan(0, len(prose.text), _UNPROVED)]))
