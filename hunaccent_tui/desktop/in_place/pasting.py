"""Where a program, pasting its own copy over the selection, does not give the same text back."""

import re
from io import BytesIO
from itertools import takewhile
from zipfile import ZipFile

from hunaccent_tui.desktop.clipboard import Contents
from hunaccent_tui.desktop.clipboard.formats import FormatRole, role_of
from hunaccent_tui.desktop.copies import Copy
from hunaccent_tui.desktop.errors import LeftAloneError, UnevenSelectionError, WouldLoseError
from hunaccent_tui.desktop.messages import _

_TAG = re.compile(r"<(/?[a-zA-Z][^\s/>]*)")
_FRAME = {"html", "head", "body", "meta"}
_BLOCKS = {"p", "div", "ul", "ol", "li", "table", "tbody", "tr", "td", "th", "blockquote", "pre"}
_BLOCKS |= {f"h{level}" for level in range(1, 7)}
_LEFT_OUT_OF_A_PASTE = {"iframe", "object", "embed", "canvas", "input", "textarea", "select"}
# Chromium's own copy spells out all the styles that the text has inherited.
_CHROMIUMS_STYLES = "font-variant-ligatures"
_STYLE_TAGS = r"(?:\s*</?(?:p|h\d|ul|ol|li|b|i|u|font|span)\b[^>]*>)*"
_IN_ONE_STYLE = re.compile(rf"<body[^>]*>{_STYLE_TAGS}[^<]+{_STYLE_TAGS}\s*</body>")
_ODT_PARAGRAPH = re.compile(rb'<text:[ph] text:style-name="([^"]*)"')
_FIRST_QT_BLOCK = re.compile(r'(?s)name="qrichtext".*?<body[^>]*>\s*(<[^>]*>)')
_PLAIN_QT_BLOCK = (
    '<p style=" margin-top:0px; margin-bottom:0px; margin-left:0px; margin-right:0px;'
    ' -qt-block-indent:0; text-indent:0px;">'
)


def formats_to_paste(copy: Copy, restored: Contents) -> Contents:
    """Those of the restored formats whose paste is exact. LeftAloneError if there are none."""
    if copy.is_formatted and copy.text[0] in "\r\n":
        raise UnevenSelectionError
    if _would_damage_page(copy) or _would_restyle_qt(_html(copy)):
        raise WouldLoseError
    if _has_ragged_ends(copy):
        raise LeftAloneError(_("a paste would break these paragraphs up: select one at a time"))
    if is_writers(copy) and len(copy.text.splitlines()) == 1:
        # From its own format, Writer would give the paragraph the style of the one before it.
        if not _IN_ONE_STYLE.search(_html(copy)):
            raise WouldLoseError
        return {}
    return {} if _is_bare_block(copy) else restored


def is_writers(copy: Copy) -> bool:
    return {FormatRole.ODT, FormatRole.RTF} <= set(map(role_of, copy.others))


def has_first_style(writers: Copy) -> bool:
    """Writer copies a paragraph's style only along with its start, and else names the default."""
    [odt] = (data for name, data in writers.others.items() if role_of(name) is FormatRole.ODT)
    first = _ODT_PARAGRAPH.search(ZipFile(BytesIO(odt)).read("content.xml"))
    return first is not None and first[1] != b"Standard"


def _is_bare_block(copy: Copy) -> bool:
    """Text without markup inside, in one paragraph or cell. It is best pasted as plain text: its
    HTML may add a block, or turn the spaces beside it into no-break ones."""
    tags = _tags(copy)
    has_inline = any(tag.lstrip("/") not in _BLOCKS for tag in tags)
    is_chromiums_span = tags == ["span", "/span"] and _CHROMIUMS_STYLES in _html(copy)
    is_one_line = not re.search(r"[\r\n\t]", copy.text)
    return bool(tags) and is_one_line and (not has_inline or is_chromiums_span)


def _would_damage_page(copy: Copy) -> bool:
    tags = _tags(copy)
    # A selection that begins or ends in a cell is pasted as a table inside a cell.
    ends_in_table = "table" in tags[:1] or "/table" in tags[-1:]
    return not _LEFT_OUT_OF_A_PASTE.isdisjoint(tags) or (ends_in_table and not _is_bare_block(copy))


def _would_restyle_qt(html: str) -> bool:
    """Any paste at a Qt document's start makes the first paragraph a plain one. And a heading's
    size is copied only by its name, such as `x-large`."""
    first = _FIRST_QT_BLOCK.search(html)
    return bool(first and (first[1] != _PLAIN_QT_BLOCK or re.search("font-size:[a-z]", html)))


def _has_ragged_ends(copy: Copy) -> bool:
    """Where no editor's script takes the paste, a browser splits or restyles a heading or a list
    at either end of several paragraphs. Firefox also splits any that is selected in part."""
    depths = copy.others.get("text/_moz_htmlinfo")  # How far inside a paragraph each end is.
    blocks = [tag for tag in _tags(copy) if tag.lstrip("/") in _BLOCKS]
    is_browsers_own = depths is not None or _CHROMIUMS_STYLES in _html(copy)
    if not (is_browsers_own and blocks and "\n" in copy.text):
        return False
    opening = takewhile(lambda tag: not tag.startswith("/"), blocks)
    closing = takewhile(lambda tag: tag.startswith("/"), reversed(blocks))
    is_plain = {*opening, *closing} <= {"p", "/p", "div", "/div"}
    return not is_plain or bool(re.search(b"[1-9]", depths or b""))


def _tags(copy: Copy) -> list[str]:
    """In order, such as `p`, `b`, `/b`, `/p`. None of a word processor's copy, which has RTF."""
    if not {FormatRole.RTF, FormatRole.ODT}.isdisjoint(map(role_of, copy.others)):
        return []
    return [tag for tag in _TAG.findall(_html(copy)) if tag.lstrip("/") not in _FRAME]


def _html(copy: Copy) -> str:
    """Only for its markup, which is the same in UTF-16 once the zero bytes are gone."""
    by_role = {role_of(format): data for format, data in copy.others.items()}
    html = by_role.get(FormatRole.HTML) or by_role.get(FormatRole.WINDOWS_HTML, b"")
    return html.replace(b"\0", b"").decode("latin-1").lower()
