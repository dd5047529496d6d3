"""What stands inside a Markdown paragraph: emphasis, links, code, maths and tags."""

import re
from collections import deque
from collections.abc import Container

from markdown_it.common.utils import normalizeReference

from core.formats.builder import ProseBuilder
from core.formats.markup.masks import HIDDEN, STATEMENT, VALUE, take_hidden
from core.formats.markup.references import References
from core.formats.markup.tags import Tag, TaggedText, take_entity, take_flowing
from core.text.protected import parts
from core.text.protected.lists import SPECIAL_NAMES
from core.text.spans import Span

_LABEL = r"(?: [^\[\]\\] | \\. ){0,999}+"
_TARGET = rf"""
    \( \s*+ (?: <[^<>\n]*+> | {parts.LINK_TARGET} )
       (?: \s++ (?: "(?:[^"\\]|\\.)*+" | '[^']*+' ) )? \s*+ \)
"""
_SYNTAX = re.compile(
    rf"""(?=[\\`$<&\[\]!{{*_~|:{VALUE}{STATEMENT}]) (?:
        (?P<maths> \\\( [^\n]{{1,300}}? \\\) | \$\$ [^$]++ \$\$
                 | (?<![\w$]) \$ (?![\s$]) [^$]++ (?<!\s) \$ (?!\d) )
      | (?P<line_break> \\\n | \| )
      | \\ (?P<escaped> [!-/:-@\[-`{{-~] )
      | (?P<backticks> `++ )
      | (?P<address> :// (?: [^\s<>()\[\]|`*] | \([^\s()]*+\) )*+ )
      | (?P<opaque> <[A-Za-z][\w+.-]*+[:@][^\s<>]*+> | {parts.TEMPLATE_VALUE}
                  | \[@[^\[\]]*+\] (?![(\[]) | !? {parts.WIKI_PAGE} \]\] )
      | (?P<hidden> {HIDDEN} )
      | (?P<tag> {parts.TAG} )
      | (?P<entity> {parts.ENTITY} )
      | (?P<silent> <!-- [^<]*? --> | {parts.TEMPLATE_TAG} | \{{:?[ ]?[\#.][^{{}}]*+\}}
                  | {parts.ALERT} | {parts.FOOTNOTE_LABEL} :? | \[[ xX]\](?=[ ])
                  | !? {parts.WIKI_PAGE} \| | \]\](?!\() )
      | (?P<target> \] {_TARGET} )
      | (?P<reference> \]\[ (?P<mention> {_LABEL} ) \] )
      | (?P<bracket> !?\[ (?= (?P<label> {_LABEL} ) \] (?P<after> \( | \[(?!\]) )? )? )
      | (?P<emphasis> \*++ | ~~ | (?<![^\W_]) _++ | _++ (?![^\W_]) )
    )""",
    re.VERBOSE,
)
_BACKTICKS = re.compile("`++")
_DUNDER = re.compile(f"__(?:{'|'.join(SPECIAL_NAMES.split())})__")


class InlineText:
    def __init__(self, prose: ProseBuilder, references: References, labels: Container[str]) -> None:
        self._prose = prose
        self._source = prose.source
        self._references = references
        self._labels = labels
        self._tags = TaggedText(prose)
        self._shown: list[Span] = []
        self._code_closers: dict[int, deque[int]] = {}

    def read(self, at: int, end: int) -> list[Span]:
        """Take a paragraph, and give the stretches of it that a reader sees."""
        self._shown = []
        self._code_closers = {}
        for run in _BACKTICKS.finditer(self._source, at, end):
            self._code_closers.setdefault(len(run[0]), deque()).append(run.start())
        while found := _SYNTAX.search(self._source, at, end):
            self._take(at, found.start())
            at = self._take_syntax(found, end)
        self._take(at, end)
        self._prose.part()
        self._tags.take_attributes()
        return self._shown

    def _take_syntax(self, found: re.Match[str], paragraph_end: int) -> int:
        prose, (start, end) = self._prose, found.span()
        match found.lastgroup:
            case "maths":
                mark = 2 if found[0].startswith(("$$", "\\")) else 1
                self._keep(start + mark, end - mark)
            case "line_break":
                prose.part()
            case "escaped":
                self._take(start + 1, end)
            case "backticks":
                return self._take_code(start, end)
            case "address":
                self._take(start, end)
            case "opaque":
                prose.keep(start, end, "X")
            case "hidden":
                take_hidden(prose, start, end)
            case "tag":
                after = self._tags.take_tag(Tag.of(found), paragraph_end, in_paragraph=True)
                self._shown.append((end, max(self._source.rfind("<", end, after), end)))
                return after
            case "entity":
                take_entity(prose, start, end)
            case "silent":
                prose.space()
            case "reference":
                self._references.add_mention(*found.span("mention"))
            case "bracket":
                return self._take_bracket(found)
            case "emphasis":
                return self._take_emphasis(start, end)
        return end

    def _take_code(self, start: int, end: int) -> int:
        closers = self._code_closers.get(end - start, deque())
        while closers and closers[0] < end:
            closers.popleft()
        if not closers:
            self._prose.space()
            return end
        self._keep(end, closers[0])
        return closers[0] + end - start

    def _take_bracket(self, found: re.Match[str]) -> int:
        start, end = found.span()
        if found["label"] is None or found["after"]:
            if self._prose.last_character.isalnum():
                self._prose.space()
            return end
        if normalizeReference(found["label"]) not in self._labels:
            self._take(start, end)
        elif not self._references.add_label(*found.span("label")):
            self._keep(*found.span("label"))
            return found.end("label")
        return end

    def _take_emphasis(self, start: int, end: int) -> int:
        if name := _DUNDER.match(self._source, start):
            self._keep(*name.span())
            return name.end()
        before, after = self._prose.last_character, self._source[end : end + 1]
        if before.isalpha() and after.isdigit():
            self._take(start, end)  # A product, or a password.
        elif before.islower() and after.isupper():
            self._prose.space()
        return end

    def _take(self, start: int, end: int) -> None:
        if start < end:
            self._shown.append((start, end))
            take_flowing(self._prose, start, end)

    def _keep(self, start: int, end: int) -> None:
        self._shown.append((start, end))
        self._prose.keep(start, end)
