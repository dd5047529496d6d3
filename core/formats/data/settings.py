"""Which of a data file's values are meant for people."""

import re
from pathlib import PurePath

from core.formats.builder import ProseBuilder
from core.formats.code.comments import take_comments
from core.formats.data.keys import holds_no_prose, names_a_choice, needs_exact_value
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import PLAIN, Quoting, take_value
from core.text.spans import Span

# hu.json, messages_hu_HU.properties, hu-HU/common.json; but not pelda.hu.json.
_TRANSLATION = re.compile(r"(?:^|[/_-]|messages\.)hu(?:[-_]hu)?[./]", re.IGNORECASE)


class DataFile:
    """Collects a file's keys, values and comments, because a value may name a later key."""

    def __init__(self, source: str, options: FormatOptions) -> None:
        self.prose = ProseBuilder(source)
        self.keys: set[str] = set()
        self.comments: list[Span] = []
        self._values: list[tuple[str, int, int, Quoting]] = []
        # There, "login" and "password" are the keys of labels.
        path = "/".join(PurePath(options.name or "").parts[-2:])
        self._is_translation = bool(_TRANSLATION.search(path))

    def add_value(self, key: str, start: int, end: int, quoting: Quoting = PLAIN) -> None:
        if not holds_no_prose(key):
            self._values.append((key, start, end, quoting))

    def build(self) -> Prose:
        for key, start, end, quoting in self._values:
            if self._is_translation or not self._is_exact(key, self.prose.source[start:end]):
                take_value(self.prose, start, end, quoting)
        take_comments(self.prose, self.comments, self.keys)
        return self.prose.build()

    def _is_exact(self, key: str, value: str) -> bool:
        if value != key and value in self.keys:
            return True
        if needs_exact_value(key):
            return not (value[:1].isupper() and _is_message(value))
        return " " not in value and names_a_choice(key)


def _is_message(value: str) -> bool:
    """A file of messages may well have "password": "Add meg a jelszavad!"."""
    return value.endswith(tuple(".!?:")) and value.count(" ") > 1
