"""The file of learnt spellings: single words and counts, for the user's eyes only.

A word has a capital if it was picked with one, and a leading hyphen if it was an ending on one.
"""

import json
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from core.basics.errors import HunaccentError
from core.files import write_atomically
from core.files.settings import config_path
from core.text.alphabet import LONGEST_WORD, WORD, fold

FILE_NAME = "learnt.json"
VERSION = 1
_MOST_COUNT = 1000


class Choice(NamedTuple):
    spelling: str
    instead_of: str | None  # None if the user's own writing confirms a doubtful spelling

    @classmethod
    def of(cls, spelling: str, instead_of: str | None, before: str = "") -> Self:
        """From words as they stand in a text, after the characters `before`."""
        return cls(as_stored(spelling, before), instead_of and as_stored(instead_of, before))


def as_stored(word: str, before: str) -> str:
    word = unicodedata.normalize("NFC", word.replace("\xad", ""))
    if word[:1].isupper():
        return word.capitalize()
    return "-" * is_ending(before) + word.lower()


def is_ending(before: str) -> bool:
    """Whether a lower-case word after these characters hangs on a hyphen, as in 5-től."""
    return before.endswith("-") and bool(before[-2:-1].strip())


def with_choices(counts: Mapping[str, int], choices: Iterable[Choice]) -> dict[str, int]:
    """A choice first cancels one that went the other way, so a slip is soon forgotten.

    >>> with_choices({"ok": 2}, [Choice("ők", "ok"), Choice("Galton", "Gálton")])
    {'ok': 1, 'Galton': 1}
    """
    counts = dict(counts)
    for spelling, instead_of in choices:
        if spelling == instead_of or not _is_word(spelling):
            continue
        if instead_of and (rejected := _stored_form(counts, instead_of)):
            counts[rejected] -= 1
            if not counts[rejected]:
                del counts[rejected]
        elif stored := _stored_form(counts, spelling):
            # A word that is ever picked without its capital is no name.
            count = counts.pop(stored) + bool(instead_of)
            counts[stored if spelling[0].isupper() else spelling] = min(count, _MOST_COUNT)
        else:
            counts[spelling] = 1
    return counts


def forget(words: Iterable[str]) -> list[str]:
    """Drop every learnt spelling of some words, and return those that went."""
    keys = set(map(family, words))
    gone: list[str] = []

    def without(counts: dict[str, int]) -> dict[str, int]:
        gone.extend(word for word in counts if family(word) in keys)
        return {word: count for word, count in counts.items() if word not in gone}

    update_counts(without)
    return gone


def family(word: str) -> str:
    """What all the spellings of a word share."""
    return fold(word).lstrip("-")


def path() -> Path:
    return config_path(FILE_NAME)


def read_counts() -> dict[str, int]:
    try:
        record = json.loads(path().read_bytes())
        if record["version"] > VERSION:
            raise HunaccentError("{path} is from a newer release of Hunaccent", path=path())
        counts = {word: min(int(count), _MOST_COUNT) for word, count in record["counts"].items()}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise HunaccentError(
            "{path} is damaged: mend it, or drop it with `hunaccent words forget --all`",
            path=path(),
        ) from None
    return {word: count for word, count in counts.items() if count > 0 and _is_word(word)}


def update_counts(change: Callable[[dict[str, int]], dict[str, int]]) -> dict[str, int]:
    """Change the file under a lock, as other programs learn too, and return its new counts."""
    from filelock import FileLock

    path().parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path()}.lock", mode=0o600):
        old = read_counts()
        # Sorted, since the order in which words came would tell of sentences.
        new = dict(sorted(change(old).items()))
        if new != old:
            text = json.dumps({"version": VERSION, "counts": new}, ensure_ascii=False, indent=0)
            write_atomically(path(), f"{text}\n".encode(), mode=0o600)
    return new


def _stored_form(counts: Mapping[str, int], word: str) -> str | None:
    return next((form for form in (word.lower(), word.capitalize()) if form in counts), None)


def _is_word(word: str) -> bool:
    return len(word) <= LONGEST_WORD and bool(WORD.fullmatch(word.removeprefix("-")))
