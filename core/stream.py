"""Restores text that arrives in blocks, in bounded memory.

`stretches` reads the blocks in order and cuts them into stretches that carry their own context.
`decide` restores one stretch on its own, in any process. Where the cuts fall never shows. Only
plain text can be cut: any other format is read whole, as one stretch.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.answers.results import Decisions, Notice
from core.basics.workers import spread
from core.formats import UNNAMED, FormatOptions, Prose, choose_format
from core.formats.guards import proof_needed
from core.formats.proof import SAMPLE, Proof
from core.formats.registry import SHEBANGS, UNKNOWN
from core.text.alphabet import WORD_MARGIN, word_at
from core.text.languages import SENTENCE_SIGHT
from core.text.protected import MARGIN, START, scan_part
from core.text.protected.skeleton import join_marks, marked_skeleton_of
from core.text.spans import Span, clipped, merged

if TYPE_CHECKING:
    from core.restorer import Restorer

# An unfinished line is held back until it is this long, which is many times any margin.
LONGEST_WAIT = 1 << 16
_SENTENCE_MARGIN = 2 * SENTENCE_SIGHT  # Every letter may be decomposed.


class Stretch(NamedTuple):
    """A part of a stream: `text[within[0]:within[1]]`. The rest of `text` is its context."""

    text: str
    protected: list[Span]
    within: Span
    fix_legacy: bool = False
    prose: Prose | None = None  # What a named format found in `text`.
    notices: tuple[Notice, ...] = ()

    def source(self, restorer: "Restorer") -> Prose:
        """What the restorer reads: the prose, after the repair of legacy letters if asked for."""
        prose = self.prose or Prose(self.text, self.text, self.protected, notices=self.notices)
        if not self.fix_legacy:
            return prose
        repaired = restorer.decider.fix_legacy(prose.text, prose.protected)
        return replace(prose, source=prose.to_source(repaired), text=repaired)


def restore_stream(
    restorer: "Restorer",
    blocks: Iterable[str],
    jobs: int = 1,
    fix_legacy: bool = False,
    options: FormatOptions | None = None,
) -> Iterator[Decisions]:
    """Consecutive stretches of the restored text; joined, they equal restoring it whole.

    With one job, every complete line is answered before the next block is read. More jobs (-1 for
    all cores) spread the blocks through joblib's current back end.
    """
    planned = (
        stretch
        for stretch in stretches(restorer, blocks, fix_legacy, options)
        if stretch.text or stretch.notices
    )
    if jobs == 1:
        yield from (decide(restorer, stretch) for stretch in planned)
        return
    yield from spread(partial(decide, restorer), planned, jobs)


def decide(restorer: "Restorer", stretch: Stretch) -> Decisions:
    """The decisions inside a stretch, without its context."""
    return decide_all(restorer, [stretch])[0]


def decide_all(restorer: "Restorer", stretches: Sequence[Stretch]) -> list[Decisions]:
    """As `decide` of each, but far quicker for many short ones."""
    sources = [stretch.source(restorer) for stretch in stretches]
    found = restorer.decider.analyse_many(sources)
    return [
        replace(replace(whole, typed=stretch.text).cut(*stretch.within), notices=whole.notices)
        for stretch, whole in zip(stretches, found, strict=True)
    ]


def stretches(
    restorer: "Restorer",
    blocks: Iterable[str],
    fix_legacy: bool = False,
    options: FormatOptions | None = None,
) -> Iterator[Stretch]:
    """A stretch a block, ending at its last line end; an empty one while a line is awaited."""
    options = options or FormatOptions()
    is_named = options.name is not None
    opening, blocks = _peek(blocks, SAMPLE + 1 if is_named and options.format is None else 0)
    format = choose_format(options, opening)
    proof = proof_needed(format, options)
    if format not in (UNNAMED, UNKNOWN) or (proof is not Proof.NONE and len(opening) <= SAMPLE):
        text = "".join(blocks)
        yield Stretch(text, [], (0, len(text)), fix_legacy, restorer.read(text, **vars(options)))
        return
    if notice := restorer.guards.refusal_of_long_text(opening, proof):
        yield Stretch("", [], (0, 0), notices=(notice,))
        for text in blocks:
            yield Stretch(text, [], (0, len(text)), prose=Prose(text, "", offsets=np.arange(0)))
        return
    planner = _Planner(restorer, fix_legacy)
    waiting: list[str] = []
    waiting_length = 0
    for block in blocks:
        line_end = block.rfind("\n") + 1
        if line_end and len(block) - line_end < LONGEST_WAIT:
            yield planner.whole_lines("".join([*waiting, block[:line_end]]))
            waiting, waiting_length = [block[line_end:]], len(block) - line_end
        elif block:
            waiting.append(block)
            waiting_length += len(block)
            if line_end or waiting_length >= LONGEST_WAIT:
                yield planner.unfinished_line("".join(waiting))
                waiting, waiting_length = [], 0
            else:
                # A consumer that works ahead gets its turn before the next read blocks.
                yield Stretch("", [], (0, 0))
    if waiting_length or planner.holds_text:
        yield planner.whole_lines("".join(waiting))
    if notices := planner.notices():
        yield Stretch("", [], (0, 0), notices=notices)


def _peek(blocks: Iterable[str], length: int) -> tuple[str, Iterable[str]]:
    """The opening, at least this long and enough to tell a shebang, and all the blocks again."""
    rest, opening = iter(blocks), ""
    for block in rest:
        opening += block
        if len(opening) >= length and not any(mark.startswith(opening) for mark in SHEBANGS):
            break
    return opening, chain([opening], rest)


class _Planner:
    """Holds the end of an unfinished line: what is not settled yet, and its context."""

    def __init__(self, restorer: "Restorer", fix_legacy: bool) -> None:
        self._restorer = restorer
        self._fix_legacy = fix_legacy
        self._state = START
        self._text = ""
        self._spans: list[Span] = []
        self._scanned = 0
        self._answered = 0
        self._since_foreign = START.last_foreign  # At the first character held.
        self._line = 1  # That of the first character held.
        self._block_line = 0  # Where the last block was opened.

    @property
    def holds_text(self) -> bool:
        return bool(self._text)

    def notices(self) -> tuple[Notice, ...]:
        """What the user must be told if the stream ends here."""
        return (Notice(self._block_line, self._state.unclosed),) if self._state.unclosed else ()

    def whole_lines(self, more: str) -> Stretch:
        self._text += more
        end = len(self._text)
        return self._cut(self._scan(end), end, keep_from=end)

    def unfinished_line(self, more: str) -> Stretch:
        self._text += more
        stop = len(self._text) - MARGIN
        skeleton = self._scan(stop)
        # A span found later can reach MARGIN back, and change the language of a sentence there.
        unsettled = max(stop - MARGIN - _SENTENCE_MARGIN - WORD_MARGIN, 0)
        end = max(_word_boundary(self._text, self._reach_back(unsettled)), self._answered)
        return self._cut(skeleton, end, max(self._reach_back(end) - _SENTENCE_MARGIN, 0))

    def _reach_back(self, position: int) -> int:
        return self._restorer.reach(self._text, position, position)[0]

    def _scan(self, stop: int) -> bytes:
        """Find the spans up to `stop`, and give the marked skeleton of all that is held."""
        skeleton = marked_skeleton_of(self._text)
        found, self._state, self._scanned, opened = scan_part(
            join_marks(skeleton), self._scanned, stop, self._state
        )
        self._spans = merged(self._spans + found) if self._spans else found
        if opened is not None:
            self._block_line = self._line + skeleton.count(b"\n", 0, opened)
        return skeleton

    def _cut(self, skeleton: bytes, end: int, keep_from: int) -> Stretch:
        guards = self._restorer.guards
        protected, since_foreign = guards.with_foreign(skeleton, self._spans, self._since_foreign)
        if keep_from:
            self._since_foreign = since_foreign if keep_from == len(self._text) else None
        stretch = Stretch(self._text, protected, (self._answered, end), self._fix_legacy)
        self._spans = clipped(self._spans, keep_from, len(self._text))
        self._text = self._text[keep_from:]
        self._line += skeleton.count(b"\n", 0, keep_from)
        self._scanned -= keep_from
        self._answered = end - keep_from
        return stretch


def _word_boundary(text: str, position: int) -> int:
    """The start of the word at a position, so that no word is reported in two halves."""
    word = word_at(text, position)
    return word[0] if word and position - word[0] < WORD_MARGIN else position
