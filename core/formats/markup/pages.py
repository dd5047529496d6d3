"""HTML, and the pages that mix it with code: their text, and the comments of their code."""

import re
from dataclasses import replace
from itertools import accumulate

import numpy as np

from core.formats.builder import ProseBuilder
from core.formats.excerpts import with_plain_line_ends, within
from core.formats.markup.front_matter import end_of_front_matter, take_front_matter
from core.formats.markup.masks import MaskedSource
from core.formats.markup.razor import hide_razor
from core.formats.markup.tags import TaggedText
from core.formats.markup.templates import PAGES, hide_code
from core.formats.options import FormatOptions
from core.formats.prose import NOWHERE, Prose
from core.text.spans import Span

_VUE_TEMPLATE = re.compile(r"""<template(?:\s++lang=["']html["'])?(?![^<>]*\slang=)[\s>]""")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    assert options.format
    masked = MaskedSource(source)
    start = 0 if options.format == "astro" else end_of_front_matter(source)
    if options.format == "razor":
        hide_razor(masked)
    else:
        hide_code(masked, PAGES[options.format], start)
    prose = ProseBuilder(masked.text())
    take_front_matter(prose, start)
    text = _vue_template(prose.source) if options.format == "vue" else (start, len(source))
    TaggedText(prose).read(*text)
    found = [masked.finish(prose)]
    for language, scripts in masked.scripts.items():
        found.append(_prose_of_scripts(source, scripts, replace(options, format=language)))
    return _joined(found) if masked.scripts else found[0]


def _vue_template(page: str) -> Span:
    """A component's other blocks, such as <i18n>, are in other languages. So is Pug."""
    start, end = page.find("<template"), page.rfind("</template")
    return (start, end) if 0 <= start < end and _VUE_TEMPLATE.match(page, start) else (0, 0)


def _prose_of_scripts(source: str, scripts: list[Span], options: FormatOptions) -> Prose:
    from core.formats.code.source import find_prose as find_in_code  # Pygments is slow to load.

    # The lines between the scripts come too, empty, so that notices count them.
    code, at = ProseBuilder(source), 0
    for start, end in scripts:
        code.stand_in("\n" * source.count("\n", at, start))
        code.take(start, end)
        at = end
    excerpt = code.build()
    return within(excerpt, find_in_code(excerpt.text, options))


def _joined(found: list[Prose]) -> Prose:
    """Several readings of one source, with a line end after each."""
    starts = accumulate((len(prose.text) + 1 for prose in found[:-1]), initial=0)
    placed = list(zip(starts, found, strict=True))
    offsets = [prose.offsets for prose in found if prose.offsets is not None]
    return Prose(
        found[0].source,
        "".join(prose.text + "\n" for prose in found),
        [(at + low, at + high) for at, prose in placed for low, high in prose.protected],
        np.concatenate([np.pad(some, (0, 1), constant_values=NOWHERE) for some in offsets]),
        sorted(notice for prose in found for notice in prose.notices),
        [at + wrap for at, prose in placed for wrap in prose.wraps],
    )
