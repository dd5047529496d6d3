"""Work that a key must not wait for: it runs on other threads, between the paints."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from core.toolkit import HunaccentError
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status

if TYPE_CHECKING:
    from core.toolkit import SlowReading

_Answer = TypeVar("_Answer")
_DOUBTFUL_WORDS = "meg\nsor\nkerek\nhozzatok\nfogadjak"


class SlowReader:
    """Runs the live document's slow readings, those of the screen first."""

    def __init__(self, page: Page, status: Status) -> None:
        self._page, self._live, self._status = page, page.live, status
        self._turn = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self.rereading = False  # Words off the screen may still change.
        self.proofreads_all = False  # or else only the screen
        self._proofread_revision: int | None = None

    @property
    def has_proofread_all(self) -> bool:
        return self._proofread_revision == self._live.revision

    @property
    def idle(self) -> bool:
        return self._task is None or self._task.done()

    def start(self) -> None:
        if self.idle:
            self._task = asyncio.create_task(self._work())

    async def warm_up(self) -> None:
        """Load the careful engine before a word needs it. A reading will report its errors."""
        if self._live.careful:
            with suppress(HunaccentError):
                await asyncio.to_thread(self._live.restorer.restore, _DOUBTFUL_WORDS)

    async def settle(self) -> str:
        """The finished text. The page is still painted while it is being read."""
        self._live.finish_word()
        end = self._live.end_of_new_text
        self._live.catch_up(up_to=end[0])
        while await self._take_turn(lambda: self._live.next_reading(end=end)):
            pass
        self._page.repaint()
        return self._live.settle()

    async def _work(self) -> None:
        while await self._take_turn(self._most_urgent):
            pass

    def _most_urgent(self) -> "SlowReading | None":
        reading = self._live.next_reading(*self._page.in_view, proofread=True)
        if reading is None:
            before = self.rereading, self.has_proofread_all
            reading = self._live.next_reading(proofread=self.proofreads_all)
            self.rereading = bool(reading)
            if self.proofreads_all and not reading and not self._live.behind:
                self._proofread_revision = self._live.revision
            if (self.rereading, self.has_proofread_all) != before:
                self._page.repaint()
        return reading

    async def _take_turn(self, next_reading: Callable[[], "SlowReading | None"]) -> bool:
        async with self._turn:
            reading = next_reading()
            if reading is None:
                return False
            try:
                await asyncio.to_thread(reading.run)
                self._live.accept(reading)
            except HunaccentError as error:
                self._live.attach(self._live.restorer.quick)
                self._status.say(
                    _("The careful engine is off: {reason}").format(reason=error), "error"
                )
            self._page.repaint()
            return True


class SlowAnswer(Generic[_Answer]):
    """The answer to the latest question. Only one is worked out at a time."""

    def __init__(self, arrived: Callable[[], None]) -> None:
        self._arrived = arrived
        self._question: Hashable = None
        self._answer: _Answer | None = None
        self._task: asyncio.Task[None] | None = None

    def to(self, question: Hashable, work: Callable[[], _Answer], slow: bool) -> _Answer | None:
        """None if it is on its way: ask again once `arrived` has been called."""
        if question == self._question:
            return self._answer
        if not slow:
            self._question, self._answer = question, work()
            return self._answer
        if self._task is None:
            self._task = asyncio.create_task(self._work_out(question, work))
        return None

    async def _work_out(self, question: Hashable, work: Callable[[], _Answer]) -> None:
        try:
            answer = await asyncio.to_thread(work)
        except HunaccentError:
            answer = None  # The document's own readings meet the same error, and report it.
        self._question, self._answer, self._task = question, answer, None
        self._arrived()
