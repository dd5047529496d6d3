"""Excel stores a text once, however many cells show it. Those cells may not all change alike."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from core.documents.document import Change, Fragment, Paragraph, changes_to, spliced
from core.documents.xml_parts import Part, as_xml

_UNIQUE_COUNT = re.compile(rb"""\suniqueCount=["']([0-9]+)""")


class SharedString(NamedTuple):
    text: str
    fragments: Paragraph
    start: int  # Its element's bytes.
    end: int


class SharedStrings:
    """A cell's fragment has the string's text, but the place of its number in the sheet."""

    def __init__(self) -> None:
        self.part = ""
        self.strings: list[SharedString] = []
        self._users: Counter[int] = Counter()
        self._numbers: dict[tuple[str, int], int] = {}  # By a cell's place.

    def show(self, number: int, stored: Fragment) -> Fragment:
        self._users[number] += 1
        self._numbers[stored.part, stored.start] = number
        return stored._replace(text=self.strings[number].text)

    def resolved(self, changes: dict[str, list[Change]], part: Part) -> dict[str, list[Change]]:
        """The changes to cells as changes to the strings.

        Where only some of a string's cells change, they get a copy of it, and its number.
        """
        result: dict[str, list[Change]] = defaultdict(list)
        alike: dict[tuple[int, str], list[Fragment]] = defaultdict(list)
        for name, some in changes.items():
            for fragment, new in some:
                if (number := self._numbers.get((name, fragment.start))) is None:
                    result[name].append((fragment, new))
                else:
                    alike[number, new].append(fragment)
        copies: list[str] = []
        for (number, new), cells in alike.items():
            string = self.strings[number]
            if len(cells) == self._users[number]:
                result[self.part] += changes_to(string.fragments, new)
                continue
            for cell in cells:
                result[cell.part].append((cell, str(len(self.strings) + len(copies))))
            copies.append(_copy(string, new, part.data))
        if copies:
            end = self.strings[-1].end
            result[self.part].append((Fragment("", start=end, end=end), "".join(copies)))
            if count := _UNIQUE_COUNT.search(part.data, 0, self.strings[0].start):
                stated = Fragment("", start=count.start(1), end=count.end(1))
                result[self.part].append((stated, str(len(self.strings) + len(copies))))
        return result


def _copy(string: SharedString, new: str, data: bytes) -> str:
    element = data[string.start : string.end]
    changes = [
        (
            fragment._replace(start=fragment.start - string.start, end=fragment.end - string.start),
            spelt,
        )
        for fragment, spelt in changes_to(string.fragments, new)
    ]
    return spliced(element, changes, as_xml).decode()
