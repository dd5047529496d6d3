"""Finds personal words in a text, and spells them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from core.personal.finder import WordFinder
from core.personal.inflections import INFLECTED, name_forms, shared_start, word_forms
from core.text.alphabet import ATTACHED, COMPOUND, WORD_MARGIN, fold
from core.text.spans import Span, clipped

_LETTER = re.compile(f".[{ATTACHED}]*")
_COMPOUND = re.compile(COMPOUND)


class Matcher:
    def __init__(self, entries: Sequence[str]) -> None:
        # Each half of a double name also stands alone.
        halves = [half for entry in entries if entry[0].isupper() for half in entry.split("-")]
        self._exact: dict[tuple[str, bool], str] = {}
        self._inflected: dict[str, list[str]] = {}  # by what all their forms start with
        for entry in dict.fromkeys([*(half for half in halves if half[0].isupper()), *entries]):
            word, is_name = entry.removesuffix(INFLECTED).lower(), entry[0].isupper()
            self._exact[fold(word), is_name] = word
            if is_name or entry.endswith(INFLECTED):
                self._inflected.setdefault(fold(shared_start(word)), []).insert(0, entry)
        self._finder = WordFinder(self._exact.values(), self._inflected)

    def find(
        self, typed: str, restored: str, protected: Sequence[Span]
    ) -> Iterator[tuple[int, str]]:
        """Where each personal word starts, and its spelling in the typed case."""
        spellings: dict[tuple[str, str], str | None] = {}
        done = 0
        for word in self._finder.find(typed):
            start = word.start()
            compound = _COMPOUND.match(typed, start, start + WORD_MARGIN)
            end = compound.end() if compound and start >= done else start
            # The longest run of hyphenated words comes first.
            while end >= word.end():
                pair = typed[start:end], restored[start:end]
                if pair not in spellings:
                    spellings[pair] = self._spelling(*pair)
                if (spelling := spellings[pair]) and not clipped(protected, start, end):
                    yield start, spelling
                    done = end
                    break
                end = typed.rfind("-", start, end)

    def _spelling(self, typed: str, restored: str) -> str | None:
        forms = self._forms_of(fold(typed), typed[0].isupper(), restored.lower())
        return next(filter(None, (_fitted(typed, form) for form in forms)), None)

    def _forms_of(self, key: str, capitalised: bool, restored: str) -> Iterator[str]:
        """An entry comes before an inflection, and a longer stem before a shorter one."""
        for is_name in (True, False) if capitalised else (False,):
            if entry := self._exact.get((key, is_name)):
                yield entry
        for length in range(len(key), 1, -1):
            for entry in self._inflected.get(key[:length], ()):
                if capitalised or not entry[0].isupper():
                    forms = _inflections(entry).get(key, [])
                    if entry.endswith(INFLECTED):
                        # Only the context tells logoltak from logolták.
                        ending = restored[len(entry) - 1 :]
                        forms = sorted(forms, key=lambda form: not form.endswith(ending))
                    yield from forms


@lru_cache(512)
def _inflections(entry: str) -> dict[str, list[str]]:
    """An entry's forms, by their bare letters."""
    word = entry.removesuffix(INFLECTED).lower()
    forms = [*name_forms(word)] if entry[0].isupper() else []
    forms += word_forms(word) if entry.endswith(INFLECTED) else ()
    found: dict[str, list[str]] = {}
    for form in dict.fromkeys(forms):
        found.setdefault(fold(form), []).append(form)
    return found


def _fitted(typed: str, form: str) -> str | None:
    """The form in the typed word's case, or None if a typed accent contradicts it."""
    letters = _LETTER.findall(typed)
    if len(letters) != len(form):
        return None
    result = []
    for letter, wanted in zip(letters, form, strict=True):
        plain = letter.replace("\xad", "")
        if plain.isascii():
            cased = wanted.upper() if plain.isupper() else wanted
            result.append(cased + letter[1:] if len(cased) == 1 else letter)
        elif unicodedata.normalize("NFC", plain).lower() == wanted:
            result.append(letter)
        else:
            return None
    return "".join(result)
