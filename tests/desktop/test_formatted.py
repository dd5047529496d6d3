"""The formatted versions of a copy, under the clipboard chord and its undo."""

import json
import plistlib
import struct
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.documents import open_document
from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.clipboard.formats import FormatRole
from hunaccent_tui.desktop.copies import take_copy
from hunaccent_tui.desktop.fix import fix_clipboard, undo_fix
from hunaccent_tui.desktop.formatted import respelt
from tests.desktop.support import (
    BARE,
    FIXED,
    OTHER_BARE,
    OTHER_FIXED,
    PNG,
    MemoryClipboard,
    windows_html,
)

HTML = '<a href="/koszonom">Koszo<b>nom</b></a> szepen, holnap <code>talalkozunk</code>.'
FIXED_HTML = '<a href="/koszonom">Köszö<b>nöm</b></a> szépen, holnap <code>talalkozunk</code>.'
RTF = rb"{\rtf1\ansi {\b Koszo}nom szepen, holnap talalkozunk.\par}"


def web_archive(html):
    page = {"WebResourceData": html.encode(), "WebResourceTextEncodingName": "UTF-8"}
    archive = {"WebMainResource": page, "WebSubresources": [{"WebResourceData": PNG}]}
    return plistlib.dumps(archive, fmt=plistlib.FMT_BINARY)


def lexical(thanks, meeting):
    """A paragraph with a word cut by bold, a mention, and code."""
    nodes = [
        {"type": "text", "format": 1, "text": thanks[:5]},
        {"type": "text", "format": 0, "text": f"{thanks[5:]} 🙂 "},
        {"type": "mention", "format": 0, "text": "Gabor"},
        {"type": "link", "url": "/talalkozunk", "children": [{"type": "text", "text": meeting}]},
        {"type": "text", "format": 16, "text": " kerem"},
    ]
    content = {"namespace": "chat", "nodes": [{"type": "paragraph", "children": nodes}]}
    value = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    return {"application/x-lexical-editor": value}


def packed_by_chromium(formats):
    strings = [it.encode("utf-16-le") for pair in formats.items() for it in pair]
    body = b"".join(struct.pack("<I", len(it) // 2) + it + bytes(len(it) % 4) for it in strings)
    return struct.pack("<II", len(body) + 4, len(formats)) + body


def packed_by_firefox(formats):
    def string(text):
        return struct.pack(">I", len(data := text.encode("utf-16-le"))) + data

    return b"".join(b"\0\0\0\1" + string(k) + string(v) for k, v in formats.items()) + bytes(4)


def test_html_and_rtf_are_restored_and_undone_on_a_real_clipboard(display, corrector):
    with closing(find_clipboard()) as board:
        board.write(BARE, {"text/html": HTML.encode(), "text/rtf": RTF})
        assert "formatting" not in fix_clipboard(board, corrector)
        assert display.paste_bytes("text/html").decode() == FIXED_HTML
        rtf = display.paste_bytes("text/rtf")
        assert (open_document(rtf).text, b"{\\b K" in rtf) == (f"{FIXED}\n", True)
        undo_fix(board)
        assert take_copy(board) == (BARE, {"text/html": HTML.encode(), "text/rtf": RTF}, False)


@pytest.mark.parametrize(
    ("format", "typed", "fixed"),
    [
        ("text/html", HTML.encode("utf-16"), FIXED_HTML.encode("utf-16")),
        ("text/html", HTML.encode("utf-16-le"), FIXED_HTML.encode("utf-16-le")),
        (
            "text/html",
            f"{HTML}\0".encode("utf-16-le") + b"\xd8",
            f"{FIXED_HTML}\0".encode("utf-16-le"),
        ),
        ("com.apple.webarchive", web_archive(HTML), web_archive(FIXED_HTML)),
        ("public.html", b"<meta charset=latin1>az elso", b"<meta charset=latin1>az els&#337;"),
        ("HTML Format", windows_html(BARE), windows_html(FIXED)),
        ("text/_moz_htmlinfo", b"0,0", b"0,0"),
    ],
)
def test_each_systems_html(corrector, format, typed, fixed):
    board = MemoryClipboard(BARE, {format: typed})
    fix_clipboard(board, corrector)
    assert board.get(format) == fixed


@given(st.text("aoőű🙂 ", max_size=12))
def test_the_offsets_of_windows_follow_the_bytes(text):
    data = respelt(
        FormatRole.WINDOWS_HTML, windows_html(text), lambda it: it.text.replace("o", "ö")
    )
    assert data == windows_html(text.replace("o", "ö"))


@pytest.mark.parametrize(
    "others",
    [{"chromium/x-web-custom-data": b"{}"}, {"image/png": PNG}, {"text/html": b"<p>sz\xe9pen"}],
)
def test_what_cannot_be_kept_is_told(corrector, others):
    board = MemoryClipboard(BARE, others)
    assert fix_clipboard(board, corrector).endswith("formatting could not be kept.")
    assert board.contents == board.with_text(FIXED, {})


@pytest.mark.parametrize("padding", ["", "!"])
@pytest.mark.parametrize(
    ("format", "pack"),
    [
        ("chromium/x-web-custom-data", packed_by_chromium),
        ("Chromium Web Custom MIME Data Format", packed_by_chromium),
        ("application/x-moz-custom-clipdata", packed_by_firefox),
    ],
)
def test_lexicals_own_format_is_restored_but_no_other(corrector, format, pack, padding):
    typed = lexical("Koszonom", f", holnap talalkozunk{padding}")
    board = MemoryClipboard(BARE, {format: pack(typed)})
    assert "formatting" not in fix_clipboard(board, corrector)
    assert board.get(format) == pack(lexical("Köszönöm", f", holnap találkozunk{padding}"))
    for formats in (typed | {"slack/texty": "{}"}, {"a/b": "{}"} | typed):
        board = MemoryClipboard(BARE, {format: pack(formats)})
        assert "could not be kept" in fix_clipboard(board, corrector)


@pytest.mark.parametrize(
    ("rtf", "links"),
    [
        ("Rich Text Format", ["Link Source", "ObjectLink", "OwnerLink", "Native", "Embed Source"]),
        ("public.rtf", ["com.microsoft.Link-Source", "com.microsoft.ObjectLink", "com.adobe.pdf"]),
        ("public.rtf", ["com.microsoft.ole.source.687.0x1047f", "com.microsoft.DataObject"]),
        ("text/rtf", ['application/x-openoffice-link;windows_formatname="Link"']),
    ],
)
def test_a_word_processors_links_are_no_loss_and_never_asked_for(rtf, links):
    board, asked = MemoryClipboard(BARE, {rtf: RTF} | dict.fromkeys(links, b"link")), []
    board.get = lambda format: asked.append(format) or board.contents[format]
    assert board.save(board.formats()) == board.with_text(BARE, {rtf: RTF})
    assert not take_copy(board).is_incomplete
    assert set(asked).isdisjoint(links)


def test_webkits_copy_is_whole_but_not_textedits_with_a_picture():
    rich = {"public.rtf": RTF, "com.apple.flat-rtfd": b"rtfd", "dyn.ah62d4rv4gu8y": b""}
    assert take_copy(MemoryClipboard(BARE, rich)).is_incomplete
    rich |= {"com.apple.webarchive": web_archive(HTML), "public.html": HTML.encode()}
    assert not take_copy(MemoryClipboard(BARE, rich)).is_incomplete


@pytest.mark.parametrize("label", ["o\t", "\to\t", "o   ", "o\xa0\xa0 ", "u.\t", "O) "])
def test_a_lists_label_is_no_word(corrector, label):
    html = f"<p><span>{label}</span>{{}}</p>".format
    board = MemoryClipboard(
        f"Lista:\r\n{label}{OTHER_BARE}", {"text/html": html(OTHER_BARE).encode()}
    )
    assert fix_clipboard(board, corrector).startswith("2 words changed")
    assert board.text == f"Lista:\r\n{label}{OTHER_FIXED}"
    assert board.get("text/html").decode() == html(OTHER_FIXED)


@pytest.mark.parametrize("mark", ["x-kde-passwordManagerHint", "org.nspasteboard.ConcealedType"])
def test_a_page_copied_in_a_private_window_is_no_password(corrector, mark):
    board = MemoryClipboard(BARE, {"text/html": HTML.encode(), mark: b"secret"})
    fix_clipboard(board, corrector)
    assert (board.text, board.get(mark)) == (FIXED, b"secret")
    undo_fix(board)
    assert (board.text, board.get(mark)) == (BARE, b"secret")
