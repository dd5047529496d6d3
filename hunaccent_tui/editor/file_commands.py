"""Opening, saving and quitting: everything that stands between the user and lost text."""

import os
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from core.toolkit import KEPT, Fragment, HunaccentError, describe
from hunaccent_tui.editor.commands import Action
from hunaccent_tui.editor.dialogs import FileNamePrompt, Question
from hunaccent_tui.editor.draft_keeper import DraftKeeper
from hunaccent_tui.editor.drafts import Draft
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.open_file import OpenFile
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status


class FileCommands:
    def __init__(
        self,
        page: Page,
        status: Status,
        file: OpenFile,
        settle: Callable[[], Awaitable[str]],
        copied: Callable[[], str],
        opened: Action,
    ) -> None:
        """`copied` gives what is safe on the clipboard; `opened` is called for each later file."""
        self._page, self._live, self._status = page, page.live, status
        self._settle, self._copied, self._opened = settle, copied, opened
        self.file = file
        self._saved_step = self._live.history.latest
        self._seen_revision = self._live.revision
        self._discarded = False
        self.drafts = DraftKeeper(file.path, self._draft, self._report_draft_failure)
        self.actions: dict[str, Action] = {
            "open": self._open,
            "save": self._save,
            "save_as": self._save_as,
            "quit": self._quit,
        }

    @property
    def modified(self) -> bool:
        if self._live.length == 0 and not self.file.text:
            return False
        return self._live.history.latest is not self._saved_step

    async def recover_draft(self) -> None:
        try:
            draft, notes = self.drafts.store.recover()
        except OSError as error:
            draft, notes = (
                None,
                [_("Drafts cannot be read: {reason}.").format(reason=describe(error))],
            )
        if notes:
            self._status.say(" ".join(notes))
        if draft is None:
            return
        only = self.file.accents_only
        content = only.fitted(draft.content) if only else draft.content
        answers: list[tuple[str, str, Action]] = [("d", _("Discard the draft"), self._drop_draft)]
        if content:
            draft = draft._replace(content=content)
            answers.insert(0, ("r", _("Recover the draft"), partial(self._take_up, draft, notes)))
        if self.file.path and (not content or self.drafts.store.outdated_by(self.file.checksum)):
            # The next commit's message, say, has the same file name but nothing else in common.
            question = _("{name} has changed since an unsaved draft of it was left.")
            await self._ask(
                question.format(name=self.file.path.name),
                *answers,
                way_out=(
                    _("Go on with the file, and keep the draft"),
                    partial(self.drafts.move_to, self.file.path),
                ),
            )
        else:
            self._take_up(draft, notes)

    def schedule_draft(self) -> None:
        if self._live.revision != self._seen_revision:
            self._seen_revision = self._live.revision
            self.drafts.schedule()

    def close(self) -> str:
        """Write the last draft, however the editor has ended, and say what became of the text."""
        error = self.drafts.write_now()
        self.drafts.store.close()
        if error:
            text = self._live.shown((0, 0), self._live.end) if self.modified else ""
            failure = _("the draft could not be written: {reason}").format(reason=describe(error))
            return f"{failure}\n{text}"
        kept = self.modified and not self._discarded
        return _("the unsaved text is kept, and returns when you start again") if kept else ""

    def _draft(self) -> Draft | None:
        if self._discarded or not self.modified:
            return None
        live, cursor = self._live, self._page.cursor_location
        content = live.typed((0, 0), live.end)
        return Draft(None, self.file.checksum, content, live.names.spellings, cursor)

    def _take_up(self, draft: Draft, notes: list[str]) -> None:
        self.drafts.store.adopt()
        self._live.load(draft.content, draft.names, draft.cursor)
        self._page.follow(draft.cursor)
        self.file = replace(self.file, checksum=draft.checksum)
        self._status.say(_("Recovered an unsaved draft."))
        if self.file.path:
            self._status.add(
                _("{key} drops it for the file.").format(key=self._status.key_for("undo"))
            )
        for note in notes:
            self._status.add(note)

    def _drop_draft(self) -> None:
        self.drafts.store.adopt()
        self.drafts.write_soon()

    async def _save(self, then: Action | None = None) -> None:
        if self.file.path:
            await self._save_to(self.file, then)
        else:
            await self._save_as(then)

    async def _save_as(self, then: Action | None = None) -> None:
        async def save_to(path: Path) -> None:
            try:
                file = self.file.under(path)
            except HunaccentError as error:
                self._status.say(describe(error), "error")
            else:
                await self._save_to(file, then)

        await self._ask_for_path(_("Save as (Enter saves, Escape goes back):"), save_to)

    async def _open(self) -> None:
        async def open_at(path: Path) -> None:
            # A file is refused before anything is given up for it. A save may yet change it.
            if self._read(path):
                titles = (
                    _("Save and open"),
                    _("Keep it as a draft and open"),
                    _("Discard it and open"),
                )
                await self._leave(partial(self._switch_to, path), *titles)

        await self._ask_for_path(_("Open (Enter opens, Escape goes back):"), open_at)

    async def _quit(self) -> None:
        titles = _("Save and quit"), _("Keep it for next time and quit"), _("Discard it and quit")
        await self._leave(self._exit, *titles)

    async def _exit(self) -> None:
        self._page.app.exit()

    async def _leave(self, then: Callable[[], Awaitable[None]], *titles: str) -> None:
        """Ask about unsaved text. The titles are for saving, keeping and discarding it."""

        async def keep() -> None:
            if error := self.drafts.write_now():
                self._report_draft_failure(error)
            else:
                await then()

        async def discard() -> None:
            self._discarded = True
            await then()

        self._live.finish_word()
        text = self._live.text
        if text == self.file.text or (not self.file.path and text == self._copied()):
            await discard()
        else:
            actions: list[Action] = [partial(self._save, then), keep, discard]
            await self._ask(_("The text is not saved."), *zip("skd", titles, actions, strict=True))

    async def _switch_to(self, path: Path) -> None:
        if file := self._read(path):
            self.drafts.write_now()
            self.drafts.move_to(file.path)
            self.file, self._saved_step, self._page.newline = file, None, file.newline
            self._live.format, self._live.name = None, file.path
            self._live.start_over(file.text, file.accents_only)
            self._page.follow((0, 0))
            self._page.app.call_next(self._opened)
        self._discarded = False

    async def _save_to(self, file: OpenFile, then: Action | None, overwrite: bool = False) -> None:
        assert file.path
        text = await self._settle()
        try:
            if not overwrite and file.changed_on_disk():
                await self._ask_before_overwriting(file, then)
                return
            saved = file.saved(text)
        except UnicodeEncodeError as error:
            in_utf8 = partial(
                self._save_to, replace(file, encoding="utf-8", given_encoding=None), then, overwrite
            )
            question = _("Not saved: {encoding}, the file's encoding, has no {character}.")
            await self._ask(
                question.format(encoding=file.encoding, character=repr(text[error.start])),
                ("u", _("Save as UTF-8"), in_utf8),
            )
            return
        except (HunaccentError, OSError) as error:
            report, key = (
                _("Not saved: {reason}. {key} saves elsewhere."),
                self._status.key_for("save_as"),
            )
            self._status.say(report.format(reason=describe(error), key=key), "error")
            return
        self._agree_with(saved)
        self._status.say(_("Saved {name}.").format(name=file.path.name))
        if then:
            self._page.app.call_next(then)

    async def _ask_before_overwriting(self, file: OpenFile, then: Action | None) -> None:
        assert file.path
        answers: list[tuple[str, str, Action]] = [
            ("o", _("Overwrite it"), partial(self._save_to, file, then, True)),
            ("n", _("Save under another name"), partial(self._save_as, then)),
        ]
        if file.path != self.file.path:
            await self._ask(_("{name} already exists.").format(name=file.path.name), *answers)
            return
        if file.accents_only:
            answers.append(("r", _("Load it, and keep your accents as a draft"), self._reopen))
        else:
            answers.append(("r", _("Load it; undo brings your text back"), self._reload))
        await self._ask(_("{name} has changed on disk.").format(name=file.path.name), *answers)

    async def _reopen(self) -> None:
        assert self.file.path
        await self._switch_to(self.file.path)

    async def _reload(self) -> None:
        assert self.file.path
        file = self._read(self.file.path, self.file.given_encoding, self.file.format)
        if file and file.accents_only:  # It has become a document.
            await self._reopen()
        elif file:
            self._live.load(Fragment.of(file.text, KEPT), (), (0, 0))
            self._agree_with(file)
            self._page.follow((0, 0))

    def _read(
        self, path: Path, encoding: str | None = None, format: str | None = None
    ) -> OpenFile | None:
        try:
            return OpenFile.open(path, encoding, format)
        except (HunaccentError, OSError) as error:
            self._status.say(_("Not opened: {reason}.").format(reason=describe(error)), "error")
            return None

    def _agree_with(self, file: OpenFile) -> None:
        """The page and the file on disk now hold the same text."""
        moved, self.file = file.path != self.file.path, file
        self._live.history.end_run()
        self._saved_step = self._live.history.latest
        self.drafts.write_soon()
        if moved:
            self.drafts.move_to(file.path)
        self._page.follow()

    def _report_draft_failure(self, error: Exception) -> None:
        self._status.say(
            _("No draft is being kept: {reason}.").format(reason=describe(error)), "error"
        )

    async def _ask(
        self,
        text: str,
        *answers: tuple[str, str, Action],
        way_out: tuple[str, Action] | None = None,
    ) -> None:
        await self._page.app.push_screen(Question(text, answers, way_out))

    async def _ask_for_path(self, title: str, use: Callable[[Path], Awaitable[None]]) -> None:
        async def named(name: str | None) -> None:
            if name:
                await use(Path(os.path.expanduser(name)).absolute())  # noqa: PTH111 (never raises)

        await self._page.app.push_screen(FileNamePrompt(title), named)
