"""Saving, quitting and the draft: everything that stands between the user and lost text."""

import asyncio
import os
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core.cli.console import describe
from core.errors import HunaccentError
from core.live.line import KEPT, Fragment
from hunaccent_tui.editor.bars import Action
from hunaccent_tui.editor.drafts import Draft, DraftStore
from hunaccent_tui.editor.open_file import OpenFile

if TYPE_CHECKING:
    from hunaccent_tui.editor.app import Editor

# The draft is written in a pause of the typing, or this long after the first unwritten change.
PAUSE_SECONDS = 0.3
LONGEST_WAIT_SECONDS = 2.0


class FileCommands:
    def __init__(self, editor: "Editor", file: OpenFile) -> None:
        self._editor, self._page, self._live = editor, editor.page, editor.live
        self.file = file
        self._saved_step = self._live.history.latest
        self._store = DraftStore(file.path)
        self._writer = ThreadPoolExecutor(1)
        self._seen_revision = self._live.revision
        self._timer: asyncio.TimerHandle | None = None
        self._deadline = 0.0
        self._discarded = False

    @property
    def modified(self) -> bool:
        if self._live.length == 0 and not self.file.text:
            return False
        return self._live.history.latest is not self._saved_step

    def recover_draft(self) -> None:
        try:
            draft, notes = self._store.recover()
        except OSError as error:
            draft, notes = None, [f"Drafts cannot be read: {describe(error)}."]
        if draft:
            self._live.load(draft.content, draft.names, draft.cursor)
            self._page.follow(draft.cursor)
            if self.file.path:
                since = "" if draft.checksum == self.file.checksum else ", which has changed since"
                notes.insert(0, f"{self._editor.key_for('undo')} drops it for the file{since}.")
            notes.insert(0, "Recovered an unsaved draft.")
            self.file = replace(self.file, checksum=draft.checksum)
        if notes:
            self._editor.say(" ".join(notes))

    def schedule_draft(self) -> None:
        if self._live.revision == self._seen_revision:
            return
        self._seen_revision = self._live.revision
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        else:
            self._deadline = loop.time() + LONGEST_WAIT_SECONDS
        moment = min(loop.time() + PAUSE_SECONDS, self._deadline)
        self._timer = loop.call_at(moment, self._write_draft_in_background)

    def write_draft(self) -> "Future[None]":
        """Bring the draft up to date; it is deleted when there is nothing to lose."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._discarded or not self.modified:
            return self._writer.submit(self._store.delete)
        live, cursor = self._live, self._page.cursor_location
        content = live.typed((0, 0), live.end)
        draft = Draft(None, self.file.checksum, content, live.names.spellings, cursor)
        return self._writer.submit(self._store.write, draft)

    def close(self) -> str:
        """Write the last draft, however the editor has ended, and say what became of the text."""
        error = self.write_draft().exception()
        self._store.close()
        if isinstance(error, Exception):
            text = self._live.shown((0, 0), self._live.end) if self.modified else ""
            return f"the draft could not be written: {describe(error)}\n{text}"
        kept = self.modified and not self._discarded
        return "the unsaved text is kept, and returns when you start again" if kept else ""

    async def save(self, then: Action | None = None) -> None:
        if self.file.path:
            await self._save_to(self.file, then)
        else:
            await self.save_as(then)

    async def save_as(self, then: Action | None = None) -> None:
        from hunaccent_tui.editor.dialogs import FileNamePrompt

        async def named(name: str | None) -> None:
            if name:
                path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 (never raises)
                other = OpenFile(path, encoding=self.file.encoding)
                await self._save_to(self.file if path == self.file.path else other, then)

        await self._editor.push_screen(FileNamePrompt(), named)

    async def quit(self) -> None:
        text = self._live.settle()
        safe_in_clipboard = not self.file.path and text == self._editor.clipboard_commands.copied
        if text == self.file.text or safe_in_clipboard:
            self._discard_and_quit()
            return
        await self._ask(
            "The text is not saved.",
            ("ctrl+s", "Save and quit", partial(self.save, self._editor.exit)),
            ("ctrl+k", "Keep it for next time and quit", self._keep_and_quit),
            ("ctrl+d", "Discard it and quit", self._discard_and_quit),
        )

    async def _save_to(self, file: OpenFile, then: Action | None, overwrite: bool = False) -> None:
        assert file.path
        text = self._live.settle()
        self._page.repaint()
        try:
            if not overwrite and file.changed_on_disk():
                await self._ask_before_overwriting(file, then)
                return
            saved = file.saved(text)
        except UnicodeEncodeError as error:
            in_utf8 = partial(
                self._save_to, replace(file, encoding="utf-8", given_encoding=None), then, overwrite
            )
            await self._ask(
                f"Not saved: {file.encoding}, the file's encoding, has no {text[error.start]!r}.",
                ("ctrl+u", "Save as UTF-8", in_utf8),
            )
            return
        except (HunaccentError, OSError) as error:
            elsewhere = f"{self._editor.key_for('save_as')} saves elsewhere"
            self._editor.say(f"Not saved: {describe(error)}. {elsewhere}.", error=True)
            return
        self._agree_with(saved)
        self._editor.say(f"Saved {file.path.name}.")
        if then:
            self._editor.call_next(then)

    async def _ask_before_overwriting(self, file: OpenFile, then: Action | None) -> None:
        assert file.path
        answers: list[tuple[str, str, Action]] = [
            ("ctrl+o", "Overwrite it", partial(self._save_to, file, then, True)),
            ("ctrl+n", "Save under another name", partial(self.save_as, then)),
        ]
        if file.path != self.file.path:
            await self._ask(f"{file.path.name} already exists.", *answers)
            return
        answers.append(("ctrl+r", "Load it; undo brings your text back", self._reload))
        await self._ask(f"{file.path.name} has changed on disk.", *answers)

    def _reload(self) -> None:
        assert self.file.path
        try:
            file = OpenFile.open(self.file.path, self.file.given_encoding)
        except (HunaccentError, OSError) as error:
            self._editor.say(f"Not loaded: {describe(error)}.", error=True)
            return
        self._live.load(Fragment.of(file.text, KEPT), (), (0, 0))
        self._agree_with(file)
        self._page.follow((0, 0))

    def _agree_with(self, file: OpenFile) -> None:
        """The page and the file on disk now hold the same text."""
        moved, self.file = file.path != self.file.path, file
        self._live.history.end_run()
        self._saved_step = self._live.history.latest
        self._write_draft_in_background()
        if moved:
            self._writer.submit(self._store.close)
            self._store = DraftStore(file.path)
        self._page.follow()

    def _keep_and_quit(self) -> None:
        if isinstance(error := self.write_draft().exception(), Exception):
            self._report_draft_failure(error)
        else:
            self._editor.exit()

    def _discard_and_quit(self) -> None:
        self._discarded = True
        self._editor.exit()

    def _write_draft_in_background(self) -> None:
        def finished(result: "asyncio.Future[None]") -> None:
            if isinstance(error := result.exception(), Exception):
                self._report_draft_failure(error)

        asyncio.wrap_future(self.write_draft()).add_done_callback(finished)

    def _report_draft_failure(self, error: Exception) -> None:
        self._editor.say(f"No draft is being kept: {describe(error)}.", error=True)

    async def _ask(self, text: str, *answers: tuple[str, str, Action]) -> None:
        from hunaccent_tui.editor.dialogs import Answer, Question

        await self._editor.push_screen(Question(text, [Answer(*answer) for answer in answers]))
