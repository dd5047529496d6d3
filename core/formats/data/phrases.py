"""What shows that a value is text for people: it is made of words."""

import re
from unicodedata import normalize

from core.formats.builder import ProseBuilder
from core.formats.strings import PLAIN, Quoting, as_shown, is_code, is_constant
from core.text.alphabet import LETTER
from core.text.protected.parts import TAG

_TAG_OR_COLOUR = re.compile(rf"{TAG} | </?\d++> | &nbsp; | \x1b\[[\d;]*+m", re.VERBOSE)
_LIST_SEPARATOR = re.compile(r"[,;|\n]")
# Punctuation and emoji, but not the signs of a reference, a path or an expression.
_OPENING_MARKS = r"(?:_|[^\w@#$%?./\\=:{<])*+"
_CLOSING_MARKS = r"(?:_|[^\w@/\\=(\[{<])*+"
_ENDING_IN_BRACKETS = r"(?:\(\w{1,4}\))?"  # a(z), fajl(ok)
_LONGEST_WORD = 40
# Base64 has capitals and digits at random. A word has a capital only where it or a part begins.
_WORD_PART = rf"(?:[A-ZÁÉÍÓÖŐÚÜŰ]{{2,}}+|{LETTER}[^\W\d_A-Z]*+)"
_WORD = re.compile(
    rf"""{_OPENING_MARKS} (?!\S{{{_LONGEST_WORD}}}) (?:\d++[.-])?
         (?P<word> {_WORD_PART} (?: [-–'] {_WORD_PART} )*+ )
         {_ENDING_IN_BRACKETS} {_CLOSING_MARKS}""",
    re.VERBOSE,
)
_SLASHED_WORDS = re.compile(rf"{_WORD_PART}-?/{_WORD_PART}{_CLOSING_MARKS}")
# Numbers, signs and addresses stand in any text, so they show nothing either way.
_NEUTRAL = re.compile(rf"(?:(?!{LETTER})\S)++(?:-{LETTER}++\W*+)?|\W?https?://\S++|[^@]++@\S++")
_BYTE_OR_LETTER = re.compile(r"[a-fA-F]{2}|.")
# A file's name may have spaces in it. A sentence that ends in a domain has none of these endings.
_PATH = re.compile(
    r"""(?: [A-Za-z]:[\\/] | \\\\ | (?:\.{1,2}|~)?/\w ) [^\n]*
      | [^\n:,@]* \w \. (?!(?:hu|com|org|net|eu|io)$) [a-z][a-z\d]{1,5}""",
    re.VERBOSE,
)
# Every interface abbreviates days and months. Alone, these would pass for "szó" and the like.
_CALENDAR = frozenset(("sze", "szo", "jan"))
_LABEL_WORD = rf"(?:{LETTER}++|&amp;|[&_~])++"
_SHORT_LABEL = re.compile(rf"{_LABEL_WORD}(?: {_LABEL_WORD})?(?::|\.{{3}}|…)?")
_LEAST_SHARE_OF_WORDS = 1 / 3


def is_phrase(value: str, quoting: Quoting = PLAIN) -> bool:
    """Whether a value is two words or more, and no list of names, path or code.

    >>> [is_phrase(value) for value in ("jo napot", "Igen, torlom", "Pecs", "eles, teszt")]
    [True, True, False, False]
    """
    return _is_worded(value, quoting, least=2)


def is_text(value: str, quoting: Quoting = PLAIN) -> bool:
    """As `is_phrase`, where text is to be expected, so that one word is enough.

    >>> [is_text(value) for value in ("hetfo", "Nev:", "@string/nev", "ZHaUdZyC10gW/vE4 QUJD")]
    [True, True, False, False]
    """
    return value.rstrip(".").lower() not in _CALENDAR and _is_worded(value, quoting, least=1)


def has_words(text: str, least: int) -> bool:
    """Whether there are so many words, and they are not lost among names or encoded data."""
    words, other_letters = [], 0
    text = _TAG_OR_COLOUR.sub(" ", normalize("NFC", text))
    for token in _LIST_SEPARATOR.sub(" ", text).split():
        if word := _WORD.fullmatch(token):
            words.append(word["word"])
        elif least == 1 and _SLASHED_WORDS.fullmatch(token):
            words.append(token)
        elif not _NEUTRAL.fullmatch(token):
            other_letters += len(token)
    letters = sum(map(len, words))
    if all(map(_BYTE_OR_LETTER.fullmatch, words)):
        return False
    return len(words) >= least and letters >= (letters + other_letters) * _LEAST_SHARE_OF_WORDS


def introduce_label(prose: ProseBuilder, label: str) -> None:
    """A label of a word or two mostly names a thing, so it is read as in "A Mentés"."""
    if _SHORT_LABEL.fullmatch(label) and not label.lower().startswith(("a ", "az ")):
        prose.keep(0, 0, read_as="A ")


def _is_worded(value: str, quoting: Quoting, least: int) -> bool:
    # An ampersand within a word marks a menu item's underlined letter.
    text = _TAG_OR_COLOUR.sub(" ", as_shown(value, quoting)).replace("&", "").strip()
    if not has_words(text, least) or (least > 1 and _is_list(text, is_wrapped="\n" in value)):
        return False
    return not (is_constant(text) or _PATH.fullmatch(text) or is_code(value))


def _is_list(text: str, is_wrapped: bool) -> bool:
    """Single words that are written alike or one below the other, and end no sentence."""
    items = [item.split() for item in _LIST_SEPARATOR.split(text) if item.strip()]
    if any(len(item) > 1 for item in items) or text.endswith(tuple(".!?…")):
        return False
    return is_wrapped or len({item[0][0].isupper() for item in items}) == 1
