r"""Rich Text Format. An accented letter is written as `\u337\'6f`, which holds in any font."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from core.basics.errors import HunaccentError
from core.documents import rtf_tables as tables
from core.documents.document import DELETED, Change, Document, Fragment, Paragraph, Role, spliced
from core.documents.fields import OpenFields
from core.documents.kinds import RTF_START
from core.documents.styles import Styles, font_role
from core.documents.tables import TableCollector

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|\\'(?P<byte>[0-9a-fA-F]{2})"
    r"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n\0]+)",
    re.S,
)
_OPEN_CONTROL_WORD = re.compile(rb"\\[a-zA-Z]+-?\d*\Z")
_LONGEST_CONTROL_WORD = 48
_DEEPEST = 10_000
_MOST_FALLBACKS = 8
_LONGEST_NAME = 256

Key = TypeVar("Key")

_BODY, _FONTS, _STYLES, _INSTRUCTION, _NOTHING = range(5)
_DESTINATIONS = {"fonttbl": _FONTS, "stylesheet": _STYLES, "fldinst": _INSTRUCTION}


def read(data: bytes) -> Document:
    if not RTF_START.match(data):
        raise HunaccentError("not RTF, whatever its name: --format text reads text")
    reader = _RtfReader()
    reader.read(data.decode("latin-1"))
    places, counts = reader.fallback_places, reader.fallback_counts

    def spell(fragment: Fragment, new: str) -> bytes:
        fallbacks = counts[bisect_right(places, fragment.start) - 1]
        stored = data[fragment.start : fragment.end]
        if not stored.startswith(b"\\"):  # A byte a character.
            return b"".join(
                stored[index : index + 1] if letter == old else _spelt(letter, fallbacks)
                for index, (old, letter) in enumerate(zip(fragment.text, new, strict=True))
            )
        # The escape's backslash may have been what ended the control word before it.
        before = data[max(fragment.start - _LONGEST_CONTROL_WORD, 0) : fragment.start]
        ending = b"{}" if new.isascii() and _OPEN_CONTROL_WORD.search(before) else b""
        return ending + _spelt(new, fallbacks)

    def write(changes: dict[str, list[Change]]) -> bytes:
        return spliced(data, changes[""], spell)

    return Document(data, reader.paragraphs, write, reader.tables.tables)


@lru_cache(256)
def _spelt(letter: str, fallbacks: int) -> bytes:
    """A letter, followed by as many stand-ins for old readers as new ones expect to skip."""
    if letter.isascii():
        return letter.replace(DELETED, "").encode()
    bare = unicodedata.normalize("NFD", letter)[0].encode("ascii", "replace")
    return b"\\u%d%s" % (ord(letter), b"\\'%02x" % bare[0] * fallbacks or b" ")


@lru_cache(32)
def _characters(code_page: int) -> str:
    """What each of the 256 bytes stands for."""
    try:
        codec = tables.MAC_CODECS.get(code_page, f"cp{code_page}")
        return "".join(bytes([byte]).decode(codec, "replace") for byte in range(256))
    except LookupError:
        return _characters(1252)


@dataclass
class _Story:
    """The body, a note or a header: where its next text goes."""

    paragraph: Paragraph | None = None


@dataclass
class _Group:
    """The state inside a pair of braces, which starts as a copy of the state outside."""

    story: _Story = field(default_factory=_Story)
    destination: int = _BODY
    font: int | None = None
    paragraph_style: str = ""
    character_style: str = ""
    fallbacks: int = 1  # How many characters after a `\u` are for old readers only.
    deleted: bool = False
    is_field: bool = False
    is_in_cell: bool = False


class _RtfReader:
    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self.tables = TableCollector()
        self._is_in_table = False
        self._cell_start = 0  # The next cell's first paragraph.
        # From each of these offsets on, a `\u` takes so many fallback characters.
        self.fallback_places, self.fallback_counts = [0], [1]
        self._group = _Group()
        self._body = self._group.story
        self._outer: list[_Group] = []
        self._fields = OpenFields()
        self._styles = Styles()
        self._font_names: dict[int | None, str] = {}
        self._font_code_pages: dict[int | None, int] = {}
        self._code_page = 1252
        self._default_font: int | None = None
        self._optional = False  # Just after `\*`.
        self._to_skip = 0
        self._escape: Paragraph | None = None  # Ends in the `\u` whose fallback is being skipped.
        self._second_byte_next = False

    def read(self, source: str) -> None:
        position = source.index("{")
        while token := _TOKEN.search(source, position):
            start, position = token.span()
            kind = token.lastgroup
            if kind == "brace":
                self._brace(token[0])
                if not self._outer:
                    return
            elif token["word"] == "bin":
                position += max(int(token["number"] or 0), 0)
            elif self._group.destination == _NOTHING:
                continue
            elif self._to_skip:
                position = self._skip_fallback(start, position, kind == "text")
            elif kind == "text":
                self._bytes(token[0], start, position)
            elif kind == "byte":
                self._bytes(chr(int(token["byte"], 16)), start, position)
            else:
                number = int(token["number"]) if token["number"] else None
                self._control(token["word"] or token["symbol"], number, start, position)

    def _brace(self, brace: str) -> None:
        self._to_skip, self._optional = 0, False
        if brace == "{":
            if len(self._outer) > _DEEPEST:
                raise HunaccentError("damaged: its groups nest over {limit:,} deep", limit=_DEEPEST)
            self._outer.append(self._group)
            self._group = _Group(**vars(self._group))
            self._group.is_field = False
        else:
            if self._group.is_field:
                self._fields.close()
            self._group = self._outer.pop()

    def _skip_fallback(self, start: int, end: int, is_text: bool) -> int:
        skipped = min(self._to_skip, end - start) if is_text else 1
        self._to_skip -= skipped
        end = start + skipped if is_text else end
        if self._escape:
            self._escape[-1] = self._escape[-1]._replace(end=end)
        return end

    def _control(self, word: str, number: int | None, start: int, end: int) -> None:
        group = self._group
        optional, self._optional = self._optional, word == "*"
        if word in tables.NOT_TEXT or (optional and word not in tables.READ_THOUGH_OPTIONAL):
            group.destination = _NOTHING
        elif word == "u" and number is not None:
            self._unicode(number % 0x10000, start, end)
        elif word in tables.STANDS_FOR:
            self._add(tables.STANDS_FOR[word], 0, 0)
        elif word in tables.PARAGRAPH_ENDS:
            group.story.paragraph = None
            self._follow_table(word)
        elif word == "intbl":
            group.is_in_cell = True
        elif word in tables.STORIES:
            group.story = _Story()
        elif word in _DESTINATIONS:
            group.destination = _DESTINATIONS[word]
        elif word == "field" and not group.is_field:
            group.is_field = True
            self._fields.open()
        elif word == "plain":
            group.font, group.character_style, group.deleted = None, "", False
        elif word == "pard":
            group.paragraph_style, group.is_in_cell = "", False
        elif word == "deleted":
            group.deleted = number != 0
        elif number is not None:
            self._set(word, number)
        elif word in tables.DOCUMENT_CODE_PAGES:
            self._code_page = tables.DOCUMENT_CODE_PAGES[word]

    def _follow_table(self, paragraph_end: str) -> None:
        """RTF marks only the ends of cells and rows. Nested tables count as their cell's text."""
        if self._group.story is not self._body:
            return
        if paragraph_end == "cell":
            if not self._is_in_table:
                self._is_in_table = True
                self.tables.start_table()
            self.tables.start_cell(self._cell_start)
            self.tables.end_cell(len(self.paragraphs))
        elif paragraph_end == "row":
            self.tables.start_row()
        elif self._group.is_in_cell:
            return
        elif self._is_in_table:
            self._is_in_table = False
            self.tables.end_table()
        self._cell_start = len(self.paragraphs)

    def _set(self, word: str, number: int) -> None:
        group = self._group
        if word == "f":
            group.font = number
        elif word == "s":
            group.paragraph_style = str(number)
        elif word == "cs":
            group.character_style = str(number)
        elif word == "uc":
            group.fallbacks = min(max(number, 0), _MOST_FALLBACKS)
        elif word == "sbasedon":
            self._styles.parents[group.character_style or group.paragraph_style] = str(number)
        elif word == "fcharset" and number in tables.FONT_CODE_PAGES:
            self._font_code_pages[group.font] = tables.FONT_CODE_PAGES[number]
        elif word == "ansicpg":
            self._code_page = number
        elif word == "deff":
            self._default_font = number

    @property
    def _font(self) -> int | None:
        return self._default_font if self._group.font is None else self._group.font

    def _unicode(self, code: int, start: int, end: int) -> None:
        # Half of an emoji is no character, and a control code must not end a line.
        unreadable = 0xD800 <= code < 0xE000 or code < 0x20
        self._escape = self._add("\ufffd" if unreadable else chr(code), start, end)
        self._to_skip = self._group.fallbacks

    def _bytes(self, text: str, start: int, end: int) -> None:
        code_page = self._font_code_pages.get(self._font, self._code_page)
        role = Role.PROSE
        if code_page in tables.TWO_BYTE_CODE_PAGES:
            # The second byte of an Asian character may look like a vowel.
            if self._second_byte_next or not text.isascii():
                role = Role.CODE
            self._second_byte_next = not text.isascii()
        if not text.isascii():
            text = text.translate(_characters(code_page))
        self._add(text, start, end, role)

    def _add(self, text: str, start: int, end: int, role: Role = Role.PROSE) -> Paragraph | None:
        """Put text where the group's destination wants it. Gives its paragraph, if it is shown."""
        group = self._group
        if group.destination == _FONTS:
            _extend(self._font_names, group.font, text)
        elif group.destination == _STYLES:
            _extend(self._styles.names, group.character_style or group.paragraph_style, text)
        elif group.destination == _INSTRUCTION:
            self._fields.instruct(text)
        elif not group.deleted:
            if group.story.paragraph is None:
                group.story.paragraph = []
                self.paragraphs.append(group.story.paragraph)
            if end and group.fallbacks != self.fallback_counts[-1]:
                self.fallback_places.append(start)
                self.fallback_counts.append(group.fallbacks)
            fragment = (
                Fragment(text, max(role, self._role()), start, end) if end else Fragment(text)
            )
            group.story.paragraph.append(fragment)
            return group.story.paragraph
        return None

    def _role(self) -> Role:
        role = font_role(self._font_names.get(self._font, ""))
        role = self._styles.applied(self._group.paragraph_style, role)
        return max(self._styles.applied(self._group.character_style, role), self._fields.role)


def _extend(names: dict[Key, str], key: Key, more: str) -> None:
    """Add to a font's or a style's name, which escapes may cut into fragments."""
    names[key] = (names.get(key, "") + more.rstrip(";")).lstrip()[:_LONGEST_NAME]
