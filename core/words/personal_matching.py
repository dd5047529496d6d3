"""Finds personal words in a text.

NumPy picks out the words whose first eight letters could belong to an entry; only those are
looked at one by one.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

import numpy as np

from core.text.alphabet import ATTACHED, WORD
from core.text.protected import Span, merged
from core.text.protected.skeleton import skeleton_of
from core.words.personal import bare
from core.words.personal_names import inflections, shared_start

_KEY_LENGTH = 8
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else 0 for byte in range(256)).lower()
_ATTACHED = re.compile(f"[{ATTACHED}]")
_WHOLE_WORD = re.compile(f"(?<![{ATTACHED}]){WORD.pattern}")
_LETTER = re.compile(f".[{ATTACHED}]*")


class Matcher:
    def __init__(self, entries: Mapping[tuple[str, bool], str]) -> None:
        """`entries` holds the spellings by their bare form and by whether they are names."""
        self._entries = {key: entry.lower() for key, entry in entries.items()}
        self._names: dict[str, list[str]] = {}
        self._forms: dict[str, dict[str, list[str]]] = {}
        ranges = []
        for (_, is_name), entry in self._entries.items():
            if is_name:
                self._names.setdefault(bare(shared_start(entry)), []).append(entry)
            start = skeleton_of(shared_start(entry)) if is_name else skeleton_of(entry) + b"\0"
            low, high = (start.ljust(_KEY_LENGTH, pad)[:_KEY_LENGTH] for pad in (b"\0", b"\xff"))
            ranges.append((int.from_bytes(low), int.from_bytes(high) + 1))
        self._bounds = np.array(merged(ranges), np.uint64).ravel()

    def find(self, text: str, protected: Sequence[Span]) -> Iterator[tuple[int, str]]:
        """Where each personal word starts, and its spelling in the typed case."""
        spellings: dict[str, str | None] = {}
        for word in self._candidates(text):
            typed = word[0]
            if typed not in spellings:
                spellings[typed] = self._spelling(typed)
            if spelling := spellings[typed]:
                after = bisect_right(protected, word.start(), key=itemgetter(1))
                if after == len(protected) or protected[after][0] >= word.end():
                    yield word.start(), spelling

    def _candidates(self, text: str) -> Iterator[re.Match[str]]:
        letters = b"\0" + skeleton_of(text).translate(_LETTERS_ONLY) + bytes(_KEY_LENGTH)
        is_letter = np.frombuffer(letters, np.uint8) > 0
        starts = (is_letter[1:] > is_letter[:-1]).nonzero()[0]
        keys = np.ndarray(len(text), ">u8", letters, 1, (1,))[starts]
        likely = self._bounds.searchsorted(keys, "right") % 2 == 1
        if len(starts) and not text.isascii():
            # Decomposed accents shift the letters, so the keys say nothing of such words.
            marks = np.array([mark.start() for mark in _ATTACHED.finditer(text)], np.intp)
            likely[starts.searchsorted(marks) - 1] = True
        return filter(None, (_WHOLE_WORD.match(text, start) for start in starts[likely].tolist()))

    def _spelling(self, typed: str) -> str | None:
        fitted = (_fitted(typed, form) for form in self._forms_of(bare(typed), typed[0].isupper()))
        return next(filter(None, fitted), None)

    def _forms_of(self, key: str, capitalised: bool) -> Iterator[str]:
        """An entry comes before an inflection, and a longer name before a shorter one."""
        for is_name in (True, False) if capitalised else (False,):
            if entry := self._entries.get((key, is_name)):
                yield entry
        if capitalised:
            for length in range(len(key), 1, -1):
                for name in self._names.get(key[:length], ()):
                    yield from self._inflections(name).get(key, ())

    def _inflections(self, name: str) -> dict[str, list[str]]:
        if name not in self._forms:
            forms: dict[str, list[str]] = {}
            for form in dict.fromkeys(inflections(name)):
                forms.setdefault(bare(form), []).append(form)
            self._forms[name] = forms
        return self._forms[name]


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
