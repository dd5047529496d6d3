"""A document that the editor has open, and the slow work on it that waits for a pause."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lsprotocol import types
from pygls.workspace import PositionCodec

from core.toolkit import HostedDocument, HunaccentError, TypedWords, describe
from hunaccent_tui.lsp.messages import _
from hunaccent_tui.lsp.positions import Positions

_PAUSE_SECONDS = 0.4
_SLICE = 5000  # characters restored between two messages
_FEW_LINES = 500  # Reading so many again, to see what language they are in, costs little.
_READINGS_PER_REPORT = 10

_Result = TypeVar("_Result")
# A reading cannot be stopped, so one that an edit has overtaken must not pile up with others.
_slow_work = ThreadPoolExecutor(1)


async def _slowly(work: Callable[[], _Result]) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_slow_work, work)


class OpenDocument:
    """`report` is called when it has new hints, and `complain` with a message for the user."""

    def __init__(
        self,
        item: types.TextDocumentItem,
        hosted: HostedDocument,
        codec: PositionCodec,
        report: Callable[["OpenDocument"], None],
        complain: Callable[[str], None],
    ) -> None:
        self.uri, self.version, self.hosted = item.uri, item.version, hosted
        self.positions = Positions(hosted.held, codec)
        self._report, self._complain = report, complain
        self._is_read = asyncio.Event()
        self._task = self._start_reading(0)

    @property
    def is_read(self) -> bool:
        """Whether the quick engine has seen all of this version."""
        return self._is_read.is_set()

    def change(self, version: int, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        self.version = version
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self.hosted.change(*self.positions.stretch(change.range), change.text)
            else:
                self.hosted.change((0, 0), self.hosted.end, change.text)
        self.read_again(_PAUSE_SECONDS)

    async def typed_words(self) -> list[types.TextEdit] | None:
        """The edits for the words just finished; None if the text changes before they are known."""
        version, words = self.version, TypedWords(self.hosted)
        if words:
            await asyncio.to_thread(words.run)
        if version != self.version:
            return None
        return [self.positions.edit(word) for word in words.respellings()]

    async def read_now(self) -> bool:
        """Do not wait for a pause. False if the text changes meanwhile."""
        version = self.version
        if not self.is_read:
            self.read_again(0)
        while not self.is_read:
            await self._is_read.wait()
        return version == self.version

    def read_again(self, delay: float = 0) -> None:
        self._task.cancel()
        self._is_read.clear()
        self._task = self._start_reading(delay)

    def close(self) -> None:
        self._task.cancel()
        self.version = -1
        self._is_read.set()

    def _start_reading(self, delay: float) -> "asyncio.Task[None]":
        def report_failure(task: "asyncio.Task[None]") -> None:
            if not task.cancelled() and (error := task.exception()):
                self._is_read.set()  # Requests must not wait for ever.
                self._complain(repr(error))

        task = asyncio.create_task(self._read(delay))
        task.add_done_callback(report_failure)
        return task

    async def _read(self, delay: float) -> None:
        await asyncio.sleep(delay)
        await self._survey()
        self.hosted.follow_restorer()
        live, count = self.hosted.live, 0
        while True:
            while live.catch_up(_SLICE):
                await asyncio.sleep(0)
            reading = live.next_reading()
            if not live.behind:
                self._is_read.set()
                if reading is None or count % _READINGS_PER_REPORT == 0:
                    self._report(self)
                count += 1
            if reading is None:
                return
            try:
                await _slowly(reading.run)
                live.accept(reading)
            except HunaccentError as error:
                self.hosted.give_up_care()
                self._complain(
                    _("The careful engine is off: {reason}").format(reason=describe(error))
                )

    async def _survey(self) -> None:
        """Read what has been edited, so that the next key need not."""
        surroundings = self.hosted.surroundings
        is_short = len(self.hosted.held) <= _FEW_LINES
        if surroundings.is_edited and not is_short:
            passage = surroundings.passage(self.hosted.run.rows)
            await _slowly(passage.read)
            surroundings.accept(passage)
        if surroundings.is_edited or is_short:
            passage = surroundings.whole()
            await _slowly(passage.read)
            surroundings.accept(passage)
