"""One clipboard back end, behind the checks that every back end needs."""

import time
from collections.abc import Callable
from typing import NamedTuple

from hunaccent_tui.desktop.clipboard.limits import MAX_BYTES, TOO_LARGE, within_time_limit
from hunaccent_tui.desktop.errors import ClipboardError

READ_BACK_SECONDS = 1.0


class Clipboard(NamedTuple):
    """A back end's raw operations. Use them through `read`, `formats` and `write`."""

    name: str
    list_formats: Callable[[], list[str]]
    copy: Callable[[str], None]
    paste: Callable[[], str | None]

    def read(self) -> str:
        """The clipboard's text, or "" if it has none."""
        return within_time_limit(self.paste) or ""

    def formats(self) -> list[str]:
        """The system's names for the formats on offer, where it tells them."""
        return within_time_limit(self.list_formats)

    def write(self, text: str) -> None:
        """Put text on the clipboard, and return once it reads back the same."""
        if len(text.encode(errors="replace")) > MAX_BYTES:
            raise ClipboardError(TOO_LARGE)
        within_time_limit(lambda: self.copy(text))
        # xclip exits a moment before its background half owns the clipboard.
        deadline = time.monotonic() + READ_BACK_SECONDS
        pause = 0.0005
        while not self._holds(text):
            if time.monotonic() > deadline:
                raise ClipboardError(f"the clipboard did not keep the text ({self.name})")
            time.sleep(pause)
            pause *= 2

    def _holds(self, text: str) -> bool:
        try:
            return self.read() == text
        except ClipboardError:
            # The previous content, such as an image, may still be the one answering.
            return False
