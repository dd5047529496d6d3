"""Takes the marks off comments, and joins those that stand one below the other."""

import re
from collections.abc import Container, Iterable, Iterator

from core.formats.builder import ProseBuilder
from core.formats.code.documentation import take_documentation
from core.formats.lines import SourceLine, lines_of
from core.text.spans import Span

_OPENING = re.compile(
    r"""\s*+ (?: /\*++[!<]? | //++[!<]? | /\+ | \#[|=\[*] | <\# | \#++['!:]? | --\[=*\[ | --++[|!^]?
               | %++[{!]? | <!--++ | <%-- | \(\*++ | \{[-\#*{]?!?-* | \*> | \.?\\" | !++[<>]?
               | (?i: @?rem | dnl | comment | NB\. | btw ) \b | [Cc](?=\s) | =[a-z]\w*+
               | (?P<mark>[^\w\s]) (?P=mark)*+ )""",
    re.VERBOSE,
)
_CLOSING = re.compile(r"(?:\*/|\+/|\*\)|-\}|-->|--%>|\]=?\]|[|=]#|#>|[#*%}]\})\s*$")
_STAR = re.compile(r"\s*+\*++(?!\S)")
# Comments that a program obeys: optimiser hints, MySQL's versioned code, compiler directives.
_DIRECTIVE = re.compile(r"\s*(?:/\*(?:\+|!\d)|\{-#|\{\$|\(\*\$|[!cC*#]\$|#!/|//[#@] |#[A-Z]{2,}\b)")
_NEXT_LINE = re.compile(r"[ \t]*+\n?[ \t]*+")
_FIRST_WORD = re.compile(r"\s++(?:Package )?(\w++)")
_LONGEST_LINE = 1000


def take_comments(
    prose: ProseBuilder, comments: Iterable[Span], names: Container[str], name_first: bool = False
) -> None:
    """Take the prose of comments, whose spans hold their marks. `names` are those of the code.

    With `name_first`, as in Go, a comment may open with the name that it is about.
    """
    for start, end in _blocks(prose.source, comments):
        lines = list(_unmarked(prose.source, start, end))
        first = _FIRST_WORD.match(lines[0].text) if name_first and lines else None
        if first and first[1] in names:
            lines[0] = lines[0].after(first.end())
        take_documentation(prose, lines, names)


def _blocks(source: str, comments: Iterable[Span]) -> Iterator[Span]:
    first = last = column = 0
    for start, end in comments:
        text = source[start:end]
        start, end = end - len(text.lstrip()), start + len(text.rstrip())
        if start >= end:
            continue
        starts_at = start - source.rfind("\n", max(start - _LONGEST_LINE, 0), start)
        goes_on = (
            first < last
            and starts_at == column
            and source[start] == source[first] != "{"
            and not _CLOSING.search(source, max(last - 4, first), last)
            and not source.startswith("/*", start)
            and _NEXT_LINE.fullmatch(source, last, start)
        )
        if not goes_on:
            if first < last:
                yield first, last
            first, column = start, starts_at
        last = end
    if first < last:
        yield first, last


def _unmarked(source: str, start: int, end: int) -> Iterator[SourceLine]:
    opening = _OPENING.match(source, start, end)
    if opening is None:  # Some lexers call it a comment when a compiler ignores it.
        return
    closing = _CLOSING.search(source, max(end - 4, opening.end()), end)
    is_block = closing is not None or opening[0][0] in "{="
    if is_block and _DIRECTIVE.match(source, start, end):
        return
    end = closing.start() if closing else end - (opening[0] == "{" and source[end - 1] == "}")
    for line in lines_of(source, start, end):
        if is_block and line.start > start:
            mark = _STAR.match(line.text) or (line.text[:1] == "=" and _OPENING.match(line.text))
        elif _DIRECTIVE.match(line.text):
            yield SourceLine(line.start, "")
            continue
        else:
            mark = line.text.lstrip()[:1] == source[start] and _OPENING.match(line.text)
        yield line.after(mark.end()) if mark else line
