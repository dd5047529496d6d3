"""All that the restorer knows of its user, and the one way to notice that it has changed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self

from core.files.settings import FILE_NAME as SETTINGS_FILE
from core.files.settings import config_path, load_settings
from core.personal.learnt import FILE_NAME as LEARNT_FILE
from core.personal.learnt import Choice, read_counts, update_counts, with_choices
from core.personal.words import FILE_NAME as WORDS_FILE
from core.personal.words import PersonalWords

_Stamp = tuple[int, int, int] | None


class Profile:
    """Personal words, and the counts of learnt spellings. Without `load` it stays in memory.

    `words` and `counts` are replaced when their files change, so threads may share a profile.
    """

    def __init__(self, words: PersonalWords | None = None) -> None:
        self.words = PersonalWords() if words is None else words
        self.counts: Mapping[str, int] = {}
        self._stamps: dict[str, _Stamp] | None = None

    @classmethod
    def load(cls) -> Self:
        stamps = {WORDS_FILE: _stamp(WORDS_FILE)}
        profile = cls(PersonalWords.load())
        profile._stamps = stamps
        profile.refresh()
        return profile

    def __bool__(self) -> bool:
        return bool(self.words or self.counts)

    def refresh(self) -> bool:
        """Read again those of the user's files that have changed. True if any has."""
        if self._stamps is None:
            return False
        stamps = {name: _stamp(name) for name in (WORDS_FILE, LEARNT_FILE, SETTINGS_FILE)}
        changed = {name for name in stamps if stamps[name] != self._stamps.get(name)}
        if WORDS_FILE in changed:
            self.words = PersonalWords.load()
        if changed - {WORDS_FILE}:
            in_use = stamps[LEARNT_FILE] and load_settings().learning
            self.counts = read_counts() if in_use else {}
        self._stamps = stamps
        return bool(changed)

    def record_choice(self, spelling: str, instead_of: str, before: str = "") -> None:
        """The user picked a spelling where another was shown, after the text `before`.

        Swapping the two spellings takes the choice back.
        """
        self.record([Choice.of(spelling, instead_of, before)])

    def record(self, choices: Sequence[Choice]) -> None:
        if not choices:
            return
        if self._stamps is None:
            self.counts = with_choices(self.counts, choices)
        elif load_settings().learning:
            self.counts = update_counts(lambda counts: with_choices(counts, choices))


def _stamp(name: str) -> _Stamp:
    with suppress(FileNotFoundError, NotADirectoryError):
        status = config_path(name).stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None
