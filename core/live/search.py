"""Finding and replacing in what a document shows. Case never counts."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from core.live.accents_only import as_long_as
from core.live.document import LiveDocument
from core.live.history import Change
from core.live.line import FREE, LITERAL, Fragment, LinePart
from core.live.spellings import composed
from core.text.alphabet import ATTACHED, fold


class _Folding(dict[int, str]):
    """A table for `str.translate` that folds as `fold` does, but keeps the text's length."""

    def __missing__(self, code: int) -> str:
        folded = fold(chr(code))
        self[code] = folded if len(folded) == 1 else chr(code)
        return self[code]


_FOLDING = _Folding()
_IN_WORD = rf"[\w{ATTACHED}]"


def find(
    document: LiveDocument, wanted: str, whole_words: bool = False, exact_accents: bool = False
) -> list[LinePart]:
    """The matches in order. Restoring only changes accents, so the typed text has the same ones."""
    letters = fold(wanted)
    if not letters:
        return []
    pattern = "".join(f"{re.escape(letter)}[{ATTACHED}]*+" for letter in letters)
    if whole_words:
        pattern = f"(?<!{_IN_WORD}){pattern}" if letters[0].isalnum() else pattern
        pattern = f"{pattern}(?!{_IN_WORD})" if letters[-1].isalnum() else pattern
    matches = [
        LinePart(row, *match.span())
        for row, line in enumerate(document.lines)
        for match in re.finditer(pattern, line.typed.translate(_FOLDING))
    ]
    if exact_accents and matches:
        document.catch_up(up_to=matches[-1].row)
        spelt, lines = composed(wanted).lower(), document.lines
        return [
            m for m in matches if composed(lines[m.row].shown[m.start : m.end]).lower() == spelt
        ]
    return matches


def replace_matches(document: LiveDocument, matches: Sequence[LinePart], new: str) -> int:
    """Replace some of `find`'s matches as one step, and say how many.

    The new text is restored as if typed. What an office document keeps as it is, is passed over.
    """
    document.finish_word()
    document.catch_up(up_to=matches[-1].row)
    if only := document.accents_only:
        unlocked = [m for m in matches if not only.is_locked((m.row, m.start), m.end - m.start)]
        matches = unlocked or matches  # If all are locked, the refusal says why.
        document.apply([_respelling(document, match, new) for match in matches])
    else:
        document.apply(list(_changes(document, matches, new)))
    return len(matches)


def _respelling(document: LiveDocument, match: LinePart, new: str) -> Change:
    """The match with the new text's accents, and its own capitals."""
    row, start, end = match
    old = document.typed((row, start), (row, end))
    if fold(old.text) != fold(new):
        return Change((row, start), old, Fragment.of(new, FREE))
    letters = zip(composed(old.text), composed(new), strict=False)
    cased = "".join(to.upper() if was.isupper() else to.lower() for was, to in letters)
    return Change((row, start), old, Fragment(old.text, as_long_as(old.text, cased)))


def _changes(document: LiveDocument, matches: Sequence[LinePart], new: str) -> Iterator[Change]:
    mark = FREE if document.restoring else LITERAL
    for row, group in groupby(matches, lambda match: match.row):
        line, found = document.lines[row], list(group)
        text, marks, copied = [], [], found[0].start
        for _, start, end in found:
            old = line.shown[start:end]
            cased = _in_case_of(old, new)
            # The same letters with other accents are a choice of spelling.
            chosen = fold(old) == fold(new) and old.lower() != new.lower() and new.isalpha()
            text += [line.typed[copied:start], cased]
            marks += [line.marks[copied:start], cased if chosen else mark * len(cased)]
            copied = end
        first = (row, found[0].start)
        yield Change(
            first, document.typed(first, (row, copied)), Fragment("".join(text), "".join(marks))
        )


def _in_case_of(old: str, new: str) -> str:
    """A replacement in lower case takes the capitals of what it replaces."""
    if not new.islower() or not old[0].isupper():
        return new
    return new.upper() if old.isupper() and len(old) > 1 else new[0].upper() + new[1:]
