"""What a file's bytes say of their encoding, and whether they read as text in it."""

import codecs
import re
from contextlib import suppress
from itertools import islice

# It also stands for ISO 8859-2, which has the Hungarian letters in the same places.
CODE_PAGE = "cp1250"
HEAD = 1 << 16  # How far in a declaration may stand: translators' names come before a .po file's.

_HUNGARIAN_LETTERS = "áéíóöőúüűÁÉÍÓÖŐÚÜŰ"
_HUNGARIAN_MARK = f"[{_HUNGARIAN_LETTERS}„”–…]"

_NAME = rb"([-\w.:]++)"
_XML = rb"""\A <\?xml \s [^<>]*? encoding \s*+ = \s*+ ["']"""
_CSS = rb'\A @charset [ ] "'
_PYTHON = rb"\A (?: [ \t]*+ (?:\#.*)? \r?\n )? [ \t]*+ \# .*? coding [:=] [ \t]*+"
_GETTEXT = rb'^ "Content-Type: [ ]*+ text/plain; [ ]*+ charset='
_LATEX = rb"^ \\usepackage \[ (?= \w++ \] \{inputenc\} )"
_DECLARATION = re.compile(
    b"(?:" + b"|".join((_XML, _CSS, _PYTHON, _GETTEXT, _LATEX)) + b")" + _NAME, re.X | re.M
)
_META = re.compile(rb"""<meta \s [^<>]*? charset \s*+ = \s*+ ["']?""" + _NAME, re.X | re.I)
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.S)

_CONTROL_CODE = re.compile(rb"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_BYTES_PER_CONTROL_CODE = 100

_WORD_BEYOND_ASCII = r"(?<![A-Za-z]) [A-Za-z]*+ [^\0-\x7f] (?:[^\0-\x7f]|[A-Za-z])*+"
_LETTER = r"[^\W\d_ˇµ]"
_FOREIGN_LETTER = rf"[^\W\0-\x7f{_HUNGARIAN_LETTERS}]"
# From DOS, "szépen" is sz‚pen, "jó" is j˘, and "ház" has a no-break space between h and z.
_SIGN_IN_A_WORD = rf"{_LETTER} (?: [‚ˇ˘‹] | [”‡†¤¦¬¨¸˛˙µ]++ {_LETTER} ) | [ˇ˘] {_LETTER}"
_CONSONANTS = "[b-df-hj-np-tv-z]"
_SPACE_FOR_A_VOWEL = rf"\A {_CONSONANTS}++ \xa0 {_CONSONANTS}++ \Z"
_CAPITAL_IN_A_WORD = r"[a-z] [ŽŁÎ]"  # szŽpen: the same from a classic Mac
_NO_VOWEL = r"\A [^aeiouyäAEIOUY]*+ \Z"
_FOREIGN_THROUGHOUT = rf"(?={_NO_VOWEL}) (?: .*? {_FOREIGN_LETTER} ){{3}}"  # ďđčâĺň: "привет"
_GARBLED = "|".join((_SIGN_IN_A_WORD, _SPACE_FOR_A_VOWEL, _CAPITAL_IN_A_WORD, _FOREIGN_THROUGHOUT))
_SOUND = rf"„ | [a-zA-Z][{_HUNGARIAN_LETTERS}] | [{_HUNGARIAN_LETTERS}][a-zA-Z]"
_WORDS_WEIGHED = 1000
_LONGEST_WORD = 64


def declared_encoding(start: bytes) -> str | None:
    """The encoding that an XML, HTML, CSS, Python, .po or LaTeX file names at its start."""
    head = start[:HEAD]
    found = _DECLARATION.search(head)
    if not found and head.lstrip().startswith(b"<"):  # Notes on HTML only quote the tag.
        found = _META.search(_COMMENT.sub(b"", head))
    if found:
        with suppress(LookupError, ValueError):  # A template says "CHARSET".
            name = codecs.lookup(found[1].decode()).name
            # What could be read as ASCII is not the UTF-16 that it may claim to be.
            return name if "a".encode(name) == b"a" else None
    return None


def is_utf8(sample: bytes) -> bool:
    """Whether these bytes are meant as UTF-8, be they damaged or not."""
    text = sample.decode("utf-8", "ignore")
    if text.isascii():
        return False
    damaged = len(sample) - len(text.encode())
    sound = len(text) - len(text.encode("ascii", "ignore"))
    return sound > damaged or bool(re.search(_HUNGARIAN_MARK, text))


def is_binary(sample: bytes) -> bool:
    head = sample[:HEAD]
    return len(_CONTROL_CODE.findall(head)) * _BYTES_PER_CONTROL_CODE > len(head)


class NonsenseCheck:
    """Reads a text that was taken for Windows-1250, and notices if that has garbled it.

    >>> NonsenseCheck().garbled_word("kérem szépen".encode("cp852").decode(CODE_PAGE))
    'k‚rem'
    >>> NonsenseCheck().garbled_word("© Dvořák, „jo\\xa0zene”")
    """

    def __init__(self) -> None:
        self._weighed = self._sound = 0
        self._garbled: list[str] = []

    def garbled_word(self, more: str) -> str | None:
        """An example, if the text so far has more garbled words than Hungarian ones."""
        words = re.finditer(_WORD_BEYOND_ASCII, more, re.X)
        for found in islice(words, _WORDS_WEIGHED - self._weighed):
            self._weighed += 1
            if re.search(_GARBLED, word := found[0][:_LONGEST_WORD], re.X):
                self._garbled.append(word)
            elif re.search(_SOUND, word, re.X):
                self._sound += 1
        return self._garbled[0] if len(self._garbled) > self._sound else None
