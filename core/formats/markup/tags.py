"""HTML and XML: the text between the tags. Attributes, comments, scripts and code stay.

The standard library's parsers do not serve here: the HTML one takes quadratic time on broken
markup, the XML one refuses fragments and templates, and neither gives offsets in characters.
"""

import html
import re
from functools import cache
from typing import NamedTuple

from core.formats.builder import ProseBuilder
from core.formats.data.keys import needs_exact_value
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import reads_as_prose
from core.text.protected.blocks import CODE_ELEMENTS, UNCLOSED_CODE, UNCLOSED_COMMENT

ENTITY = r"&(?:[A-Za-z][A-Za-z\d]{1,31}|\#\d{1,7}|\#[xX][\dA-Fa-f]{1,6});"
# A tag has no bare "<" in it, other than a template's, so a broken one costs one short look.
TAG = r"""
    <(?P<closes>/?) (?P<element>[A-Za-z_][\w:.-]*+) (?=[\s/>])
    (?: =\s*+"[^"]*+" | =\s*+'[^']*+' | <[?%][^<]*?[?%]> | \{[^<{}]*+\} | [^<>] )*+ >
"""
_MARKUP = re.compile(
    rf"""(?=[<&{{]) (?:
        (?P<tag> {TAG} ) | (?P<entity> {ENTITY} ) | (?P<doctype> <![A-Za-z][^<>]*+>? )
      | (?P<opener> <!-- | <!\[CDATA\[ | <\? | <% | \{{[{{%\#] ) )""",
    re.VERBOSE,
)
_CLOSERS = {"<!--": "-->", "<?": "?>", "<%": "%>", "{{": "}}", "{%": "%}", "{#": "#}"}
_NOT_TO_TRANSLATE = re.compile(
    r"""\stranslat(?:e|able)=["']?(?:no|false)\b|\sxml:lang=["'](?!hu)\w"""
)

# Elements that may begin or end inside a word, and those that stand between words of a sentence.
_INSIDE_WORDS = frozenset(
    """a abbr b bdi bdo big cite del dfn em font i ins mark s small span strike strong u wbr
    emphasis hi tspan bold italic underline""".split()
)
_BETWEEN_WORDS = frozenset("sup sub q time data img input link ulink xref ref term quote".split())
_INLINE_CODE = (CODE_ELEMENTS - {"script", "style", "pre"}) | frozenset(
    "math literal filename command varname codeph xliff:g".split()
)
_CODE = CODE_ELEMENTS | _INLINE_CODE | {"programlisting", "screen", "codeblock"}


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    closes: bool
    is_empty: bool

    @classmethod
    def of(cls, found: re.Match[str]) -> "Tag":
        return cls(found["element"], *found.span(), bool(found["closes"]), found[0][-2] == "/")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    TaggedText(prose).read(0, len(source))
    return prose.build()


def take_entity(prose: ProseBuilder, start: int, end: int) -> None:
    entity = prose.source[start:end]
    meaning = html.unescape(entity)
    if meaning == entity or (meaning.endswith(";") and len(meaning) > 1):
        prose.keep(start, end, "X")
    elif meaning != "\xad":
        prose.stand_in(" " if meaning.isspace() else meaning)


class TaggedText:
    """Reads stretches of markup into a builder."""

    def __init__(self, prose: ProseBuilder, is_data: bool = False) -> None:
        self._prose = prose
        self._source = prose.source
        self._is_data = is_data
        self._last_tag = Tag("", 0, 0, closes=True, is_empty=False)
        self._inline_element = ""
        self._missing: dict[str, int] = {}  # Closers that do not occur again before an offset.

    def read(self, at: int, end: int) -> None:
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
        take_flowing(self._prose, at, end)

    def take_tag(self, tag: Tag, end: int, in_paragraph: bool = False) -> int:
        """Deal with a tag, and with its content if that is no prose. Say where to go on."""
        name, last = tag.name.lower(), self._last_tag
        self._last_tag = tag
        is_inline = self._is_inline(tag, in_paragraph)
        if not tag.closes and not tag.is_empty:
            if name in _CODE and (after := self._skip_code(tag, end, in_paragraph)):
                return after
            if value_end := self._end_of_exact_value(tag, end, is_inline):
                if not is_inline:
                    self._prose.part()
                self._prose.keep(tag.end, value_end)
                return value_end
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

    def _is_inline(self, tag: Tag, in_paragraph: bool) -> bool:
        name = tag.name.lower()
        if name in _INSIDE_WORDS or name in _BETWEEN_WORDS or name in _INLINE_CODE:
            return True
        if not self._is_data or name == "br":
            return in_paragraph and name != "br"
        # An element of unknown meaning stands in a sentence if text comes before it.
        if tag.closes:
            is_inline, self._inline_element = self._inline_element == name, ""
            return is_inline
        is_inline = self._prose.last_character != "\n"
        self._inline_element = name if is_inline else ""
        return is_inline

    def _skip_code(self, tag: Tag, end: int, in_paragraph: bool) -> int | None:
        """Where a code element ends. In a paragraph, one that is not closed is only mentioned."""
        name = tag.name.lower()
        closer = self._find(rf"(?i:</{name}\s*>)", tag.end, end)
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

    def _end_of_exact_value(self, tag: Tag, end: int, is_inline: bool) -> int | None:
        """Where an element's content ends, if it has no tags in it and is not meant for people."""
        value_end = self._source.find("<", tag.end, end)
        if value_end <= tag.end or not self._source.startswith("</", value_end):
            return None
        if _NOT_TO_TRANSLATE.search(self._source, tag.start, tag.end):
            return value_end
        if not self._is_data or tag.name.lower() in _INSIDE_WORDS:
            return None
        is_in_sentence = is_inline and self._prose.last_character != "\n"
        is_worded = is_in_sentence or _is_worded(self._source[tag.end : value_end].strip())
        return value_end if needs_exact_value(tag.name) or not is_worded else None

    def _take_enclosed(self, opener: str, start: int, end: int) -> int:
        """A comment, an instruction, a template's code or a CDATA section."""
        inside = start + len(opener)
        closer = self._find(re.escape(_CLOSERS.get(opener, "]]>")), inside, end)
        if closer is None:
            if opener not in ("<!--", "<?"):
                return inside
            self._prose.skipped(start, UNCLOSED_COMMENT if opener == "<!--" else UNCLOSED_CODE)
            return end
        if opener not in _CLOSERS:
            if _is_worded(self._source[inside : closer.start()].strip()):
                self.read(inside, closer.start())
        elif opener == "{{" or self._source.startswith("=", inside):
            self._prose.keep(start, closer.end(), "X")
        elif opener != "<!--":
            self._prose.space()
        return closer.end()

    def _find(self, closer: str, start: int, end: int) -> re.Match[str] | None:
        if self._missing.get(closer) == end:
            return None
        found = _compiled(closer).search(self._source, start, end)
        if found is None:
            self._missing[closer] = end
        return found


def take_flowing(prose: ProseBuilder, start: int, end: int) -> None:
    """Text in which a line end, with the indentation around it, is only a space."""
    for line_end in _compiled(r"\n\s*+").finditer(prose.source, start, end):
        prose.take(start, line_end.start())
        prose.part() if line_end[0].count("\n") > 1 else prose.wrap()
        start = line_end.end()
    prose.take(start, end)


def _is_worded(value: str) -> bool:
    return "<" in value or "&" in value or reads_as_prose(value)


_compiled = cache(re.compile)
