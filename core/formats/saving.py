"""Keeps a file readable to its usual reader, which may not take its first accents for UTF-8."""

import re

from core.files.detection import HEAD, declared_encoding
from core.formats.data.translations import is_translation
from core.formats.options import FormatOptions
from core.formats.registry import choose_format

_ESCAPED_LETTER = re.compile(r"\\u(?:00[c-f]|01[0-7])[\da-f]", re.IGNORECASE)
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_BEYOND_LATIN_1 = re.compile(r"[^\x00-\xff]")
_WHOLE_PAGE = re.compile(
    r"\s*+(?:<!--.*?-->\s*+)*+<(?:!doctype\s++html|html|head|body)\b", re.I | re.S
)


def for_its_reader(
    text: str, original: str, encoding: str, options: FormatOptions
) -> tuple[str, str]:
    r"""What to write, and in which encoding, for a file that held `original` in `encoding`.

    >>> for_its_reader("a=Jó nap", "a=Jo nap", "utf-8", FormatOptions(name="app.properties"))
    ('a=J\\u00f3 nap', 'utf-8')
    >>> for_its_reader("a;b\n1;jó", "a;b\n1;jo", "utf-8", FormatOptions(name="a.csv"))
    ('a;b\n1;jó', 'utf-8-sig')
    """
    if text.isascii() or text == original:
        return text, encoding
    was_ascii = encoding == "utf-8" and original.isascii()
    match choose_format(options, text).name:
        case "properties" if _takes_escapes(original, was_ascii, options):
            return _escaped(text, but=set(original)), encoding
        case "csv" if was_ascii and _is_for_excel(text, options):
            return text, "utf-8-sig"
        case "html" if was_ascii and _is_page_without_charset(text):
            return text, "utf-8-sig"
    return text, encoding


def _takes_escapes(original: str, was_ascii: bool, options: FormatOptions) -> bool:
    """Java reads settings as ISO 8859-1, which lacks ő. Translations it reads as UTF-8."""
    if _ESCAPED_LETTER.search(original):
        return not _BEYOND_LATIN_1.search(original)
    return was_ascii and not is_translation(options.name, original)


def _escaped(text: str, but: set[str]) -> str:
    def escape(found: re.Match[str]) -> str:
        if found[0] in but:
            return found[0]
        return "\\u" + found[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u")

    return _BEYOND_ASCII.sub(escape, text)


def _is_for_excel(text: str, options: FormatOptions) -> bool:
    """Programs write commas, and may take a mark for a part of the first heading."""
    from core.formats.data.table import is_excels  # Like a format, it loads when needed.

    return is_excels(text[:HEAD].replace("\r\n", "\n").replace("\r", "\n"), options)


def _is_page_without_charset(text: str) -> bool:
    """A mark would be in the way in a part of a page, and before PHP's headers."""
    if not _WHOLE_PAGE.match(text, 0, HEAD) or "<?php" in text:
        return False
    return declared_encoding(text[:HEAD].encode()) is None
