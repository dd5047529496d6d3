"""What every system's clipboard can do, and the checks that all of them need."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from hunaccent_tui.desktop.clipboard.formats import FormatRole, role_of
from hunaccent_tui.desktop.errors import ClipboardError, NoAnswerError, TooLargeError
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.waiting import wait_until

Contents = dict[str, bytes]  # By the system's name for each format, the best first.
Result = TypeVar("Result")

TIME_LIMIT_SECONDS = 3.0
MAX_BYTES = 256_000_000  # A photograph is offered in a dozen formats, some uncompressed.
# A program reads its paste in several steps, and none tells that it was the last.
PASTE_PAUSE_SECONDS = 0.25
UNSEEN_PASTE_SECONDS = 1.0  # Where its reading cannot be told from a clipboard history's.


class Clipboard(ABC):
    name: str
    needs_crlf = False  # Many Windows programs show lines that end otherwise as one.
    # The formats of plain text, the best first.
    text_formats: tuple[str, ...] = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain")

    @abstractmethod
    def formats(self) -> list[str]:
        """The system's names for the formats on offer."""

    @abstractmethod
    def get(self, format: str) -> bytes | None:
        """One format's content, unless the owner fails to make it."""

    @abstractmethod
    def put(self, contents: Mapping[str, bytes]) -> None:
        """Replace everything; no contents empty the clipboard."""

    @abstractmethod
    def changes(self) -> int:
        """A number that changes with every copy."""

    def lend(self, contents: Mapping[str, bytes], paste: Callable[[], None]) -> bool:
        """Offer contents, hidden from clipboard histories, for one paste.

        Returns when the program has taken them, or False if it has plainly not asked for them.
        """
        raise ClipboardError(_("the clipboard could not be written"))

    def wait_for_change(self, since: int, seconds: float) -> bool:
        return wait_until(lambda: self.changes() != since, seconds)

    def prepare(self) -> None:  # noqa: B027 (most need nothing)
        """Begin whatever would delay the first write."""

    def close(self) -> None:  # noqa: B027
        pass

    def encode(self, text: str) -> bytes:
        return text.encode()

    def decode(self, data: bytes) -> str:
        return data.decode()

    def with_text(self, text: str, others: Mapping[str, bytes]) -> Contents:
        try:
            return {**others, **dict.fromkeys(self.text_formats, self.encode(text))}
        except UnicodeError:
            raise not_unicode() from None

    def read(self, formats: Iterable[str] | None = None) -> str:
        """The clipboard's text, or "" if it has none. Pass its formats if they are known."""
        offered = set(self.formats() if formats is None else formats)
        try:
            for format in self.text_formats:
                if format in offered:
                    return self.decode(self.get(format) or b"")
        except UnicodeError:
            raise not_unicode() from None
        # Programs too old for UTF-8.
        return (self.get("STRING") or b"").decode("latin-1") if "STRING" in offered else ""

    def write(self, text: str, others: Mapping[str, bytes] | None = None) -> None:
        """Put text on the clipboard, beside other formats, and see that it reads back the same."""
        contents = self.with_text(text, others or {})
        if len(contents[self.text_formats[0]]) > MAX_BYTES:
            raise TooLargeError(MAX_BYTES)
        self.put(contents)
        if self.read(contents) != text:
            raise ClipboardError(_("the clipboard did not keep the text"))

    def roles(self) -> dict[str, FormatRole]:
        return {format: role_of(format) for format in self.formats()}

    def save(self, formats: Collection[str]) -> Contents:
        """The contents in these formats, as `put` takes them, but for links."""
        unasked = {format for format in formats if role_of(format) is FormatRole.LINK}
        if unasked:
            unasked.add("com.adobe.pdf")  # Word for Mac makes a bookmark for this too.
        contents, size = {}, 0
        for format in formats:
            if format not in unasked and (data := self.get(format)) is not None:
                contents[format] = data
                if (size := size + len(data)) > MAX_BYTES:
                    raise TooLargeError(MAX_BYTES)
        return contents


def not_unicode() -> ClipboardError:
    return ClipboardError(_("the clipboard's content is not Unicode text"))


def within_time_limit(operation: Callable[[], Result]) -> Result:
    """Run on another thread what Windows and macOS block for as long as the owner hangs."""
    results: list[Result] = []
    failures: list[Exception] = []

    def run() -> None:
        try:
            results.append(operation())
        except Exception as error:
            failures.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(TIME_LIMIT_SECONDS)
    if not results:
        raise failures[0] if failures else NoAnswerError()
    return results[0]
