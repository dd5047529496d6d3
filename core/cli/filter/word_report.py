"""--json: a line for each word that is changed or doubtful."""

import json
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from core.answers import results
from core.answers.results import Decisions
from core.basics.arrays import Array, ranges
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part, ReportedWords
from core.cli.filter.places import Places
from core.formats import Prose
from core.restorer import Restorer

_MOST_ALTERNATIVES = 8
# The most that is ranked at once, and that is written at once. A report is thirty times its text.
_WORDS_AT_ONCE, _CHARACTERS_AT_ONCE, _LINES_AT_ONCE = 20_000, 300_000, 2_000
_BOOLEANS = ("false", "true")


def reported_words(
    restorer: Restorer, prose: Prose, shift: int, decisions: Decisions
) -> Iterator[ReportedWords]:
    """`decisions` are for the prose's source from `shift` on."""
    spans, confidences = decisions.word_confidences()
    is_listed = decisions.changed(spans) | (confidences < results.DOUBTFUL_BELOW)
    spans, confidences = spans[is_listed], confidences[is_listed]
    first = 0
    while first < len(spans):
        in_reach = spans[:, 0].searchsorted(spans[first, 0] + _CHARACTERS_AT_ONCE)
        some = slice(first, first := min(first + _WORDS_AT_ONCE, int(in_reach)))
        chosen = _cut(decisions.text, spans[some])
        ranked = restorer.decider.rankings(prose, spans[some] + shift, chosen, _MOST_ALTERNATIVES)
        firsts, examples, lists = np.unique(ranked.firsts, return_index=True, return_inverse=True)
        counts = ranked.counts.take(examples)
        options = ranges(firsts, counts)[0]
        spellings = " ".join(ranked.texts.take(options).tolist())
        probabilities = ranked.probabilities.take(options)
        yield ReportedWords(spans[some], confidences[some], lists, counts, spellings, probabilities)


def json_lines(source: Input, parts: Iterator[Part]) -> Iterator[bytes]:
    # A file name that is not UTF-8 becomes JSON's own \u escapes.
    file = json.dumps(source.name if source.path else "-", ensure_ascii=False)
    opening = f'{{"file": {file}, '.encode(errors="backslashreplace")
    places = Places()
    for part in parts:
        places.move_to(part)
        for words in part.reported:
            alternatives = _alternatives(words)
            for first in range(0, len(words.spans), _LINES_AT_ONCE):
                some = slice(first, first + _LINES_AT_ONCE)
                fields = _fields(part, places, words.spans[some], words.confidences[some])
                pairs = zip(fields, words.lists[some].tolist(), strict=True)
                yield b"".join([opening + own + alternatives[number] for own, number in pairs])


def _fields(part: Part, places: Places, spans: Array, confidences: Array) -> list[bytes]:
    """A word is all letters, which need no escapes, and `json` would take far longer."""
    lines, columns, starts = places.of(spans[:, 0])
    ends = np.add(starts, spans[:, 1] - spans[:, 0]).tolist()
    words = _cut(part.typed, spans), _cut(part.text, spans), confidences.tolist()
    return [
        f'"line": {line}, "column": {column}, "start": {start}, "end": {end}, '
        f'"typed": "{typed}", "text": "{text}", "confidence": {confidence:.4}, '
        f'"changed": {_BOOLEANS[text != typed]}, '
        f'"doubtful": {_BOOLEANS[confidence < results.DOUBTFUL_BELOW]}, '.encode()
        for line, column, start, end, typed, text, confidence in zip(
            lines, columns, starts, ends, *words, strict=True
        )
    ]


def _alternatives(words: ReportedWords) -> list[bytes]:
    """The end of a line, for each list of options."""
    values: list[str | float] = [""] * (2 * len(words.probabilities))
    values[::2], values[1::2] = words.spellings.split(" "), words.probabilities.tolist()
    ends = words.counts.cumsum() * 2
    return [
        _template(count).format(*values[end - 2 * count : end]).encode()
        for count, end in zip(words.counts.tolist(), ends.tolist(), strict=True)
    ]


@cache
def _template(count: int) -> str:
    """
    >>> _template(1).format("jó", 0.99991)
    '"alternatives": [{"text": "jó", "probability": 0.9999}]}\\n'
    """
    option = '{{"text": "{}", "probability": {:.4}}}'
    return '"alternatives": [' + ", ".join([option] * count) + "]}}\n"


def _cut(text: str, spans: Array) -> Sequence[str]:
    return [text[start:end] for start, end in spans.tolist()]
