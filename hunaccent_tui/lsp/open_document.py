"""A document that the editor has open, and the slow work on it that waits for a pause."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from lsprotocol import types
from pygls.workspace import PositionCodec

from core.toolkit import HostedDocument, HunaccentError, TypedWords, describe
from hunaccent_tui.lsp.messages import _
from hunaccent_tui.lsp.positions import Positions

_PAUSE_SECONDS = 0.4
_SECONDS_PER_LINE = 1e-4  # A long text takes a longer pause before all of it is read again.
_SLICE = 5000  # characters restored between two messages
_FEW_LINES = 500  # Reading so many again, to see what language they are in, costs little.
_READINGS_PER_REPORT = 10

# A reading cannot be stopped, so one that an edit has overtaken must not pile up with others.
_slow_work = ThreadPoolExecutor(1)


async def _slowly(work: Callable[[], object]) -> None:
    await asyncio.get_running_loop().run_in_executor(_slow_work, work)


class Editor(Protocol):
    """What a document tells the editor unasked."""

    def report(self, document: "OpenDocument") -> None: ...
    def retract(self, document: "OpenDocument", edits: list[types.TextEdit]) -> None: ...
    def complain(self, message: str) -> None: ...


class OpenDocument:
    def __init__(
        self,
        item: types.TextDocumentItem,
        hosted: HostedDocument,
        codec: PositionCodec,
        editor: Editor,
    ) -> None:
        self.uri, self.version, self.hosted = item.uri, item.version, hosted
        self.positions = Positions(hosted.held, codec)
        self._editor = editor
        self._is_read, self._is_wanted = asyncio.Event(), asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self.read_again()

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
        self.read_again()
        self._is_wanted.clear()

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
        self._is_wanted.set()
        while not self.is_read:
            await self._is_read.wait()
        return version == self.version

    def read_again(self) -> None:
        if self._task:
            self._task.cancel()
        self._is_read.clear()
        self._is_wanted.set()
        self._task = asyncio.create_task(self._catch_up())
        self._task.add_done_callback(self._report_failure)

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self.version = -1
        self._is_read.set()

    async def _catch_up(self) -> None:
        """Any edit cancels this."""
        await self._pause(_PAUSE_SECONDS)
        await self._retract()
        await self._survey()
        await self._pause(_SECONDS_PER_LINE * len(self.hosted.held))
        self.hosted.follow_restorer()
        await self._read()

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._is_wanted.wait()

    async def _retract(self) -> None:
        """`pelda.` gets an accent, and the editor asks nothing more when `hu` follows."""
        words = TypedWords(self.hosted)
        if words.have_our_accents:
            await _slowly(words.run)
            if edits := [self.positions.edit(word) for word in words.retractions()]:
                self._editor.retract(self, edits)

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

    async def _read(self) -> None:
        """The format, then the quick engine, then the careful one, with new hints now and then."""
        live, reviews = self.hosted.live, 0
        while True:
            while live.catch_up(_SLICE):
                await asyncio.sleep(0)
            reading = live.next_reading()
            if not live.behind:
                self._is_read.set()
                if reading is None or reviews % _READINGS_PER_REPORT == 0:
                    self._editor.report(self)
                reviews += 1
            if reading is None:
                return
            try:
                await _slowly(reading.run)
                live.accept(reading)
            except HunaccentError as error:
                self.hosted.give_up_care()
                message = _("The careful engine is off: {reason}", reason=describe(error))
                self._editor.complain(message)

    def _report_failure(self, task: "asyncio.Task[None]") -> None:
        if not task.cancelled() and (error := task.exception()):
            self._is_read.set()  # Requests must not wait for ever.
            self._editor.complain(repr(error))
