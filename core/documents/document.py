"""A document's text, and the way back from each of its letters to the file's bytes."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from core.basics.messages import later
from core.documents.contents import Mirror, entries_of_headings
from core.documents.tables import Cell, Table
from core.text.spans import Span

# Stands where a character is to be deleted, so that the texts stay aligned.
DELETED = "\0"
# A screenplay is all in Courier, and is no code.
_FIXED_WIDTH_THROUGHOUT = 0.9


class Role(IntEnum):
    """What a fragment of text is. Where two apply, the higher counts."""

    PROSE = 0
    FIXED_WIDTH = 1
    CODE = 2
    FIELD = 3
    CONTENTS = 4  # A field whose entries follow their headings.
    LINKED_HEADING = 5
    IN_USE = 6  # A cell that something in its workbook depends on.


_NOTICES = {
    Role.FIXED_WIDTH: later("text in a fixed-width font is taken for code, and left as it is"),
    Role.FIELD: later(
        "fields, such as cross-references, are left as they are: update them afterwards"
    ),
    Role.CONTENTS: later(
        "a table of contents has an entry that is no heading: update it afterwards"
    ),
    Role.LINKED_HEADING: later("a heading is left as it is, because a link finds it by its text"),
    Role.IN_USE: later(
        "text that a formula, a list, a filter or the like depends on is left as it is"
    ),
}
_WORDS_WORTH_A_NOTICE = {Role.FIXED_WIDTH: 5, Role.FIELD: 2, Role.CONTENTS: 2}  # Else one.


class Fragment(NamedTuple):
    """Text that is stored in one stretch of bytes; or, with no stretch, what markup stands for."""

    text: str
    role: Role = Role.PROSE
    start: int = 0
    end: int = 0
    part: str = ""  # The file inside a package.


Paragraph = list[Fragment]
# A fragment and its new text, which is as long.
Change = tuple[Fragment, str]


class Document:
    """`text` has a line for each paragraph, and `protected` are its spans that must stay."""

    def __init__(
        self,
        data: bytes,
        paragraphs: Sequence[Paragraph],
        write: Callable[[dict[str, list[Change]]], bytes],
        tables: Sequence[Table] = (),
    ) -> None:
        self.tables = tables
        self._data = data
        self._write = write
        self._fragments = [
            fragment
            for fragments in paragraphs
            if fragments
            for fragment in (*fragments, _LINE_END)
        ]
        self.text = text_of(self._fragments)
        lengths = (
            sum(len(fragment.text) for fragment in fragments) + bool(fragments)
            for fragments in paragraphs
        )
        self._starts = [0, *accumulate(lengths)]  # [paragraph], and the text's end
        sizes = dict.fromkeys(Role, 0)
        for fragment in self._fragments:
            sizes[fragment.role] += len(fragment.text) * (fragment.end > 0)
        fixed = sizes[Role.FIXED_WIDTH]
        typewritten = fixed >= _FIXED_WIDTH_THROUGHOUT * (fixed + sizes[Role.PROSE])
        self._last_open_role = Role.FIXED_WIDTH if typewritten else Role.PROSE
        kept = self._kept_spans()
        self.protected = [(start, end) for start, end, _ in kept]
        self.mirrors: list[Mirror] = []
        if sizes[Role.CONTENTS]:
            self.mirrors = self._entries_of_headings(paragraphs)
        self.notices = self._notices(kept)  # (line, message)

    def span_of(self, cell: Cell) -> Span:
        """Where a cell's text stands, without its last line end."""
        start = self._starts[cell.first]
        return start, max(self._starts[cell.end] - 1, start)

    def with_text(self, text: str) -> bytes:
        """The file with this text, which may differ from `self.text` in its accents only."""
        if len(text) != len(self.text):
            text = _aligned(self.text, text)
        followed = self._with_entries_following(text)
        changes: dict[str, list[Change]] = defaultdict(list)
        for position, fragment in self._placed():
            if fragment.role > self._last_open_role and fragment.role is not Role.CONTENTS:
                continue
            spelt = followed if fragment.role is Role.CONTENTS else text
            new = spelt[position : position + len(fragment.text)]
            if new != fragment.text and fragment.end:
                changes[fragment.part].append((fragment, new))
        return self._write(changes) if changes else self._data

    def _entries_of_headings(self, paragraphs: Sequence[Paragraph]) -> list[Mirror]:
        entries: list[Span] = []
        linked: list[Span] = []
        others: list[Span] = []
        for fragments, start, end in zip(paragraphs, self._starts, self._starts[1:], strict=False):
            roles = {fragment.role for fragment in fragments}
            if Role.CONTENTS in roles:
                entries.append((start, end))
            else:
                (linked if Role.LINKED_HEADING in roles else others).append((start, end))
        return entries_of_headings(self.text, entries, [*linked, *others])

    def _with_entries_following(self, new: str) -> str:
        """The text in which each entry of the contents is spelt as `new` spells its heading."""
        if not self.mirrors:
            return self.text
        letters = list(self.text)
        for position, fragment in self._placed():
            if fragment.role <= self._last_open_role:
                end = position + len(fragment.text)
                letters[position:end] = new[position:end]
        for start, end, heading in self.mirrors:
            for step in range(end - start):
                if letters[heading + step] != self.text[heading + step]:
                    letters[start + step] = letters[heading + step]
        return "".join(letters)

    def _placed(self) -> Iterator[tuple[int, Fragment]]:
        position = 0
        for fragment in self._fragments:
            yield position, fragment
            position += len(fragment.text)

    def _kept_spans(self) -> list[tuple[int, int, Role]]:
        spans: list[tuple[int, int, Role]] = []
        for start, fragment in self._placed():
            if fragment.role > self._last_open_role:
                end = start + len(fragment.text)
                if spans and spans[-1][1] == start:
                    start = spans.pop()[0]
                spans.append((start, end, fragment.role))
        return spans

    def _notices(self, kept: list[tuple[int, int, Role]]) -> list[tuple[int, str]]:
        """One for each reason, at the first place where it may have cost accents."""
        notices, wanted = [], set(_NOTICES)
        following = [start for start, _, _ in self.mirrors]
        for start, end, role in kept:
            if role not in wanted or bisect_left(following, start) < bisect_left(following, end):
                continue
            words = sum(word.lower() != word.upper() for word in self.text[start:end].split())
            if words >= _WORDS_WORTH_A_NOTICE.get(role, 1):
                message = self._with_cell(_NOTICES[role], start)
                notices.append((self.text.count("\n", 0, start) + 1, message))
                wanted.remove(role)
        return notices

    def _with_cell(self, message: str, start: int) -> str:
        """In a sheet, a paragraph's number tells little."""
        for sheet in self.tables:
            for cell in sheet.cells if sheet.is_sheet else ():
                if self._starts[cell.first] <= start < self._starts[cell.end]:
                    return later(
                        "{message} (first in {cell})",
                        message=message,
                        cell=f"{sheet.name}!{cell.address}",
                    )
        return message


_LINE_END = Fragment("\n")


def text_of(fragments: Paragraph) -> str:
    return "".join([fragment.text for fragment in fragments])


def changes_to(fragments: Paragraph, new: str) -> list[Change]:
    """What makes these fragments read as a new text of their length."""
    changes, position = [], 0
    for fragment in fragments:
        spelt = new[position : position + len(fragment.text)]
        position += len(fragment.text)
        if spelt != fragment.text and fragment.end:
            changes.append((fragment, spelt))
    return changes


def spliced(data: bytes, changes: list[Change], spell: Callable[[Fragment, str], bytes]) -> bytes:
    """The bytes with each changed fragment spelt anew."""
    result, done = bytearray(), 0
    for fragment, new in sorted(changes, key=lambda change: change[0].start):
        result += data[done : fragment.start] + spell(fragment, new)
        done = fragment.end
    return bytes(result + data[done:])


def _aligned(old: str, new: str) -> str:
    """`new`, with DELETED for each combining accent of `old` that it has lost."""
    aligned, taken = [], 0
    for character in old:
        following = new[taken : taken + 1]
        lost = following != character and unicodedata.combining(character)
        aligned.append(DELETED if lost else following)
        taken += not lost
    if taken != len(new):
        raise ValueError("the text differs from the document's in more than its accents")
    return "".join(aligned)
