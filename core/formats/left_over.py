"""Says when a reading has left bare Hungarian as it was, and which option would restore it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from core.answers.results import Notice
from core.basics.arrays import Array, covered
from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.formats.guards import Guards
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.registry import CODE, FORMATS, UNNAMED, choose_format
from core.text.protected import reads_as_code
from core.text.protected.skeleton import skeleton_of
from core.text.protected.steps import compiled
from core.text.spans import Span

_WORD = r"(?: [A-Z]{2,}+ | [A-Za-z][a-z]*+ ) (?![\w=(\[])"
_NEXT_WORD = rf",?[ ] {_WORD}"
# Declarations have two names in a row too, but not after a quotation mark or a tag.
_PHRASE = rf"""
    (?: (?<=["'`>]) | ^ ) [ \t]{{0,80}}+ (?P<opening> {_WORD} (?:{_NEXT_WORD})++ ) (?![ ]?[=;{{])
  | (?<![\w.$@]) (?P<long> {_WORD} (?:{_NEXT_WORD}){{2,}}+ )
  | (?<=["']) (?P<lone> [A-Z][a-z]{{2,}}+ ) (?=[.:!?]{{0,3}}["'])
  | \x00++  # What the prose holds is blanked out, and is passed in one step.
"""
# What these leave is left on purpose: a diff, a translation's originals, keys.
_NEVER_AS_TEXT = ("git", "po", "xml", "json", "yaml", "toml", "ini", "properties", "env")
_ENOUGH = 200  # phrases, to find one that lacks an accent


def left_over_notices(
    guards: Guards, prose: Prose, options: FormatOptions, restore: Callable[[str], str]
) -> list[Notice]:
    """One notice at most for each option. `restore` gives accents to a few lines of prose."""
    if options.columns or prose.notices:  # The user knows, or is being told.
        return []
    skeleton = skeleton_of(prose.source)
    phrases = _bare_phrases(guards, prose, skeleton, restore)
    notices = []
    for option, wider in _wider_readings(options, prose.source):
        if not phrases:
            break
        try:
            is_left = _left_alone(guards.read(prose.source, wider))
        except HunaccentError:
            continue
        # Read as plain text, a lone word may as well be a key or a name.
        is_text = wider.format == UNNAMED.name
        won = [
            (start, end)
            for start, end in phrases
            if not is_left[start:end].all() and (b" " in skeleton[start:end] or not is_text)
        ]
        if won:
            message = later(
                "Hungarian without accents is left as it is: {option} would restore it",
                option=option,
            )
            notices.append(Notice(skeleton.count(b"\n", 0, won[0][0]) + 1, message))
            phrases = sorted(set(phrases) - set(won))
    return sorted(notices)


def _wider_readings(options: FormatOptions, source: str) -> Iterator[tuple[str, FormatOptions]]:
    """The options that restore more, the mildest first."""
    format = choose_format(options, source)
    if format is not UNNAMED and format.name in FORMATS:
        if options.format is None and options.name is not None:
            # A file whose format is named need not prove that it is Hungarian.
            name = PurePath(options.name).suffix[1:] if format is CODE else format.name
            yield (
                f"--format {name or format.name}",
                replace(options, format=format.name, found=False),
            )
        if not options.strings:
            yield "--strings", replace(options, strings=True)
    if format.name not in _NEVER_AS_TEXT:
        yield "--format text", FormatOptions(UNNAMED.name)


def _bare_phrases(
    guards: Guards, prose: Prose, skeleton: bytes, restore: Callable[[str], str]
) -> list[Span]:
    """The source's Hungarian phrases that lack an accent and that the prose does not hold."""
    codes = np.frombuffer(skeleton, np.uint8)
    rest = np.where(_left_alone(prose), codes, np.uint8(0)).tobytes()
    spans = [it.span(it.lastindex) for it in compiled(_PHRASE).finditer(rest) if it.lastindex]
    if not spans:
        return []
    is_hungarian = guards.are_hungarian([skeleton[start:end] for start, end in spans])
    spans = [span for span, is_own in zip(spans, is_hungarian, strict=True) if is_own]
    # A writer who has accents needs no hint.
    spans = [span for span in spans if prose.source[slice(*span)].isascii()][:_ENOUGH]
    phrases = [prose.source[start:end] for start, end in spans]
    if not phrases:
        return []
    restored = restore("\n".join(phrases)).split("\n")
    return [
        span
        for span, typed, text in zip(spans, phrases, restored, strict=True)
        if text != typed and not reads_as_code(typed)
    ]


def _left_alone(prose: Prose) -> Array:
    """bool [character of the source]."""
    return covered(prose.left_alone(), len(prose.source))
