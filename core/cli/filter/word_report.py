"""--json: a line for each word that is changed or doubtful."""

import json
from collections.abc import Iterator

from core.cli.filter.pipeline import Part
from core.files.source import Source


def json_lines(source: Source, parts: Iterator[Part]) -> Iterator[bytes]:
    name = source.name if source.path else "-"
    offset = line_start = 0
    line = 1
    for part in parts:
        records = []
        counted = 0
        for word in [*part.words, None]:
            start = len(part.typed) if word is None else word["start"]
            if line_ends := part.typed.count("\n", counted, start):
                line += line_ends
                line_start = offset + part.typed.rindex("\n", counted, start) + 1
            counted = start
            if word is not None:
                place = {"file": name, "line": line, "column": offset + start - line_start + 1}
                span = {"start": offset + start, "end": offset + word["end"]}
                records.append(json.dumps(place | word | span, ensure_ascii=False) + "\n")
        offset += len(part.typed)
        # A file name that is not UTF-8 becomes JSON's own \u escapes.
        yield "".join(records).encode(errors="backslashreplace")
