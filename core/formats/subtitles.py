"""SubRip (.srt), WebVTT (.vtt) and SubStation Alpha (.ass, .ssa): what is said."""

import html
import re
from collections.abc import Iterator

from core.formats.builder import ProseBuilder
from core.formats.excerpts import with_plain_line_ends
from core.formats.lines import SourceLine, lines_of
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.text.protected.parts import ENTITY
from core.text.spans import Span

_TIMING = re.compile(r"\s*+\d[\d:.,]*+\s*+-{1,2}\s?>\s*+\d")
_EVENT = re.compile(r"^(?:(Dialogue):|Format:(?=.*\bText\b))(.*)", re.MULTILINE)
_FIELDS_BEFORE_TEXT = 9
_MARKUP = re.compile(
    r"""(?P<drawing> \{ [^{}]*? \\p[1-9] [^{}]*+ \} [^{]*+ )
      | (?P<tag> \{ [^{}\n]*+ \} | </?[A-Za-z\d][^<>\n]*+> )
      | (?P<new_line> (?: \n | \\[Nn] )
                     (?P<speaker> (?: <[^<>\n]*+> | \{[^{}\n]*+\} )*+ [ ]*+ [-–—] )? )
      | (?P<space> \\h )
      | """
    f"(?P<entity> {ENTITY} )",
    re.VERBOSE,
)
_LONGEST_SENTENCE = 6  # In cues. Automatic captions have no punctuation to end one.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    cues = list(_events(source)) or list(_cues(source))
    if not cues and source.strip() not in ("", "WEBVTT"):
        prose.skipped(0, "no timed subtitle was found, so nothing is restored: try --format text")
    words, joined = "", 0
    for start, end in cues:
        before, words = words, _MARKUP.sub("", source[start:end]).strip()
        goes_on = words[:1].islower() and not before.endswith(tuple(".!?"))
        joined = joined + 1 if goes_on and joined < _LONGEST_SENTENCE else 0
        prose.wrap() if joined else prose.part()
        _take_cue(prose, start, end)
    return prose.build()


def _cues(source: str) -> Iterator[Span]:
    """The text under each timing line. What stands above one is its number or its name."""
    text: list[SourceLine] | None = None
    for line in lines_of(source):
        is_timing = _TIMING.match(line.text)
        if is_timing or not line.text or (text and line.text.isspace()):
            if text and is_timing and text[-1].text.strip().isdecimal():
                text.pop()  # The blank line between two cues is missing.
            if text:
                yield text[0].start, text[-1].end
            text = [] if is_timing else None
        elif text is not None and not line.text.isspace():
            text.append(line)


def _events(source: str) -> Iterator[Span]:
    """The last field of each line of dialogue, which may hold commas."""
    commas = _FIELDS_BEFORE_TEXT
    for event in _EVENT.finditer(source):
        if not event[1]:
            commas = event[2].count(",")
        elif len(fields := event[2].split(",", commas)) > commas:
            yield event.end() - len(fields[-1]), event.end()


def _take_cue(prose: ProseBuilder, start: int, end: int) -> None:
    for markup in _MARKUP.finditer(prose.source, start, end):
        prose.take(start, markup.start())
        start = markup.end()
        if markup["speaker"]:
            prose.part()
        elif markup["new_line"]:
            prose.wrap()
        elif markup["entity"]:
            prose.stand_in(html.unescape(markup[0]))
        elif not markup["tag"]:
            prose.space()
    prose.take(start, end)
