"""CSV and TSV. Python's own reader gives no offsets."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from core.formats.builder import ProseBuilder
from core.formats.data.cells import SAMPLE_ROWS, Row, Table, lines_above
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import PLAIN, Quoting, take_string

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_DELIMITERS = "\t;,|"  # Of those that fit alike, the first is the least likely in a text.
_QUOTED = Quoting(quote='"')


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
    table = Table(_sample(source, start, delimiter), options.columns)
    last_end = start
    try:
        for number, row in enumerate(_rows(source, start, delimiter)):
            is_after_gap = source.count("\n", last_end, row[0].start) > 1
            last_end = row[-1].end
            if number > table.header_at:
                _take_row(prose, table, row, is_after_gap)
            elif number == table.header_at and table.header_looks_like_data:
                prose.skipped(row[0].start, "this row is taken for the header, and left alone")
            elif number == 0 < table.header_at:
                prose.skipped(row[0].start, "what stands above the header is left alone")
    except _UnclosedQuoteError as error:
        prose.skipped(error.offset, "this quotation mark is never closed: the rest is left alone")
    return prose.build()


def is_excels(source: str, options: FormatOptions) -> bool:
    """Whether a table is as Excel saves it in Hungary, or names its delimiter for Excel."""
    return bool(_SEPARATOR_LINE.match(source)) or _delimiter(source, options) == ";"


def _take_row(prose: ProseBuilder, table: Table, row: list[_Cell], is_after_gap: bool) -> None:
    texts = [cell.text for cell in row]
    if is_after_gap:
        table.add_headings(texts)
    for column in table.text_cells(texts):
        cell = row[column]
        if introduction := table.introduction(column):
            prose.keep(0, 0, read_as=introduction)
        take_string(prose, cell.start, cell.end, _QUOTED if cell.is_quoted else PLAIN, "")
        prose.part()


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
        row.append(_Cell(low, high, source[low:high], is_quoted))
        if found["end"] != delimiter:
            if any(cell.text.strip() for cell in row):
                yield row
            row = []


def _sample(source: str, start: int, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(_UnclosedQuoteError):
        for row in islice(_rows(source, start, delimiter), SAMPLE_ROWS):
            rows.append([cell.text for cell in row])
    return rows


def _delimiter(source: str, options: FormatOptions) -> str:
    """The one that gives most rows the same number of cells, the header among them."""
    if (options.format or PurePath(options.name or "").suffix[1:]).lower() in ("tsv", "tab"):
        return "\t"

    def fit(delimiter: str) -> tuple[float, bool]:
        sample = _sample(source, 0, delimiter)
        widths = [len(row) for row in sample[lines_above(sample) :]]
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
