"""Remembers what the lexicon says of single words. Many are far quicker to look up than one."""

from collections.abc import Callable, Iterable, Sequence
from unicodedata import normalize

_MOST_REMEMBERED = 50_000


class KnownWords:
    """
    >>> known = KnownWords(lambda words: [{"meg": ["még", "meg"]}.get(word, []) for word in words])
    >>> known.look_up(["meg", "mge"])
    >>> known.spellings("meg"), known.knows("meg"), known.knows("mge")
    (['még', 'meg'], True, False)
    """

    def __init__(self, spellings_of: Callable[[Sequence[str]], list[list[str]]]) -> None:
        self._spellings_of = spellings_of
        self._found: dict[str, list[str]] = {}

    def spellings(self, word: str) -> list[str]:
        """The Hungarian words with these bare letters, the commonest first."""
        found = self._found.get(word)
        return list(self._fetched([word])[word] if found is None else found)

    def knows(self, word: str) -> bool:
        return normalize("NFC", word) in self.spellings(word)

    def look_up(self, words: Iterable[str]) -> None:
        """Prepare for questions about these words."""
        if new := [word for word in dict.fromkeys(words) if word not in self._found]:
            self._fetched(new)

    def _fetched(self, words: list[str]) -> dict[str, list[str]]:
        found = dict(zip(words, self._spellings_of(words), strict=True))
        if len(self._found) > _MOST_REMEMBERED:
            self._found = {}
        self._found.update(found)
        return found
