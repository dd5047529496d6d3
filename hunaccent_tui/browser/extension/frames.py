"""Answers the frames of web pages. No offsets travel, as JavaScript counts them in UTF-16."""

import re
from collections import defaultdict
from string import ascii_lowercase
from typing import Literal

from core.toolkit import LETTER, HunaccentError, Restorer, Trail
from hunaccent_tui.browser.runtime.restoring import restorer

LONGEST_FIELD = 200_000  # characters, about 70 pages
MOST_FORMATTED = 25_000  # Such text is changed word by word, and the page stands still meanwhile.
_PLAIN_LAST_WORD = re.compile(rf"(?<!\S){LETTER}*\Z")

Step = tuple[Literal["begin", "typed", "finished"], str]


class Frame:
    """It holds the text before the caret while a field is typed in, and nothing afterwards."""

    def __init__(self, restorer: Restorer) -> None:
        self._restorer = restorer
        self._trail: Trail | None = None

    def restore(
        self, before: str, selected: str, after: str, is_formatted: bool = False
    ) -> dict[str, str | bool]:
        """The whole text, with the selected part restored."""
        text = before + selected + after
        if len(text) > LONGEST_FIELD or (is_formatted and len(selected) > MOST_FORMATTED):
            return {"tooLong": True}
        restored = self._restorer.analyse(text, (len(before), len(before) + len(selected)))
        return {"text": restored.text, "skippedProse": bool(restored.notices)}

    def follow(self, steps: list[Step]) -> dict[str, object]:
        """Each step gives the text before the caret, as it stood after a key."""
        trail = self._trail
        for step, before_caret in steps:
            if step == "begin":
                trail = self._trail = Trail(self._restorer, before_caret)
            elif trail:
                (trail.take if step == "finished" else trail.follow)(before_caret)
        if trail is None:  # As after a restart. Guessing would restore what was never typed.
            raise HunaccentError("this run of typing has not begun")
        now, finished = trail.spelt(), trail.finished()
        last_words = {} if trail.ends_outside_prose else self._last_words(trail.typed)
        return {"now": now, "finished": finished, "lastWords": last_words}

    def forget(self) -> None:
        self._trail = None

    def _last_words(self, typed: str) -> dict[str, str]:
        """The last word after each letter that may come next.

        A quick typist presses Enter before the last letter has been answered for.
        """
        line = typed[self._restorer.reach(typed, len(typed), len(typed))[0] :]
        if not (word := _PLAIN_LAST_WORD.search(line)):
            return {}
        lines = "\n".join(line + letter for letter in ascii_lowercase)
        spelt = self._restorer.decider.decide(lines, []).text.split("\n")
        return {key: it[word.start() :] for key, it in zip(ascii_lowercase, spelt, strict=True)}


_frames: defaultdict[int, Frame] = defaultdict(lambda: Frame(restorer()))


def call(frame: int, method: str, values: list[object]) -> object:
    return getattr(_frames[frame], method)(*values)


def close(frame: int) -> None:
    _frames.pop(frame, None)


def warm_up() -> None:
    """The first word loads most of the model, and is not to keep a typist waiting."""
    frame = Frame(restorer())
    frame.follow([("begin", ""), ("typed", "Meg nem tudom, hogy hunaccentesitheto")])
