"""The user's own spellings, kept in a plain-text file.

An entry is a word as it should be spelt, so a word to leave alone is simply one without accents.
An entry that starts with a capital is a name: it covers capitalised words only, and its inflected
forms too. Any other entry does so if it ends in a star.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from core.basics.errors import HunaccentError
from core.basics.lazy import computed_once
from core.files import read_text, write_atomically
from core.files.settings import config_path
from core.personal.inflections import INFLECTED
from core.text.alphabet import COMPOUND, LONGEST_WORD, WORD, fold
from core.text.spans import Span, overwritten

if TYPE_CHECKING:
    from core.personal.matching import Matcher

FILE_NAME = "words.txt"
_ENTRY = f"{COMPOUND}[{INFLECTED}]?"  # Compiled on first use: many have no personal words.
_HEADER = """\
# Hunaccent's personal words: one a line, spelt as you want it.
# A word without accents is left alone. A capitalised one is a name, and covers its inflections.
# So does a word with a star after it: log*
"""


def default_path() -> Path:
    return config_path(FILE_NAME)


class PersonalWords:
    """Preferred spellings. Those made without `load` live in memory only."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._saved = False
        self._path: Path | None = None
        self._set_lines(words)

    @classmethod
    def load(cls, path: Path | str | None = None) -> Self:
        """Read a file, by default the user's. A missing file holds no words."""
        words = cls()
        words._saved = True
        words._path = None if path is None else Path(path)
        words._set_lines(_read(words.path)[0].splitlines())
        return words

    @property
    def path(self) -> Path:
        return self._path or default_path()

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries.values())

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_matcher"}

    def add(self, *words: str) -> list[str]:
        """Add words, replacing other spellings of them, and return the entries made."""
        entries = _checked_entries(words)
        self._edit({_key(entry) for entry in entries}, entries)
        return entries

    def remove(self, *words: str) -> list[str]:
        """Remove words, given with or without accents, and return the entries removed."""
        return self._edit({_key(entry) for entry in _checked_entries(words)}, [])

    def covers(self, word: str) -> bool:
        return self.apply(word, word, [])[1] == [(0, len(word))]

    def apply(self, typed: str, restored: str, protected: Sequence[Span]) -> tuple[str, list[Span]]:
        """Overrule a restored text; also give the sorted spans of the words decided here."""
        if not self._entries:
            return restored, []
        found = list(self._matcher.find(typed, restored, protected))
        return overwritten(restored, found), [(start, start + len(word)) for start, word in found]

    @computed_once
    def _matcher(self) -> "Matcher":
        from core.personal.matching import Matcher

        return Matcher(list(self))

    def _set_lines(self, lines: Iterable[str]) -> None:
        self._entries = {_key(entry): entry for line in lines for entry in _entries_of(line)}
        vars(self).pop("_matcher", None)

    def _edit(self, dropped: set[tuple[str, bool]], added: list[str]) -> list[str]:
        if not self._saved:
            lines, removed = _without(list(self), dropped)
            self._set_lines(lines + added)
            return removed
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The file is read again under a lock: another program may have changed it since `load`.
        with FileLock(f"{self.path}.lock"):
            text, encoding = _read(self.path)
            lines, removed = _without((text or _HEADER).splitlines(), dropped)
            if added or removed:
                line_end = "\r\n" if "\r\n" in text else "\n"
                text = "".join(line + line_end for line in lines + added)
                # A legacy code page cannot hold every name.
                data = text.encode(encoding if encoding.startswith("utf") else "utf-8")
                write_atomically(self.path, data)
        self._set_lines(lines + added)
        return removed


def _read(path: Path) -> tuple[str, str]:
    try:
        return read_text(path)
    except FileNotFoundError:
        return "", "utf-8"


def _key(entry: str) -> tuple[str, bool]:
    return fold(entry.removesuffix(INFLECTED)), entry[0].isupper()


def _entries_of(line: str) -> list[str]:
    words = re.findall(
        _ENTRY, unicodedata.normalize("NFC", line.partition("#")[0].replace("\xad", ""))
    )
    return [word for word in words if len(word.removesuffix(INFLECTED)) <= LONGEST_WORD]


def _checked_entries(texts: Iterable[str]) -> list[str]:
    entries = []
    for text in texts:
        if not WORD.search(text) or re.sub(_ENTRY, "", text).strip(" "):
            raise HunaccentError(
                "{text!r} is not a word: a personal word is letters, with hyphens between them",
                text=text,
            )
        if len(found := _entries_of(text)) < len(re.findall(_ENTRY, text)):
            raise HunaccentError("a personal word has at most {limit} letters", limit=LONGEST_WORD)
        entries += found
    return list({_key(entry): entry for entry in entries}.values())


def _without(lines: list[str], dropped: set[tuple[str, bool]]) -> tuple[list[str], list[str]]:
    """The lines less some entries, with their comments kept, and the entries that went."""
    kept, removed = [], []
    for line in lines:
        entries = _entries_of(line)
        gone = [entry for entry in entries if _key(entry) in dropped]
        removed += gone
        if not gone:
            kept.append(line)
            continue
        _, sign, comment = line.partition("#")
        if rest := " ".join([*(entry for entry in entries if entry not in gone), sign + comment]):
            kept.append(rest.strip())
    return kept, removed
