"""HTML: the text that people see. Comments, scripts and code stay.

The standard library's parser does not serve here: it takes quadratic time on broken markup, and
gives no offsets in characters.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from core.formats.builder import ProseBuilder
from core.formats.markup.masks import HIDDEN, STATEMENT, VALUE, Closers, take_hidden
from core.formats.markup.secrets import SecretCells, SecretElements
from core.formats.strings import reads_as_prose
from core.text.protected.blocks import UNCLOSED_CODE, UNCLOSED_COMMENT
from core.text.protected.parts import CODE_ELEMENTS, ENTITY, TAG
from core.text.spans import Span

_MARKUP = re.compile(
    rf"""(?=[<&{{{VALUE}{STATEMENT}]) (?:
        (?P<tag> {TAG} ) | (?P<entity> {ENTITY} ) | (?P<doctype> <![A-Za-z][^<>]*+>? )
      | (?P<opener> <!-- | <!\[CDATA\[ | <\? | <% | \{{[{{%\#] ) | (?P<hidden> {HIDDEN} ) )""",
    re.VERBOSE,
)
_CLOSERS = {"<!--": "-->", "<?": "?>", "<%": "%>", "{{": "}}", "{%": "%}", "{#": "#}"}
_NOT_TO_TRANSLATE = re.compile(
    r"""\stranslat(?:e|able)=["']?(?:no|false)\b|\sxml:lang=["'](?!hu)\w|\stranslate[\s>]"""
)
# An icon font draws "menu" as a picture, and a script draws Mermaid's text.
_HOLDS_NO_TEXT = re.compile(
    r"""(?i) <(?:\w++-)?icon\b (?!-)
      | [^>]*? \sclass=["']? [^"'>]{0,300}?
        \b (?: material-(?:icons|symbols) | mermaid | notranslate )""",
    re.VERBOSE,
)
# Without a value, its text is what the form sends: as in data files, one word is not enough.
_OPTION_AS_VALUE = re.compile(r"(?i)<option\b(?![^>]*?value\s*+=)[^>]*+>\s*+[^\s<]++\s*+</")
_ATTRIBUTE = re.compile(
    r"""([^\s=<>/"']++) (?: \s*+=\s*+ (?: "([^"]*+)" | '([^']*+)' | ([^\s>]*+) ) )?""", re.VERBOSE
)
_NAME = re.compile(r"[a-z][\w-]*+")
_SHOWN_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label")
_MAY_SHOW_ATTRIBUTE = re.compile(rf"(?i)(?:{'|'.join(_SHOWN_ATTRIBUTES)}|content)\s*+=")
_SHOWN_META = re.compile(
    r"""(?i)\s(?:name|property)=["']?(?:og:|twitter:)?(?:description|title)\b"""
)
_END_OF_CELL = r"(?i)</?(?:t[dhr]|table|d[dtl])\b"
_LINE_END = re.compile(r"\n\s*+")
ANY_TAG = re.compile(TAG, re.VERBOSE)

VOID_ELEMENTS = frozenset("area base br col embed hr img input link meta source track wbr".split())
# Elements that may begin or end inside a word, and those that stand between words of a sentence.
_INSIDE_WORDS = frozenset(
    """a abbr b bdi bdo big cite del dfn em font i ins mark s small span strike strong u wbr
    tspan""".split()
)
_BETWEEN_WORDS = frozenset("sup sub q time data img input".split())
_CODE = CODE_ELEMENTS | {"math"}
_INLINE_CODE = _CODE - {"script", "style", "pre"}
_INLINE = _INSIDE_WORDS | _BETWEEN_WORDS | _INLINE_CODE


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    closes: bool
    is_empty: bool

    @classmethod
    def of(cls, found: re.Match[str]) -> "Tag":
        return cls(found["element"], *found.span(), bool(found["closes"]), found[0][-2] == "/")


def take_entity(prose: ProseBuilder, start: int, end: int) -> None:
    entity = prose.source[start:end]
    meaning = html.unescape(entity)
    if meaning == entity or (meaning.endswith(";") and len(meaning) > 1):
        prose.keep(start, end, "X")
    elif meaning != "\xad":
        prose.stand_in(" " if meaning.isspace() else meaning)


class TaggedText:
    """Reads stretches of markup into a builder."""

    def __init__(self, prose: ProseBuilder) -> None:
        self._prose = prose
        self._source = prose.source
        self._last_tag = Tag("", 0, 0, closes=True, is_empty=False)
        self._closers = Closers(self._source)
        self._secrets = SecretElements(self._source)
        self._cells, self._column = SecretCells(), 0
        self._attributes: list[Span] = []  # They wait, so as to part no sentence.

    def read(self, at: int, end: int) -> None:
        self._read_content(at, end)
        self.take_attributes()

    def take_attributes(self) -> None:
        """Take the values that are shown to people, of the tags that have been read."""
        values, self._attributes = self._attributes, []
        for start, end in values:
            self._prose.part()
            self._read_content(start, end)
            self._prose.part()

    def _read_content(self, at: int, end: int) -> None:
        while found := _MARKUP.search(self._source, at, end):
            start = found.start()
            take_flowing(self._prose, at, start)
            at = found.end()
            if found["tag"]:
                at = self.take_tag(Tag.of(found), end)
            elif found["entity"]:
                take_entity(self._prose, start, at)
            elif found["opener"]:
                at = self._take_enclosed(found[0], start, end)
            elif found["hidden"]:
                take_hidden(self._prose, start, at)
        take_flowing(self._prose, at, end)

    def take_tag(self, tag: Tag, end: int, in_paragraph: bool = False) -> int:
        """Deal with a tag, and with its content if that is no prose. Say where to go on."""
        name, last = tag.name.lower(), self._last_tag
        self._last_tag = tag
        is_inline = name in _INLINE or (in_paragraph and name != "br")
        if not tag.closes:
            if name in _CODE and not tag.is_empty:
                if after := self._skip_code(tag, end, in_paragraph):
                    return after
            elif kept_end := self._end_of_secret(tag, end) or self._end_of_untranslated(tag, end):
                self._prose.keep(tag.end, kept_end, "X") if is_inline else self._prose.part()
                return kept_end
            self._attributes += self._shown_attributes(tag)
        if name in _INSIDE_WORDS:
            # Links in a row, and "<b>Név</b>Kovács", are words of their own.
            is_next_link = name == "a" and last.closes and last.end == tag.start and not tag.closes
            before, following = self._prose.last_character, self._source[tag.end : tag.end + 1]
            if is_next_link or (before.islower() and following.isupper()):
                self._prose.space()
        elif is_inline:
            self._prose.space()
        else:
            self._prose.part()
        return tag.end

    def _shown_attributes(self, tag: Tag) -> Iterator[Span]:
        within = self._source, tag.start, tag.end
        name = tag.name.lower()
        # A style sheet's title names it.
        if not _MAY_SHOW_ATTRIBUTE.search(*within) or name in ("link", "style"):
            return
        if _NOT_TO_TRANSLATE.search(*within):
            return
        is_described = name == "meta" and _SHOWN_META.search(*within)
        for attribute in _ATTRIBUTE.finditer(*within):
            # A component's Title may be code.
            key = attribute[1].lower() if attribute[1].isupper() else attribute[1]
            is_shown = key in _SHOWN_ATTRIBUTES or (is_described and key == "content")
            value = attribute.lastindex or 1
            # One word in lower case is as often a name: alt="logo".
            if is_shown and value > 1 and not _NAME.fullmatch(attribute[value]):
                yield attribute.span(value)

    def _end_of_secret(self, tag: Tag, end: int) -> int | None:
        name = tag.name.lower()
        if name in ("table", "dt"):
            self._cells = SecretCells()
        if name in ("table", "tr", "dt"):
            self._column = 0
        if name in ("td", "th", "dt", "dd"):
            closer = self._closers.find(_END_OF_CELL, tag.end, end)
            cell_end = closer.start() if closer else end
            self._column += 1
            cell = ANY_TAG.sub("", self._source[tag.end : cell_end])
            if self._cells.holds_secret(cell, self._column - 1):
                return cell_end
        if tag.is_empty or name in VOID_ELEMENTS:
            return None
        return self._secrets.end_of_secret(tag.name, tag.start, tag.end, end)

    def _skip_code(self, tag: Tag, end: int, in_paragraph: bool) -> int | None:
        """Where a code element ends. In a paragraph, one that is not closed is only mentioned."""
        name = tag.name.lower()
        closer = self._closers.find(rf"(?i:</{name}\s*>)", tag.end, end)
        if closer is None:
            if in_paragraph:
                return None
            self._prose.skipped(tag.start, UNCLOSED_CODE)
            return end
        if name in _INLINE_CODE:
            is_plain = self._source.find("<", tag.end, closer.start()) < 0
            self._prose.keep(tag.end, closer.start(), None if is_plain else "X")
        else:
            self._prose.part()
        return closer.end()

    def _end_of_untranslated(self, tag: Tag, end: int) -> int | None:
        """Where an element's content ends, if it has no tags in it and is no text to restore."""
        within = self._source, tag.start, tag.end
        if tag.is_empty or not (
            _NOT_TO_TRANSLATE.search(*within)
            or _HOLDS_NO_TEXT.match(*within)
            or _OPTION_AS_VALUE.match(self._source, tag.start, end)
        ):
            return None
        value_end = self._source.find("<", tag.end, end)
        return value_end if value_end >= 0 and self._source.startswith("</", value_end) else None

    def _take_enclosed(self, opener: str, start: int, end: int) -> int:
        """A comment, an instruction, a template's code or a CDATA section."""
        inside = start + len(opener)
        closer = self._closers.find(re.escape(_CLOSERS.get(opener, "]]>")), inside, end)
        if closer is None:
            if opener not in ("<!--", "<?"):
                return inside
            self._prose.skipped(start, UNCLOSED_COMMENT if opener == "<!--" else UNCLOSED_CODE)
            return end
        if opener not in _CLOSERS:
            if _is_worded(self._source[inside : closer.start()].strip()):
                self._read_content(inside, closer.start())
        elif opener == "{{" or self._source.startswith("=", inside):
            self._prose.keep(start, closer.end(), "X")
        elif opener != "<!--":
            self._prose.space()
        return closer.end()


def take_flowing(prose: ProseBuilder, start: int, end: int) -> None:
    """Text in which a line end, with the indentation around it, is only a space."""
    for line_end in _LINE_END.finditer(prose.source, start, end):
        prose.take(start, line_end.start())
        prose.part() if line_end[0].count("\n") > 1 else prose.wrap()
        start = line_end.end()
    prose.take(start, end)


def _is_worded(value: str) -> bool:
    return "<" in value or "&" in value or reads_as_prose(value)
