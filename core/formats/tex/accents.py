"""Words that are written with TeX's accents."""

import re
import unicodedata

from core.text.alphabet import LETTER

_ACCENT = r"""\\ (?: (?P<sign> ['"`^~=.] ) [ ]? | (?P<named> [Hcvukr] ) (?: [ ] | (?=[{\\]) ) )
              (?P<brace> \{ )? (?P<letter> [A-Za-z] | \\[ij]\b[ ]? ) (?(brace) \} )"""
_ACCENTS = dict(
    zip(
        "'\"`^~=.Hcvukr",
        "\u0301\u0308\u0300\u0302\u0303\u0304\u0307\u030b\u0327\u030c\u0306\u0328\u030a",
        strict=True,
    )
)
_ANY_ACCENT = re.sub(r"\(\?P<\w+>", "(?:", _ACCENT).replace(r"(?(brace) \} )", r"\}?")
ACCENTED_WORD = rf"(?<!{LETTER}) {LETTER}*+ (?: \{{? {_ANY_ACCENT} {LETTER}*+ )++"


def as_printed(word: str) -> str:
    r"""
    >>> as_printed(r"k\'erd\H{o}")
    'kérdő'
    """

    def letter(accent: re.Match[str]) -> str:
        return accent["letter"].strip("\\ ") + _ACCENTS[accent["sign"] or accent["named"]]

    spelt = re.sub(_ACCENT, letter, word, flags=re.VERBOSE)
    return unicodedata.normalize("NFC", re.sub(r"[{}]", "", spelt))
