"""reStructuredText, read line by line: docutils keeps no offsets."""

import re

from core.formats.builder import ProseBuilder
from core.formats.excerpts import with_plain_line_ends
from core.formats.lines import SourceLine, lines_of
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.targets import Targets

# Directives whose argument and body are prose, and those of which only the body is.
_ALL_PROSE = frozenset(
    """admonition attention caution danger error hint important note tip warning seealso todo
    topic sidebar rubric epigraph highlights pull-quote table list-table contents centered
    replace""".split()
)
_PROSE_BODY = re.compile(
    r"figure|container|only|compound|glossary|hlist|version\w+|deprecated|(?:\w+:)?(?:function|class"
    r"|method|attribute|data|exception|module|option|envvar|describe)"
)
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]++\| +)?([\w.+-]++(?::[\w.+-]++)*+) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\]\s]++\](?: +|$)")
_TARGET = re.compile(r"\.\. +_`?([^:`]++)`?:")
_FIELD = re.compile(r":([^:`\s][^:`]*+):(?: +|$)")
_PROSE_OPTIONS = ("alt", "caption")
_FIELDS_OF_CODE = ("type", "rtype", "vartype", "meta")
_ITEM = re.compile(r"(?:(?:[-*+•|]|\(?(?:\d{1,4}|#|[A-Za-z]|[ivx]{1,5})[.)]) +)++")
_OPTION = re.compile(r"(?:--?\w[\w-]*+(?:[ =][\w<>-]++)?(?:, )?)++(?:  +|$)")
_QUOTED = re.compile(r"[>$%!]")  # A literal block may be quoted, and not indented.
_ADORNMENT = re.compile(r"([^\w\s]|_)\1{2,}+|\+[-=+]++|=++(?: ++=++)++")
_SHORT_ADORNMENT = re.compile(r"([^\w\s]|_)\1?")
_CELL = re.compile(r"[^|\s](?:[^|\s]| (?![ |])|(?<=\S)\|(?=\S)|\|(?=\w))*+|\|\w[^|]*+\|")
_INLINE = re.compile(
    r"""(?P<literal> ``(?!``)(?=\S) .{1,1000}? (?<=\S)``(?![\w`]) )
      | (?P<role> :[\w.+:-]{1,40}: )? ` (?P<text> [^`<]*+ )
        (?: < (?P<target>[^`<>]*+) > | <[^`]*+ )? ` (?P<suffix> __? | :[\w.+-]++: )?
      | (?<![\w.+-]) (?P<name> [^\W_]++ (?: [-.+_][^\W_]++ )*+ ) __?(?!\w)
      | \| [^|\s] [^|]{0,200}+ \| _{0,2} | \[ [^\[\]\s]++ \]_
      | (?P<emphasis> (?<![^\s(\["'-]) \*\*?(?=\w) | (?<=\S) \*\*?(?!\w) | \\\s )
      | (?P<wrap> \n [ \t]*+ )""",
    re.VERBOSE | re.DOTALL,
)
_PROSE_ROLES = (":emphasis:", ":strong:", ":guilabel:", ":menuselection:", ":dfn:", ":abbr:")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    return _RestructuredReader(source).read()


class _RestructuredReader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._prose = ProseBuilder(source)
        self._paragraph: list[SourceLine] = []
        self._column = 0  # Where the paragraph's lines begin.
        self._literal_past: int | None = None  # Lines indented deeper than this are no prose.
        self._in_options = False
        self._in_table = False
        self._targets = Targets(self._prose)

    def read(self) -> Prose:
        in_doctest = False
        for whole in lines_of(self._source):
            line, indent = whole.stripped(), whole.indent
            if not line.text:
                self._end_paragraph()
                in_doctest = self._in_options = False
            elif self._in_options and (option := _FIELD.match(line.text)):
                if option[1] in _PROSE_OPTIONS:
                    self._end_paragraph()
                    self._take_inline(line.start + option.end(), line.end)
            elif self._is_literal(line.text, indent):
                pass
            elif in_doctest or (
                line.text.startswith(">>>") and not _ADORNMENT.fullmatch(line.text)
            ):
                in_doctest = True
            else:
                self._literal_past = None
                self._read_line(line, indent)
        self._end_paragraph()
        self._targets.mirror()
        return self._prose.build()

    def _is_literal(self, text: str, indent: int) -> bool:
        if self._literal_past is None:
            return False
        return indent > self._literal_past or bool(_QUOTED.match(text))

    def _read_line(self, line: SourceLine, indent: int) -> None:
        text = line.text
        if _ADORNMENT.fullmatch(text) or self._adorns_short_heading(text):
            is_border = text.startswith(("+-", "+=")) or " " in text
            if len(self._paragraph) == 1 and not is_border:
                self._targets.add(self._paragraph[0].start, self._paragraph[0].end)
            self._end_paragraph()
            self._in_table = is_border
        elif text == ".." or text.startswith((".. ", "__ ")):
            self._end_paragraph()
            self._explicit_markup(line, indent)
        elif self._in_table:
            for cell in _CELL.finditer(self._source, line.start, line.end):
                self._take_inline(*cell.span())
        else:
            goes_on = self._paragraph and indent == self._column
            marker = _FIELD.match(text) or _OPTION.match(text) or _ITEM.match(text)
            if goes_on and marker and not self._may_interrupt(marker):
                marker = None
            if marker or not (goes_on or self._column < 0 < len(self._paragraph)):
                self._end_paragraph()
            rest = line.after(marker.end() if marker else 0)
            if marker and marker.re is _ITEM and rest.text.startswith(".. "):
                self._explicit_markup(rest, indent + marker.end())
            elif not (marker and marker.re is _FIELD and marker[1].split()[0] in _FIELDS_OF_CODE):
                self._paragraph.append(rest)
                is_item = marker is None or marker.re is _ITEM
                # A field's next line may be indented by any amount.
                self._column = indent + rest.start - line.start if is_item else -1

    def _adorns_short_heading(self, text: str) -> bool:
        """One or two signs are enough under a heading that is no longer, and over it."""
        if not _SHORT_ADORNMENT.fullmatch(text) or self._in_table:
            return False
        if not self._paragraph:
            return text not in ("..", "::", "__")
        return len(self._paragraph) == 1 and len(self._paragraph[0].text) <= len(text)

    def _may_interrupt(self, marker: re.Match[str]) -> bool:
        """A wrapped sentence may go on with "2024. " or a dash."""
        return marker.re is not _ITEM or marker[0].startswith("|")

    def _explicit_markup(self, line: SourceLine, indent: int) -> None:
        directive = _DIRECTIVE.match(line.text)
        self._in_options = directive is not None
        opening = _FOOTNOTE.match(line.text)
        if directive and directive[1].lower() in _ALL_PROSE:
            opening = directive
        if opening:
            if opening.end() < len(line.text):
                self._paragraph, self._column = [line.after(opening.end())], -1
        elif not (directive and _PROSE_BODY.fullmatch(directive[1])):
            self._literal_past = indent
            if target := _TARGET.match(line.text):
                self._targets.add_fixed(target[1])
                alias = line.after(target.end()).stripped()
                if alias.text.endswith("_"):
                    start = alias.start + (alias.text[0] == "`")
                    self._targets.add_reference(start, alias.start + len(alias.text.rstrip("`_")))

    def _end_paragraph(self) -> None:
        if self._paragraph:
            self._take_inline(self._paragraph[0].start, self._paragraph[-1].end)
            if self._paragraph[-1].text.endswith("::"):
                last_line = self._source.rfind("\n", 0, self._paragraph[-1].start) + 1
                indent = SourceLine(0, self._source[last_line : self._paragraph[-1].end]).indent
                self._literal_past = max(self._column, indent)
        self._paragraph, self._in_table = [], False

    def _take_inline(self, start: int, end: int) -> None:
        prose = self._prose
        for markup in _INLINE.finditer(self._source, start, end):
            prose.take(start, markup.start())
            start = markup.end()
            if markup["wrap"]:
                prose.wrap()
            elif markup["text"] is not None:
                self._take_interpreted(markup)
            elif markup["name"]:
                self._targets.add_reference(*markup.span("name"))
                prose.keep(*markup.span("name"))
            elif not markup["emphasis"]:
                prose.keep(*markup.span(), read_as="X")
        prose.take(start, end)
        prose.part()

    def _take_interpreted(self, markup: re.Match[str]) -> None:
        """Text in backquotes: a link, a role, or by default code or a title."""
        is_link = markup["suffix"] in ("_", "__")
        refers = is_link or markup["role"] in (":ref:", ":doc:", ":term:", ":numref:", ":download:")
        target = markup["target"]
        if (refers and target) or markup["role"] in _PROSE_ROLES or markup["suffix"] == "__":
            self._prose.take_wrapped(*markup.span("text"))
            if markup["suffix"] == "_":
                self._targets.add(*markup.span("text"))
        else:
            self._prose.keep(*markup.span(), read_as="X")
        if is_link and target and target.endswith("_"):
            self._targets.add_reference(markup.start("target"), markup.end("target") - 1)
        elif markup["suffix"] == "_" or markup["role"] in (":ref:", ":term:"):
            self._targets.add_reference(*markup.span("target" if target else "text"))
        elif self._source[markup.start() - 1] == "_":
            self._targets.add_fixed(markup["text"])
