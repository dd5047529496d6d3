"""The rows at which nothing is open, such as a string or a fence, so a reading can begin there."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from core.formats import Format, Prose
from core.formats.markup.front_matter import end_of_front_matter
from core.formats.registry import CODE
from core.formats.switches import switched_off
from core.text.protected.skeleton import skeleton_of

_HEADING_OR_ITEM = r"(?:(?:#++|\*++|[-+]|\d++\.) )?"
_OPENING_TAGS = r"[ \t]*+(?:<\w[^<>]*+>)++"
# Markup has nothing open on a line of prose. This is what may stand before its first letter.
_BEFORE_PROSE = {
    name: re.compile(rf"{before}(?=[^\W\d_])")
    for names, before in (
        ("text markdown git org rst", _HEADING_OR_ITEM),
        ("latex", r"(?:[ \t]*+\\item )?"),
        ("html", _OPENING_TAGS),
    )
    for name in names.split()
}


def has_fresh_rows(format: Format) -> bool:
    """In data and templates, a line's meaning hangs on keys and blocks that are far above it."""
    return format is CODE or format.name in _BEFORE_PROSE


def fresh_rows(format: Format, prose: Prose, starts: Sequence[int]) -> list[int]:
    """`starts` are the offsets of the source's lines, and then its end."""
    rows = list(prose.fresh_rows)
    if before := _BEFORE_PROSE.get(format.name):
        body = end_of_front_matter(prose.source.replace("\r\n", " \n"))
        edges = [edge for span in prose.left_alone() for edge in span]
        for row, start in enumerate(starts[:-1]):
            marks = before.match(prose.source, start, starts[row + 1])
            if marks and start >= body and not _is_between(edges, marks.end()):
                rows.append(row)
    if "hunaccent:" in prose.source:
        edges = [edge for span in switched_off(skeleton_of(prose.source)) for edge in span]
        rows = [row for row in rows if not _is_between(edges, starts[row])]
    return rows


def _is_between(edges: list[int], offset: int) -> bool:
    """Whether it lies in one of the spans whose starts and ends these are."""
    return bisect_right(edges, offset) % 2 == 1
