"""Source code: its comments and docstrings, and on request its strings."""

import re
from dataclasses import replace

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.formats.builder import ProseBuilder
from core.formats.code import jsx, lexing, python
from core.formats.code.comments import take_comments
from core.formats.code.documentation import take_documentation
from core.formats.code.languages import choose_lexer
from core.formats.excerpts import with_plain_line_ends
from core.formats.lines import SourceLine, lines_of
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, take_value
from core.text.spans import merged

_PYTHONS = ("python", "python2", "cython")
_OPENING_QUOTE = re.compile(r"""(\w{0,3}|~\w|[@$]{1,2})("{3}|'{3}|["'`])""")
_RAW_OR_BYTES = re.compile(r"[rRbBc]|[rR][bBfF]|[bBfF][rR]|~[rRw]")
_BEFORE_KEY = re.compile(r"(?:[{,(\[]|\n)\s*\Z")
_AFTER_KEY = re.compile(r"[ \t]*(?::(?!:)|=>)")
_BEFORE_SUBSCRIPT = re.compile(r"[\w\])]\[\Z")
_MARGIN = re.compile(r"^\(?[ \t]*+", re.MULTILINE)  # In Lisp, a definition opens with a bracket.
_LOOK_BACK = 80


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    lexer = choose_lexer(source, options)
    if lexer is None:
        raise HunaccentError("cannot tell the code's language: name it, as in --format python")
    is_python = lexer.aliases[0] in _PYTHONS
    findings = python.findings_in(source) if is_python else lexing.findings_in(source, lexer)

    prose = ProseBuilder(source)
    take_comments(prose, findings.comments, findings.names, name_first=lexer.aliases[0] == "go")
    for start, end in findings.docstrings:
        take_documentation(prose, _docstring_lines(source, start, end), findings.names)
    if options.strings:
        for start, end in findings.strings:
            _take_literal(prose, start, end)
        if lexer.aliases[0] in jsx.LANGUAGES:
            jsx.take_jsx_text(prose, merged([*findings.comments, *findings.strings]))
    if findings.stopped_at is not None:
        prose.skipped(
            findings.stopped_at,
            later("cannot read this as {name}: the rest is left alone", name=lexer.name),
        )
    margins = enumerate(_MARGIN.finditer(source))
    fresh_rows = [row for row, margin in margins if margin.end() in findings.fresh_starts]
    return replace(prose.build(), fresh_rows=fresh_rows)


def _docstring_lines(source: str, start: int, end: int) -> list[SourceLine]:
    quote = _OPENING_QUOTE.match(source, start, end)
    end = start + len(source[start:end].rstrip())
    if quote is None or not source.endswith(quote[2], quote.end(), end):
        return []
    first, *others = lines_of(source, quote.end(), end - len(quote[2]))
    # The first line stands at the margin, wherever its quotes are.
    margins = (len(line.text) - len(line.text.lstrip()) for line in others if line.text.strip())
    margin = min(margins, default=0)
    return [first, *(line.after(min(margin, len(line.text))) for line in others)]


def _take_literal(prose: ProseBuilder, start: int, end: int) -> None:
    """Take a string, or a part of one between interpolations, unless it is a key or no text."""
    source = prose.source
    back = max(start - _LOOK_BACK, 0)
    if _AFTER_KEY.match(source, end) and _BEFORE_KEY.search(source, back, start):
        return
    if source.startswith("]", end) and _BEFORE_SUBSCRIPT.search(source, back, start):
        return
    if quote := _OPENING_QUOTE.match(source, start, end):
        if _RAW_OR_BYTES.fullmatch(quote[1]):
            return
        start = quote.end()
    elif source.startswith("<<", start) or "\n" in source[start:end]:
        # A here-document must end with the word that opened it.
        if source.startswith("<<", start):
            start = max(source.find("\n", start, end), start) if "\n" in source[start:end] else end
        end = source.rfind("\n", start, start + len(source[start:end].rstrip())) + 1
    take_value(prose, start, start + len(source[start:end].rstrip("\"'`")), ESCAPED)
