"""An evaluation as Markdown tables, aligned so that they read well in a terminal too."""

from collections.abc import Iterable, Iterator, Sequence

from core.evaluation.confidence import MARKED_SHARE
from core.evaluation.summary import Summary

Cell = str | int | float | None

_ACCURACY = {
    "words": "Words",
    "word_accuracy": "Word accuracy",
    "vowel_accuracy": "Vowel accuracy",
    "top_three": "In top three",
    "dictionary": "Dictionary baseline",
}
_TYPED_ACCENTS = {
    "changed_when_accented": "Changed if accented",
    "half_stripped": "Right if half stripped",
    "stripped_half": "That half",
    "stripped_half_when_bare": "That half, all bare",
}


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    cells = [list(headings), *([_shown(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] for row in cells)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def report(summary: Summary) -> str:
    sections = [f"Engine: {summary['engine']}. Rates are in percent."]
    if summary["files"]:
        sections += _accented_sections(summary)
    if unaccented := summary["unaccented_files"]:
        rows = [(name, file["words"], file["changed"]) for name, file in unaccented.items()]
        sections.append("Files with next to no accents count as another language, not in the mean.")
        sections.append(table(["File", "Words", "Changed"], rows))
    return "\n\n".join(sections)


def _accented_sections(summary: Summary) -> Iterator[str]:
    files = [*summary["files"].items(), ("mean", summary["mean"])]
    for columns in (_ACCURACY, _TYPED_ACCENTS):
        rows = [[name, *map(rates.get, columns)] for name, rates in files]
        yield table(["File", *columns.values()], rows)
    yield table(
        ["Vowel group", "Vowels", "Accuracy"],
        [(name, *group.values()) for name, group in summary["vowel_groups"].items()],
    )
    yield table(
        ["All words together", "Rate"],
        [
            ("Right word in the top three", summary["top_three"]),
            (f"Errors in the least confident {MARKED_SHARE:.0%}", summary["errors_caught"]),
            ("Words marked doubtful", summary["doubtful_words"]),
            ("Errors marked doubtful", summary["errors_among_doubtful"]),
        ],
    )
    yield table(
        ["Confidence", "Words", "Claimed", "Right"],
        [
            (f"{100 * low:g}–{100 * high:g}", *figures)
            for low, high, *figures in map(dict.values, summary["calibration"])
        ],
    )
    if classes := summary["error_classes"]:
        yield table(
            ["Error class", "Errors", "Share"],
            [(kind, count, 100 * count / summary["errors"]) for kind, count in classes.items()],
        )
    if commonest := summary["commonest_errors"]:
        yield table(["Expected", "Restored", "Count"], [[*error.values()] for error in commonest])


def _shown(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return cell.replace("|", r"\|")
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:.2f}"
