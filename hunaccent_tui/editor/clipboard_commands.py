"""Copy, cut and paste: the system's clipboard, or else the terminal's."""

import asyncio
from collections.abc import Awaitable, Callable

from core.toolkit import Location
from hunaccent_tui.desktop import clipboard
from hunaccent_tui.desktop.errors import ClipboardError
from hunaccent_tui.editor.commands import Action
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status


class ClipboardCommands:
    def __init__(
        self,
        page: Page,
        status: Status,
        settle: Callable[[], Awaitable[str]],
        insert: Callable[[str], None],
    ) -> None:
        self._page, self._live, self._status = page, page.live, status
        self._settle, self._insert = settle, insert
        self.copied = ""  # the last text that is known to have reached the clipboard
        self.actions: dict[str, Action] = {
            "copy": self._copy,
            "copy_and_clear": self._copy_and_clear,
            "cut": self._cut,
            "paste": self._paste,
        }

    async def _copy(self) -> None:
        if self._page.selection.is_empty:
            await self._take((0, 0), self._live.end, _("Copied everything to the clipboard."))
        else:
            start, end = sorted(self._page.selection)
            await self._take(start, end, _("Copied the selection to the clipboard."))

    async def _copy_and_clear(self) -> None:
        report = _("Copied everything to the clipboard.")
        await self._take((0, 0), self._live.end, report, remove=True)

    async def _cut(self) -> None:
        start, end = sorted(self._page.selection)
        if start != end:
            await self._take(start, end, _("Copied the selection to the clipboard."), remove=True)
        else:
            end = min((start[0] + 1, 0), self._live.end)
            await self._take(
                (start[0], 0), end, _("Copied the line to the clipboard."), remove=True
            )

    async def _paste(self) -> None:
        try:
            text = await asyncio.to_thread(clipboard.read)
            note = "" if text else _("The clipboard holds no text.")
        except ClipboardError as error:
            text = self._page.app.clipboard
            note = (
                _("Pasted this editor's last copy: {reason}")
                if text
                else _("Use the terminal's paste key: {reason}")
            ).format(reason=error)
        if text:
            self._insert(text)
        self._status.say(note)

    async def _take(
        self, start: Location, end: Location, report: str, remove: bool = False
    ) -> None:
        await self._settle()
        text, look = self._live.shown(start, end), ""
        if not text:
            self._status.say(_("There is nothing to copy."))
            return
        try:
            await asyncio.to_thread(clipboard.write, text)
            self.copied = text
        except ClipboardError as error:
            self._page.app.copy_to_clipboard(text)
            report = _("Only handed to the terminal, which may ignore it: {reason}.")
            self.copied, report, look = "", report.format(reason=error), "error"
        if remove:
            self._live.history.end_run()
            self._page.delete(start, end)
            report += " " + _("{key} brings it back.").format(key=self._status.key_for("undo"))
        self._status.say(report, look)
