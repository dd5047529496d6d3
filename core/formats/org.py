"""Emacs' Org files, read line by line."""

import re

from core.formats.builder import ProseBuilder
from core.formats.excerpts import with_plain_line_ends
from core.formats.lines import SourceLine, lines_of
from core.formats.markup.secrets import SecretCells
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.targets import Targets
from core.text.protected.blocks import UNCLOSED_FENCE

_OWN_STATES = re.compile(r"^[ \t]*+#\+(?:SEQ_|TYP_)?TODO:(.*)", re.IGNORECASE | re.MULTILINE)
_STARS = re.compile(r"\*++ ++(?P<first_word>\S*+) *+")
_PRIORITY = re.compile(r" *+(?:\[#\w++\] *+)?")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]++$")
_PROSE_KEYWORD = re.compile(r"#\+(?:title|subtitle|description|caption|author): *+", re.IGNORECASE)
# The other blocks, such as quotations, hold prose.
_OPENS_CODE = re.compile(
    r"""\#\+begin_ (?P<block> src | example | export | comment | html | latex | ascii ) \b
      | \#\+begin (?P<generated> : ) | \\begin \{ (?P<environment> [\w*]++ ) \}
      | : (?P<drawer> properties | logbook | results ) : $""",
    re.VERBOSE | re.IGNORECASE,
)
_RESULTS = re.compile(r"#\+results\b", re.IGNORECASE)
# Keywords, comments, fixed-width lines, drawers' ends, dates, diary entries, and tables' names.
_NO_PROSE = re.compile(
    r"#(?:\+|\s|$)|:(?:\s|$)|:[\w-]++:$|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):|%%\(|\| *+[!^_$] *+\|"
)
_ITEM = re.compile(r"(?:[-+*]|\d++[.)]) ++(?:\[@\w++\] *+)?(?:\[[ xX-]\] *+)?|\[fn:[\w-]++\] *+")
_CELL = re.compile(r"\|([^|]*+)")
_INLINE = re.compile(
    r"""\[\[ \*? (?P<target> [^\[\]]++ ) \] (?: \[ (?P<description> [^\[\]]++ ) \] )? \]
      | <<<? (?P<anchor> [^<>\n]++ ) >>>?
      | (?<![^\s\-('"{*/_]) (?P<mark>[=~]) (?=\S) .{1,500}? (?<=\S) (?P=mark) (?!\w)
      | \b (?:src|call)_[\w-]++ (?: \[ [^\[\]]*+ \] )? (?: \{ [^{}]*+ \} | \( [^()]*+ \) )
      | \{\{\{ [^{}]*+ \}\}\} | @@\w++: [^@]*+ @@ | \[ (?:cite[:/]|\d{4}-) [^\[\]]*+ \]
      | < \d{4}- [^<>]*+ > | \\[(\[] .{1,500}? \\[)\]] | \$\$ [^$]++ \$\$
      | (?<![\w$]) \$ (?![\s$]) [^$]++ (?<!\s) \$ (?!\d) | \\ [A-Za-z]++ (?: \{ [^{}]*+ \} )*+
      | (?P<address> \b (?: \w{2,10}:// | file: | id: ) \S++ )
      | (?P<footnote> \[fn: [\w-]*+ [:\]] )
      | (?P<emphasis> (?<![^\s('"]) [*_+](?=\w) | (?<=\S) [*_+](?![^\s.,;:!?)'"]) )
      | (?P<slanted> (?<![^\s('"]) / [^\s/] [^/]{0,500}+ (?<!\s) / (?![^\s.,;:!?)'"]) )
      | (?P<wrap> \n [ \t]*+ )""",
    re.VERBOSE | re.DOTALL,
)


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    return _OrgReader(source).read()


class _OrgReader:
    def __init__(self, source: str) -> None:
        self._source = source
        self._prose = ProseBuilder(source)
        self._targets = Targets(self._prose)
        self._paragraph: list[SourceLine] = []
        self._cells = SecretCells()
        own_states = re.findall(r"(?<!\S)[^\s(|]++", " ".join(_OWN_STATES.findall(source)))
        self._states = {"TODO", "DONE", "COMMENT", *own_states}

    def read(self) -> Prose:
        closer, opened, in_results = "", 0, False
        for whole in lines_of(self._source):
            line = whole.stripped()
            if closer:
                closer = "" if line.text.lower().startswith(closer) else closer
            elif code := _OPENS_CODE.match(line.text):
                self._end_paragraph()
                closer, opened = _closer_of(code), line.start
                closer = "" if closer in line.text.lower() else closer
            elif stars := _STARS.match(whole.text):
                in_results = False
                self._take_heading(SourceLine(whole.start, whole.text.rstrip()), stars)
            elif line.text and (in_results or _RESULTS.match(line.text)):
                self._end_paragraph()
                in_results = True
            else:
                in_results = False
                self._read_line(line)
        self._end_paragraph()
        if closer:
            self._prose.skipped(opened, UNCLOSED_FENCE)
        self._targets.mirror()
        return self._prose.build()

    def _take_heading(self, line: SourceLine, stars: re.Match[str]) -> None:
        self._end_paragraph()
        has_state = stars["first_word"] in self._states
        title = line.after(stars.end() if has_state else stars.start("first_word"))
        priority, tags = _PRIORITY.match(title.text), _TAGS.search(line.text)
        assert priority
        start = title.start + priority.end()
        end = max(line.start + tags.start() if tags else line.end, start)
        self._targets.add(start, end)
        self._take_inline(start, end)
        self._prose.part()

    def _read_line(self, line: SourceLine) -> None:
        text = line.text
        if not text.startswith("|"):
            self._cells = SecretCells()
        if opening := _PROSE_KEYWORD.match(text):
            self._end_paragraph()
            self._paragraph.append(line.after(opening.end()))
            self._end_paragraph()
        elif not text or _NO_PROSE.match(text) or text.startswith("|-"):
            self._end_paragraph()
            if text.lower().startswith("#+name:"):
                self._targets.add_fixed(text.partition(":")[2])
        elif text.startswith("|"):
            self._end_paragraph()
            for column, cell in enumerate(_CELL.finditer(self._source, line.start, line.end)):
                if not self._cells.holds_secret(cell[1], column):
                    self._take_inline(*cell.span(1))
                    self._prose.part()
        elif item := _ITEM.match(text):
            self._end_paragraph()
            self._paragraph.append(line.after(item.end()))
        else:
            self._paragraph.append(line)

    def _end_paragraph(self) -> None:
        if self._paragraph:
            self._take_inline(self._paragraph[0].start, self._paragraph[-1].end)
            self._prose.part()
        self._paragraph = []

    def _take_inline(self, start: int, end: int) -> None:
        prose = self._prose
        for markup in _INLINE.finditer(self._source, start, end):
            prose.take(start, markup.start())
            start = markup.end()
            if markup["target"]:
                self._targets.add_reference(*markup.span("target"))
            elif markup["anchor"]:
                self._targets.add_fixed(markup["anchor"])
            if markup["description"]:
                self._take_inline(*markup.span("description"))
            elif markup["slanted"]:
                self._take_inline(markup.start() + 1, start - 1)
            elif markup["wrap"]:
                prose.wrap()
            elif markup["footnote"]:
                prose.space()
            elif not markup["emphasis"]:
                prose.keep(*markup.span(), read_as="X")
        prose.take(start, end)


def _closer_of(code: re.Match[str]) -> str:
    if code["environment"]:
        return f"\\end{{{code['environment'].lower()}}}"
    if code["block"]:
        return f"#+end_{code['block'].lower()}"
    return "#+end" if code["generated"] else ":end:"
