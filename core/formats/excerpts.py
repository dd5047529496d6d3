"""Reading an excerpt of a source, such as a decoded string, as if it were a file of its own."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps

import numpy as np

from core.basics.arrays import Array
from core.formats.options import FormatOptions
from core.formats.prose import NOWHERE, Prose, offset_type
from core.text.letters import code_points, from_code_points

Finder = Callable[[str, FormatOptions], Prose]
_MARK, _RETURN, _NEWLINE = map(ord, "\ufeff\r\n")


def within(excerpt: Prose, found: Prose) -> Prose:
    """The prose that was found in the excerpt's text, as prose of the excerpt's source."""
    assert excerpt.offsets is not None
    # So that NOWHERE, as an index, gives itself.
    origins = np.pad(excerpt.offsets, (0, 1), constant_values=NOWHERE)
    offsets = excerpt.offsets if found.offsets is None else origins[found.offsets]
    # Letter by letter, because what is one stretch in the excerpt may be several in the source.
    letters = (
        (int(origins[start + step]), int(origins[original + step]))
        for start, end, original in found.mirrors
        for step in range(end - start)
    )
    mirrors = [(copy, copy + 1, first) for copy, first in letters if NOWHERE not in (copy, first)]
    return replace(found, source=excerpt.source, offsets=offsets, mirrors=mirrors)


def with_plain_line_ends(find_prose: Finder) -> Finder:
    """Show a format lines that all end in "\\n", and no byte order mark."""

    @wraps(find_prose)
    def find(source: str, options: FormatOptions) -> Prose:
        if source.endswith("\n") and "\r" not in source and source[0] != "\ufeff":
            return find_prose(source, options)
        codes = code_points(source + "\n")
        dropped = np.zeros(len(codes), bool)
        dropped[:-1] = (codes[:-1] == _RETURN) & (codes[1:] == _NEWLINE)
        dropped[0] |= codes[0] == _MARK
        dropped[-1] = source.endswith("\n")
        offsets: Array = np.arange(len(codes), dtype=offset_type(len(codes)))[~dropped]
        plain = from_code_points(codes[offsets]).replace("\r", "\n")
        offsets[offsets == len(source)] = NOWHERE
        return within(Prose(source, plain, offsets=offsets), find_prose(plain, options))

    return find
