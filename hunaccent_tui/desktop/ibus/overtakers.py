"""Characters that would overtake a Tab, in a program that swaps keys which come close together.

After a user name they may be a password, so they are kept until the Tab has had its effect.
"""

import time

_LONGEST = 1.0  # seconds, for a Tab that has no effect


class Overtakers:
    def __init__(self) -> None:
        self.text = ""
        self._until = 0.0

    @property
    def is_keeping(self) -> bool:
        return time.monotonic() < self._until

    def begin(self) -> None:
        self._until = time.monotonic() + _LONGEST

    def end(self) -> str:
        text, self.text, self._until = self.text, "", 0.0
        return text
