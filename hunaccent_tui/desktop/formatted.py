"""Restoring the formatted versions of a copy: HTML, RTF and OpenDocument."""

import codecs
import re
from collections.abc import Callable

from core.toolkit import FormatOptions, Prose, choose_format
from hunaccent_tui.desktop.clipboard.formats import FormatRole

# Takes the prose that a format has found, and gives its `text` with the accents changed.
Respell = Callable[[Prose], str]

_CHARSET = re.compile(r"<meta\b[^>]*charset=[\"']?([\w-]+)", re.IGNORECASE)
_WINDOWS_OFFSET = re.compile(rb"((?:Start|End)(?:HTML|Fragment|Selection):)(\d+)")


def respelt(role: FormatRole, data: bytes, respell: Respell) -> bytes:
    """One format's content with new accents. ValueError or HunaccentError if it is unreadable."""
    if role is FormatRole.HTML:
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as from Firefox
        encoding = "utf-16" if is_wide else "utf-8"
        source = data.decode(encoding)
        declared = _CHARSET.search(source)
        if source.isascii() and not is_wide and declared and declared[1].lower() != "utf-8":
            encoding = "ascii"
        return _html(source, respell).encode(encoding, "xmlcharrefreplace")
    if role is FormatRole.WINDOWS_HTML:
        return _windows_html(data, respell)
    from core.toolkit import open_document, prose_of

    document = open_document(data, format="rtf" if role is FormatRole.RTF else "odt")
    return document.with_text(respell(prose_of(document)))


def _html(source: str, respell: Respell) -> str:
    options = FormatOptions("html")
    prose = choose_format(options).find_prose(source, options)
    return prose.to_source(respell(prose))


def _windows_html(data: bytes, respell: Respell) -> bytes:
    """UTF-8 under a header of offsets, which count bytes: an accent adds one."""
    start = data.index(b"<")
    header, old = data[:start], data[start:].partition(b"\0")[0]
    new = _html(old.decode(), respell)

    def moved(field: re.Match[bytes]) -> bytes:
        characters = len(old[: max(int(field[2]) - start, 0)].decode())
        return field[1] + b"%0*d" % (len(field[2]), start + len(new[:characters].encode()))

    new_header = _WINDOWS_OFFSET.sub(moved, header)
    if len(new_header) != start:
        raise ValueError("the offsets have no room to grow")
    return new_header + new.encode() + b"\0"
