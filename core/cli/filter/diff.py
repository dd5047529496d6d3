"""--diff: a unified diff. Lines are never added or removed, so it needs no matching and streams."""

import tempfile
from collections import deque
from collections.abc import Iterator
from itertools import chain

from core.basics.errors import HunaccentError
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.files.encoding import BYTE_ORDER_MARK

CONTEXT = 3
LONGEST_LINE = 4_000_000
_HUNK_IN_MEMORY = 1 << 24


def unified_diff(source: Input, parts: Iterator[Part]) -> Iterator[bytes]:
    name = source.name if source.path else "-"
    # patch takes a name with spaces only up to a tab.
    label = name + "\t" * (" " in name)
    header = f"--- {label}\n+++ {label}\n".encode(errors="surrogateescape")
    lines = enumerate(_line_pairs(source, parts), 1)
    before: deque[str] = deque(maxlen=CONTEXT)
    for number, (old, new) in lines:
        if old == new:
            before.append(old)
            continue
        yield header
        header = b""
        yield from _hunk(number, old, new, before, lines)


def _hunk(
    number: int, old: str, new: str, kept: deque[str], lines: Iterator[tuple[int, tuple[str, str]]]
) -> Iterator[bytes]:
    """The hunk that opens with this change. `kept` holds the lines before it, then the next's."""
    first = number - len(kept)
    unchanged = list(kept)
    # The header counts the hunk's lines, and a hunk can be a whole corpus.
    with tempfile.SpooledTemporaryFile(_HUNK_IN_MEMORY) as body:
        while len(unchanged) <= 2 * CONTEXT:
            if old != new:
                body.writelines(_marked(" ", line) for line in unchanged)
                body.write(_marked("-", old) + _marked("+", new))
                unchanged, last = [], number
            if (following := next(lines, None)) is None:
                break
            number, (old, new) = following
            if old == new:
                unchanged.append(old)
        body.writelines(_marked(" ", line) for line in unchanged[:CONTEXT])
        extent = f"{first},{last + len(unchanged[:CONTEXT]) - first + 1}"
        yield f"@@ -{extent} +{extent} @@\n".encode()
        body.seek(0)
        while block := body.read(1 << 20):
            yield block
    kept.clear()
    kept.extend(unchanged)


def _marked(sign: str, line: str) -> bytes:
    ending = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
    return f"{sign}{line}{ending}".encode()


def _line_pairs(source: Input, parts: Iterator[Part]) -> Iterator[tuple[str, str]]:
    first = []
    for part in parts:  # A file gains a mark only if something else in it changes.
        first.append(part)
        if part.is_changed or not source.gains_mark:
            break
    is_changed = any(part.is_changed for part in first)
    old = BYTE_ORDER_MARK * (source.encoding == "utf-8-sig")
    new = BYTE_ORDER_MARK if is_changed and source.written_encoding == "utf-8-sig" else old
    for part in chain(first, parts):
        *old_lines, old = (old + part.typed).split("\n")
        *new_lines, new = (new + part.written).split("\n")
        if max(map(len, [*old_lines, old])) > LONGEST_LINE:
            raise HunaccentError(
                "{name}: --diff takes lines of up to {limit:,} characters",
                name=source.name,
                limit=LONGEST_LINE,
            )
        for old_line, new_line in zip(old_lines, new_lines, strict=True):
            yield old_line + "\n", new_line + "\n"
    if old:
        yield old, new
