"""Links that find a heading by its words, in Markdown, HTML and reStructuredText."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from core.text.spans import Span

if TYPE_CHECKING:
    from markdown_it.token import Token

# A letter or digit, which a link may spell in percent escapes.
_LETTER = re.compile(r"%[C-Fc-f][\dA-Fa-f](?:%[89ABab][\dA-Fa-f])++|%[\dA-Fa-f]{2}|[^\W_]")
_EXPLICIT_ID = re.compile(r"""(?:\{:?[ ]?\#|\s(?:id|name)=["'])([^\s"'{}]++)""")
_REPEAT_NUMBER = re.compile(r"[-_]\d++$")

_ADDRESS = r"""(?P<file> [^\s\#()<>"'\[\]]*+ ) \# (?P<anchor> [^\s()<>"'\[\]]++ )"""
_ADDRESS_WITH_SPACES = r"""(?P<file> [^\n\#<>"']{0,1000}+ ) \# (?P<anchor> [^\s<>"']++ )"""
_HREF = r"""< [A-Za-z]++ \s [^<>]*? (?i: \b href ) \s*+ = \s*+ ["']?+ """
_WIKI = r"\[\[ (?P<file> [^\n\#\[\]|]*+ ) \# (?P<anchor> [^\n\[\]|^]++ )"
_LINKS = {
    "html": [_HREF + _ADDRESS_WITH_SPACES],
    "markdown": [
        rf"(?: \]\( \s*+ | \]: [ \t]*+ ) {_ADDRESS}",
        rf"(?: \]\( \s*+ | \]: [ \t]*+ ) < {_ADDRESS_WITH_SPACES}",
        _HREF + _ADDRESS_WITH_SPACES,
        _WIKI,
    ],
    "rst": [
        rf"< {_ADDRESS} >`_",
        rf"(?m: ^ [ ]*+ (?: \.\.[ ]++_ [^:\n]++ : | __ ) \s++ ) {_ADDRESS}",
    ],
}

_COMMENT = r"<!-- (?s:.*?) (?: --> | \Z )"
_SCRIPT = r"(?i: < (?P<tag> script | textarea ) \b (?s:.*?) (?: </ (?P=tag) | \Z ) )"
_CODE_SPAN = r"""\\` | (?<!`) (?P<ticks> `++ )
    (?: [^`\n] | \n (?![ \t]*+\n) | (?! (?P=ticks) (?!`) ) `++ ){1,1000}+ (?P=ticks) (?!`)"""
_LITERAL_BLOCK = r"""^ (?P<indent> [ ]*+ )
    (?: \.\.[ ]++ (?: code | code-block | sourcecode ) :: .* | (?!\.\.[ ]) .* :: [ ]*+ $ )
    (?: \n (?P=indent) [ \t] .* | \n [ \t]*+ $ )*+"""
_CODE = {
    "html": f"{_COMMENT} | {_SCRIPT}",
    "markdown": f"{_CODE_SPAN} | {_COMMENT}",
    "rst": rf"(?m: {_LITERAL_BLOCK} ) | `` (?s: .{{1,1000}}? ) ``",
}
_RAW_HTML = re.compile(r"\s*+<(?:pre|script|style|textarea)\b", re.IGNORECASE)

Letters = list[tuple[int, str]]  # Each with its offset in the source.


class Link(NamedTuple):
    file: str  # As written, but without percent escapes. Empty for the same file.
    anchor: Span
    is_wiki: bool = False  # Its file may be in any folder.


def links_in(source: str, format: str) -> Iterator[Link]:
    """Those in code too, unless it has been blanked.

    >>> [link.file for link in links_in("[ide](b.md#elso) [[c#elso resz]] [x](#a)", "markdown")]
    ['b.md', '', 'c']
    """
    for pattern in _LINKS[format]:
        for link in re.finditer(pattern, source, re.VERBOSE):
            yield Link(unquote(link["file"]), link.span("anchor"), pattern is _WIKI)


def without_code(source: str, format: str, blocks: Iterable["Token"] = ()) -> str:
    """The source with spaces for its code and comments. `blocks` are those of Markdown."""
    lines = source.split("\n")
    for block in blocks:
        is_raw = block.type == "html_block" and _RAW_HTML.match(block.content)
        if block.map and (is_raw or block.type in ("fence", "code_block")):
            rows = slice(*block.map)
            lines[rows] = [" " * len(line) for line in lines[rows]]
    return re.sub(_CODE[format], lambda code: " " * len(code[0]), "\n".join(lines), flags=re.X)


def explicit_ids(source: str) -> set[str]:
    """The anchors that are spelt out, and so do not follow a heading."""
    return set(_EXPLICIT_ID.findall(source))


def beside_heading(
    source: str, anchor: Span, headings: Mapping[str, Letters]
) -> tuple[Letters, Letters]:
    """The letters of an anchor, and those of the heading that it finds, if any."""
    start, end = anchor
    # The second heading of a name is reached by "name-1".
    for stop in (end, start + len(_REPEAT_NUMBER.sub("", source[start:end]))):
        letters = letters_of(source, start, stop)
        if heading := headings.get(key_of(letters)):
            return letters, heading
    return [], []


def letters_of(source: str, start: int, end: int) -> Letters:
    found = _LETTER.finditer(source, start, end)
    letters = ((letter.start(), unquote(letter[0]).lower()) for letter in found)
    return [(at, letter) for at, letter in letters if letter.isalnum()]


def key_of(letters: Letters) -> str:
    """Sites differ in what punctuation an anchor keeps, but not in its letters."""
    return "".join(letter for _, letter in letters)
