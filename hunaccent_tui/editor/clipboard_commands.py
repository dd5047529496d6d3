"""Copy, cut and paste: the system's clipboard, or else the terminal's."""

import asyncio
from typing import TYPE_CHECKING

from core.live import Location
from hunaccent_tui.desktop.errors import ClipboardError
from hunaccent_tui.editor.open_file import LARGEST, MOST_MEGABYTES

if TYPE_CHECKING:
    from hunaccent_tui.editor.app import Editor


class ClipboardCommands:
    def __init__(self, editor: "Editor") -> None:
        self._editor, self._page, self._live = editor, editor.page, editor.live
        self.copied = ""  # the last text that is known to have reached the clipboard

    async def copy(self) -> None:
        if self._page.selection.is_empty:
            await self._take((0, 0), self._live.end, "everything")
        else:
            await self._take(min(self._page.selection), max(self._page.selection), "the selection")

    async def copy_and_clear(self) -> None:
        await self._take((0, 0), self._live.end, "everything", remove=True)

    async def cut(self) -> None:
        start, end = sorted(self._page.selection)
        if start != end:
            await self._take(start, end, "the selection", remove=True)
        else:
            end = min((start[0] + 1, 0), self._live.end)
            await self._take((start[0], 0), end, "the line", remove=True)

    async def paste(self) -> None:
        from hunaccent_tui.desktop import clipboard

        try:
            text = await asyncio.to_thread(clipboard.read)
            note = "" if text else "The clipboard holds no text."
        except ClipboardError as error:
            text = self._editor.clipboard
            instead = "Pasted this editor's last copy" if text else "Use the terminal's paste key"
            note = f"{instead}: {error}"
        if self.insert(text) or not text:
            self._editor.say(note)

    def insert(self, text: str) -> bool:
        if self._live.length + len(text) > LARGEST:
            self._editor.say(f"Not pasted: the page holds up to {MOST_MEGABYTES} MB.", error=True)
            return False
        if text:
            self._page.write(text)
        return True

    async def _take(self, start: Location, end: Location, what: str, remove: bool = False) -> None:
        from hunaccent_tui.desktop import clipboard

        self._live.settle()
        self._page.repaint()
        text = self._live.shown(start, end)
        if not text:
            self._editor.say("There is nothing to copy.")
            return
        try:
            await asyncio.to_thread(clipboard.write, text)
            self.copied, report, failed = text, f"Copied {what} to the clipboard.", False
        except ClipboardError as error:
            self._editor.copy_to_clipboard(text)
            report = f"Only handed to the terminal, which may ignore it: {error}."
            self.copied, failed = "", True
        if remove:
            self._live.history.end_run()
            self._page.delete(start, end)
            report += f" {self._editor.key_for('undo')} brings it back."
        self._editor.say(report, error=failed)
