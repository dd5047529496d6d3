"""Finds the lines that are plainly code, data or a shell command.

NumPy picks the few lines that have a sign of code, and only those are looked at one by one.
"""

from collections.abc import Iterator
from string import ascii_letters, digits

import numpy as np

from core.model_store import Array
from core.text.protected.lists import FIRST_WORDS_OF_CODE
from core.text.protected.skeleton import word_keys
from core.text.protected.steps import CodeLine
from core.text.spans import Span
from core.text.tables import ByteTable

LINE_SIGHT = 400  # A line is judged by this much of its start.
_DEEPEST_INDENT = 40
_BLOCK = 1 << 19

# A sign of code is a character of the middle set, between ones of the other sets ("" is any).
_SIGNS = (
    ("", "={|$", ""),
    ("", "&", "&"),
    ("<", "-", ""),
    (ascii_letters + digits, "(", ""),
    (" ", "-", ascii_letters + "-"),
    ("\"'", ":", ""),
    (ascii_letters, ":", ascii_letters + "\\"),
    ("", "[", "\"'"),
)


def _sign_bits(side: int) -> Array:
    table = np.zeros(256, np.uint8)
    for bit, sign in enumerate(_SIGNS):
        table[list(sign[side].encode()) or slice(None)] |= 1 << bit
    return table


_BEFORE, _MIDDLE, _AFTER = map(_sign_bits, range(3))
_IS_NOTABLE = ByteTable(((_MIDDLE > 0) | (np.arange(256) == ord("\n"))).tobytes())
_IS_MARGIN = np.array([byte in b" \t#>" for byte in range(256)])
_PADDED_FIRST_WORDS = b"".join(word[:8].ljust(8) for word in FIRST_WORDS_OF_CODE.encode().split())
_FIRST_WORDS = np.sort(word_keys(_PADDED_FIRST_WORDS, np.arange(0, len(_PADDED_FIRST_WORDS), 8)))


def find_code_lines(
    skeleton: bytes, start: int, stop: int, state: CodeLine
) -> tuple[list[Span], CodeLine]:
    """The code in the lines that begin from `start` up to `stop`, and the state at `stop`."""
    spans: list[Span] = []
    at = start
    if state == CodeLine.INSIDE:
        at, state = _protect_rest(skeleton, at, stop, spans)
    elif start and skeleton[start - 1] != ord("\n"):
        at = skeleton.find(b"\n", start, stop) + 1 or stop
    suspects = _suspects(skeleton, at, stop)
    while at < stop:
        if state != CodeLine.AFTER:
            at = next((suspect for suspect in suspects if suspect >= at), stop)
            if at == stop:
                break
        line = skeleton[at : at + LINE_SIGHT].partition(b"\n")[0]
        if line.strip():
            low, high = _code_in(line, state == CodeLine.AFTER)
            if (low, high) == (0, len(line)):
                at, state = _protect_rest(skeleton, at, stop, spans)
                continue
            spans.append((at + low, at + high))
            state = CodeLine.NONE
        at = skeleton.find(b"\n", at, stop) + 1 or stop
    return spans, state


def _protect_rest(skeleton: bytes, at: int, stop: int, spans: list[Span]) -> tuple[int, CodeLine]:
    line_end = skeleton.find(b"\n", at, stop)
    spans.append((at, stop if line_end < 0 else line_end))
    return (stop, CodeLine.INSIDE) if line_end < 0 else (line_end + 1, CodeLine.AFTER)


def _code_in(line: bytes, after_code: bool) -> Span:
    # Most texts have no code, and start-up time counts.
    from core.text.protected.code_shapes import code_length, is_command

    if length := code_length(line, after_code):
        return 0, length
    label, colon, command = line.partition(b": ")
    return (len(label) + 2, len(line)) if colon and is_command(command) else (0, 0)


def _suspects(skeleton: bytes, start: int, stop: int) -> Iterator[int]:
    """The starts of the lines that have a sign of code or begin with one of its words."""
    while start < stop:
        end = skeleton.find(b"\n", start + _BLOCK, stop) + 1 or stop
        block = b"\n" + skeleton[start : end + LINE_SIGHT + 16] + b"\n\n\n"
        found = _suspects_in(block) + (start - 1)
        yield from found[found < end].tolist()
        start = end


def _suspects_in(block: bytes) -> Array:
    """The starts of the suspect lines in a block that has a line end before it and three after.

    >>> _suspects_in(b"\\nszia\\nar = 5\\nimport os\\n\\n\\n").tolist()
    [6, 13]
    """
    codes = np.frombuffer(block, np.uint8)
    places = _IS_NOTABLE(block).view(np.bool_)[:-3].nonzero()[0]
    notable = codes.take(places)
    is_line_end = notable == ord("\n")
    lines = places[is_line_end] + 1
    line_of = is_line_end.cumsum() - 1  # For each place.

    firsts = lines.copy()
    indented = _IS_MARGIN.take(codes.take(lines)).nonzero()[0]
    for _ in range(_DEEPEST_INDENT):
        if not len(indented):
            break
        firsts[indented] += 1
        indented = indented[_IS_MARGIN.take(codes.take(firsts[indented]))]

    is_sign = _BEFORE.take(codes.take(places - 1)) & _MIDDLE.take(notable)
    is_sign &= _AFTER.take(codes.take(places + 1))
    colons = (notable == ord(":")).nonzero()[0]
    keys = word_keys(block, np.concatenate([firsts, places.take(colons) + 2]))
    is_listed = _FIRST_WORDS.take(_FIRST_WORDS.searchsorted(keys), mode="clip") == keys
    is_suspect = is_listed[: len(lines)] | (codes.take(firsts) == ord("."))
    if len(colons):
        # A command may follow a colon, and an indented key comes before one.
        is_sign[colons] |= is_listed[len(lines) :] | (firsts > lines).take(line_of.take(colons))
    signs = is_sign.nonzero()[0]
    owners = line_of.take(signs)
    is_suspect[owners[places.take(signs) - lines.take(owners) < LINE_SIGHT]] = True
    return lines[is_suspect]
