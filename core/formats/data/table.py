"""CSV and TSV. Python's own reader gives no offsets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice, repeat
from pathlib import PurePath
from typing import NamedTuple

from core.errors import HunaccentError
from core.formats.builder import ProseBuilder
from core.formats.data.keys import needs_exact_value
from core.formats.excerpts import with_plain_line_ends
from core.formats.prose import Prose
from core.formats.registry import FormatOptions
from core.formats.strings import PLAIN, Quoting, is_constant, take_string
from core.text.alphabet import HUNGARIAN, WORD

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_DELIMITERS = "\t;,|"  # Of those that fit alike, the first is the least likely in a text.
_SAMPLE_ROWS = 50
_QUOTED = Quoting(quote='"')
# A number that is no year, an address or a sentence.
_NO_HEADING = re.compile(r"(?!(?:19|20)\d\d$)[-+]?\d[\d.,:/ -]*+|[^@\s]++@\S++|\S++ \S++ .*[.!]")
# A formula, the JSON that databases export in a cell, a number, or a code such as a country's.
_NO_TEXT = re.compile(r"""=|\{"|\["|\[\{|[-+]?[\d.,]++[eE][-+]?\d++$|[A-Z]{1,3}$""")


class _Cell(NamedTuple):
    start: int  # Within the quotes, if it has any.
    end: int
    text: str
    is_quoted: bool


class _UnclosedQuoteError(Exception):
    def __init__(self, offset: int) -> None:
        self.offset = offset


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    if declared := _SEPARATOR_LINE.match(source):
        delimiter, start = declared[1], declared.end()
    else:
        delimiter, start = _delimiter(source, options), 0
    header_at = _header_index(_sample(source, start, delimiter))
    has_yes = "yes" in source.lower()
    rows = _rows(source, start, delimiter)
    try:
        *titles, header = list(islice(rows, header_at + 1)) or [[]]
        is_chosen = _chosen_columns([cell.text for cell in header], options.columns)
        if titles:
            prose.skipped(titles[0][0].start, "what stands above the header is left alone")
        if any(_NO_HEADING.fullmatch(cell.text) for cell in header):
            prose.skipped(header[0].start, "this row is taken for the header, and left alone")
        headings = [cell.text for cell in header]
        for row in rows:
            if len(row) > 1 and [cell.text for cell in row] == headings:
                continue  # Joined exports repeat the header.
            for cell, chosen in zip(
                row, chain(is_chosen, repeat(not options.columns)), strict=False
            ):
                if chosen and _is_text(cell.text, has_yes):
                    take_string(
                        prose, cell.start, cell.end, _QUOTED if cell.is_quoted else PLAIN, ""
                    )
                    prose.part()
    except _UnclosedQuoteError as error:
        prose.skipped(error.offset, "this quotation mark is never closed: the rest is left alone")
    return prose.build()


def _is_text(cell: str, has_yes: bool) -> bool:
    if cell.lower() == "no":
        return not has_yes  # Else it is more likely "nő".
    return bool(WORD.search(cell)) and not (_NO_TEXT.match(cell) or is_constant(cell))


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    # As spreadsheets do, what follows a closing quote is read as the rest of the cell.
    return re.compile(
        rf'(?:[ ]*+"(?P<quoted>(?:[^"]++|"")*+)(?P<closed>")?)?'
        rf"(?P<bare>[^{mark}\n]*+)(?P<end>{mark}|\n|\Z)"
    )


def _rows(source: str, start: int, delimiter: str) -> Iterator[list[_Cell]]:
    """The rows that are not empty."""
    row: list[_Cell] = []
    for found in _cell_pattern(delimiter).finditer(source, start):
        if found["quoted"] is not None and not found["closed"]:
            raise _UnclosedQuoteError(found.start())
        is_quoted = found["quoted"] is not None and not found["bare"].strip()
        low, high = found.span("quoted") if is_quoted else (found.start(), found.end("bare"))
        row.append(_Cell(low, high, source[low:high].strip(), is_quoted))
        if found["end"] != delimiter:
            if any(cell.text for cell in row):
                yield row
            row = []


def _sample(source: str, start: int, delimiter: str) -> list[list[_Cell]]:
    rows: list[list[_Cell]] = []
    with suppress(_UnclosedQuoteError):
        rows.extend(islice(_rows(source, start, delimiter), _SAMPLE_ROWS))
    return rows


def _delimiter(source: str, options: FormatOptions) -> str:
    """The one that gives most rows the same number of cells, the header among them."""
    if (options.format or PurePath(options.name or "").suffix[1:]).lower() in ("tsv", "tab"):
        return "\t"

    def fit(delimiter: str) -> tuple[float, bool]:
        sample = _sample(source, 0, delimiter)
        widths = [len(row) for row in sample[_lines_above(sample) :]]
        width, rows = Counter(widths).most_common(1)[0] if widths else (1, 0)
        return (rows / len(widths), widths[0] == width) if width > 1 else (0, False)

    best = max(_DELIMITERS, key=fit)
    share, fits_header = fit(best)
    if fits_header or (share and not _is_one_column(source, best)):
        return best
    # Rows of uneven length, or one column.
    first_line = source.lstrip().partition("\n")[0]
    return max(_DELIMITERS, key=first_line.count)


def _is_one_column(source: str, delimiter: str) -> bool:
    """Whether the commas are those of sentences, under a heading that has none."""
    sample = source[:2000]
    return delimiter == "," and sample.count(", ") == sample.count(",")


def _lines_above(rows: list[list[_Cell]]) -> int:
    """How many undivided lines stand above what is plainly a table. They may outnumber its rows."""
    first = next((index for index, row in enumerate(rows) if len(row) > 1), 0)
    table = rows[first:]
    alike = sum(len(row) == len(table[0]) for row in table)
    if alike < 2 or alike <= len(table) / 2:
        return 0
    # In a column of sentences, a space follows the comma or semicolon.
    return 0 if any(cell.end - cell.start > len(cell.text) for cell in table[0][1:]) else first


def _header_index(rows: list[list[_Cell]]) -> int:
    """The first row that is about as full as the usual one: reports have titles above it."""
    above = _lines_above(rows)
    filled = [sum(bool(cell.text) for cell in row) for row in rows[above:]]
    usual = sorted(filled)[len(filled) // 2] if filled else 0
    return above + next((at for at, count in enumerate(filled) if count > usual * 2 / 3), 0)


def _chosen_columns(headings: list[str], columns: Sequence[str]) -> list[bool]:
    if not columns:
        return [not needs_exact_value(heading) for heading in headings]
    folded = [HUNGARIAN.strip(heading).casefold() for heading in headings]
    chosen: set[int] = set()
    for column in map(str, columns):
        wanted = HUNGARIAN.strip(column.strip()).casefold()
        if wanted in folded:
            chosen.update(index for index, heading in enumerate(folded) if heading == wanted)
        elif wanted.isdecimal() and 1 <= int(wanted) <= len(headings):
            chosen.add(int(wanted) - 1)
        elif headings:
            raise HunaccentError(
                f"there is no column {column!r}: choose from {', '.join(headings)}, "
                f"or a number from 1 to {len(headings)}"
            )
    return [index in chosen for index in range(len(headings))]
