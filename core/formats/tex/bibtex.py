"""BibTeX: titles, names and notes. Keys, strings' names, addresses on the web and files stay."""

import re

from core.formats.builder import ProseBuilder
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.tex.latex import LatexReader

_NAMES = frozenset(("author", "editor", "translator", "bookauthor"))
_PROSE = _NAMES | frozenset(
    """title subtitle booktitle maintitle shorttitle titleaddon eventtitle journal journaltitle
    series chapter publisher address location venue school institution organization edition
    howpublished note addendum annote annotation abstract month""".split()
)
_LANGUAGE = ("language", "langid")
_ENTRY = re.compile(r"^[ \t]*+@[ \t]*+(\w++)\s*+[{(]", re.MULTILINE)
_KEY = re.compile(r"[^,=\n]*+,")
_FIELD = re.compile(r"(?:[\s,]|%.*+)*+(?:([^\s=,{}()\"]++)\s*+=|(?P<end>[})]))")
_PART = re.compile(r"""\s*+(?:[{"]|[^\s,#{}()"]++)""")
_JOIN = re.compile(r"\s*+#")
_BRACE = re.compile(r'\\"|[{}"]')
_AND = re.compile(r"\sand\s")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    reader = LatexReader(prose, has_comments=False)
    entries = list(_ENTRY.finditer(source))
    # Reading no entry past the next one's start keeps an unclosed brace from spreading.
    limits = [entry.start() for entry in entries[1:]] + [len(source)]
    for entry, limit in zip(entries, limits, strict=False):
        kind = entry[1].lower()
        if kind in ("comment", "preamble"):
            continue
        key = _KEY.match(source, entry.end(), limit)
        values = _values(source, key.end() if key else entry.end(), limit)
        if values is None:
            prose.skipped(entry.start(), "this entry is not valid BibTeX, and is left alone")
            continue
        languages = [source[start:end] for field, start, end in values if field in _LANGUAGE]
        if languages and not languages[0].lower().startswith(("hu", "magyar")):
            continue
        for field, start, end in values:
            if field in _NAMES:
                for conjunction in _AND.finditer(source, start, end):
                    reader.read(start, conjunction.start())
                    start = conjunction.end()
            if field in _PROSE or (kind == "string" and " " in source[start:end]):
                reader.read(start, end)
    return prose.build()


def _values(source: str, at: int, limit: int) -> list[tuple[str, int, int]] | None:
    """Each braced or quoted value of an entry, with its field's name; None if it is broken."""
    values: list[tuple[str, int, int]] = []
    while field := _FIELD.match(source, at, limit):
        if field["end"]:
            return values
        following: re.Match[str] | None = field
        while following and (part := _PART.match(source, following.end(), limit)):
            at = part.end()
            if source[at - 1] in '{"':
                end = _value_end(source, at, limit)
                if end is None:
                    return None
                values.append((field[1].lower(), at, end))
                at = end + 1
            following = _JOIN.match(source, at, limit)
        at = max(at, field.end())
    return None


def _value_end(source: str, start: int, limit: int) -> int | None:
    closer, depth = "}" if source[start - 1] == "{" else '"', 0
    for mark in _BRACE.finditer(source, start, limit):
        if depth == 0 and mark[0] == closer:
            return mark.start()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return None
