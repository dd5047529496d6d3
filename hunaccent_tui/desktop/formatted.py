"""Restoring the formatted versions of a copy: HTML, RTF, OpenDocument and Lexical's."""

import codecs
import plistlib
import re
from collections.abc import Callable

from core.toolkit import FormatOptions, HunaccentError, Prose, choose_format
from hunaccent_tui.desktop.clipboard.formats import FormatRole
from hunaccent_tui.desktop.lexical import respelt_lexical

# Takes the prose that a format has found, and gives its `text` with the accents changed.
Respell = Callable[[Prose], str]

UNREADABLE = (HunaccentError, ValueError, KeyError, TypeError, AttributeError, RecursionError)

_CHARSET = re.compile(r"<meta\b[^>]*charset=[\"']?([\w-]+)", re.IGNORECASE)
_WINDOWS_OFFSET = re.compile(rb"((?:Start|End)(?:HTML|Fragment|Selection):)(\d+)")


def respelt(role: FormatRole, data: bytes, respell: Respell) -> bytes:
    """One format's content with new accents. One of `UNREADABLE` if it cannot be had."""
    if role is FormatRole.HTML:
        return _encoded_html(data, respell)
    if role is FormatRole.WEB_ARCHIVE:
        return _web_archive(data, respell)
    if role is FormatRole.WEB_PAGES_OWN:
        return respelt_lexical(data, respell)
    if role is FormatRole.WINDOWS_HTML:
        return _windows_html(data, respell)
    from core.toolkit import open_document, prose_of

    document = open_document(data, format="rtf" if role is FormatRole.RTF else "odt")
    return document.with_text(respell(prose_of(document)))


def _encoded_html(data: bytes, respell: Respell) -> bytes:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    else:  # Firefox's on Windows has no byte order mark, but zero bytes in its ASCII.
        encoding = "utf-16-le" if data[1:2] == b"\0" or b"<\0" in data else "utf-8"
    # On Windows a zero ends it, and anything may follow.
    text, end, _rest = data.decode(encoding, "replace").partition("\0")
    source = data[: len(text.encode(encoding))].decode(encoding)
    declared = _CHARSET.search(source)
    if encoding == "utf-8" and source.isascii() and declared and declared[1].lower() != "utf-8":
        encoding = "ascii"
    return (_html(source, respell) + end).encode(encoding, "xmlcharrefreplace")


def _web_archive(data: bytes, respell: Respell) -> bytes:
    archive = plistlib.loads(data, fmt=plistlib.FMT_BINARY)
    page = archive["WebMainResource"]
    page["WebResourceData"] = _encoded_html(page["WebResourceData"], respell)
    return plistlib.dumps(archive, fmt=plistlib.FMT_BINARY)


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
