"""Personal words and learnt spellings. The page stores them, and gives them to each worker."""

from core import PersonalWords, toolkit
from hunaccent_tui.browser.runtime.restoring import restorer

# What the user is picking for, the spelling that it had at first, and the counts from before.
_latest: tuple[object, str, dict[str, int]] | None = None


def load(words: str, learnt: dict[str, int]) -> None:
    """`words` is the text of a words.txt."""
    global _latest
    restorer().personal_words = PersonalWords(words.splitlines())
    if learnt != counts():
        restorer().personal.counts, _latest = learnt, None


def counts() -> dict[str, int]:
    """Sorted, since the order in which words came would tell of sentences."""
    return dict(sorted(restorer().personal.counts.items()))


def learn(word: object, spelling: str, instead_of: str, before: str) -> None:
    """Of several picks in a row for one word, only the last counts."""
    global _latest
    if _latest is None or _latest[0] != word:
        _latest = word, instead_of, counts()
    _, instead_of, restorer().personal.counts = _latest
    restorer().personal.record_choice(spelling, instead_of, before)


def take_back() -> None:
    """Forget the latest pick."""
    global _latest
    if _latest:
        restorer().personal.counts, _latest = _latest[2], None


def read_words(name: str, data: bytes) -> list[str]:
    return toolkit.decode(data, name, advice=toolkit.CONVERT_IT)[0].splitlines()
