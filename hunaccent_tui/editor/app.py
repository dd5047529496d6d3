"""The application: it lays out the widgets, loads the model, and takes input strictly in order."""

import asyncio
import gc
import inspect
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import TextArea

from core.toolkit import (
    FAILED,
    CurrentWord,
    FindEntities,
    HunaccentError,
    LiveDocument,
    describe,
    find_entities,
)
from hunaccent_tui.editor import palette
from hunaccent_tui.editor.background import SlowReader
from hunaccent_tui.editor.bars import Bar, Chip, KeysBar
from hunaccent_tui.editor.clipboard_commands import ClipboardCommands
from hunaccent_tui.editor.commands import (
    COMMANDS,
    FOOTER_OF_A_FILE,
    FOOTER_OF_A_PAGE,
    Action,
    key_label,
)
from hunaccent_tui.editor.dialogs import Help
from hunaccent_tui.editor.file_commands import FileCommands
from hunaccent_tui.editor.find_commands import FindCommands
from hunaccent_tui.editor.keyboard import working_first
from hunaccent_tui.editor.messages import _, ngettext
from hunaccent_tui.editor.open_file import OpenFile
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.proofreading import Proofreading
from hunaccent_tui.editor.settings import EditorSettings
from hunaccent_tui.editor.status import Status
from hunaccent_tui.editor.word_commands import PICKING, WordCommands
from hunaccent_tui.editor.word_display import WordDisplay

if TYPE_CHECKING:
    from core.toolkit import Restorer

_NEW_LINE_KEYS = ("enter", "shift+enter", "ctrl+j")
_MOVING_KEYS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(TextArea.BINDINGS)
    if binding.action not in COMMANDS and binding.key != "ctrl+a"
} | {
    "shift+backspace": "delete_left",
    "ctrl+delete": "delete_word_right",
    "ctrl+home": "document_start",
    "ctrl+end": "document_end",
    "ctrl+shift+home": "document_start(True)",
    "ctrl+shift+end": "document_end(True)",
}
_WITHOUT_MODEL = ("undo", "redo", "select_all", "toggle_theme", "palette", "help")
_WHILE_FINDING = ("find", "find_next", "replace", "paste", "undo", "redo")


class Editor(App[str], inherit_bindings=False):
    """Its result is an error for the user to read once the screen is gone."""

    TITLE = "Hunaccent"
    CSS_PATH = "editor.tcss"
    ALLOW_SELECT = False

    def __init__(
        self,
        load_restorer: Callable[[], "Restorer"],
        file: OpenFile,
        settings: EditorSettings,
        find_entities: FindEntities = find_entities,
    ) -> None:
        colourless = "NO_COLOR" in os.environ
        super().__init__(ansi_color=colourless or None)
        self.theme = "ansi-dark" if colourless else settings.theme
        self._load_restorer = load_restorer
        self._loading: asyncio.Task[None] | None = None
        self._keys = {name: working_first(keys) for name, keys in settings.keys.items()}
        self._command_of = {key: name for name, keys in self._keys.items() for key in keys}
        self.live = LiveDocument(None, file.text, file.format, file.path, settings.fix_legacy)
        self.live.find_entities, self.live.accents_only = find_entities, file.accents_only
        self.page = page = Page(self.live, file.newline, self._painted)
        self.status = status = Status(self.live, self._keys)
        self.title_bar = Bar(id="title")
        self.keys_bar = KeysBar(self._keys, self.run_command)
        self.reader = SlowReader(page, status)
        self.words = WordCommands(page, status)
        self.word_display = WordDisplay(page, status, self._pick_by_click)
        self.proofreading = Proofreading(page, status, self.reader, self.words.pick)
        self.finder = FindCommands(page, status)
        clipboard = ClipboardCommands(page, status, self.reader.settle, self._insert)
        self.files = FileCommands(
            page, status, file, self.reader.settle, lambda: clipboard.copied, self._file_opened
        )
        self._actions: dict[str, Action] = {
            **self.words.actions,
            **self.word_display.actions,
            **self.proofreading.actions,
            **self.finder.actions,
            **clipboard.actions,
            **self.files.actions,
            "select_all": page.select_all,
            "redo": page.redo,
            "toggle_theme": self._toggle_theme,
            "palette": self._open_palette,
            "help": self._open_help,
        }

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.page, self.word_display.panel, self.word_display.bar)
        yield from (self.finder.bar, self.finder.switches_bar, self.status, self.keys_bar)

    async def on_mount(self) -> None:
        self.page.focus()
        await self._file_opened()
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, self._killed, number)

    def on_ready(self) -> None:
        self.model_loaded()

    def on_unmount(self) -> None:
        self.words.finish_learning()

    def model_loaded(self) -> "asyncio.Task[None]":
        """Loading starts after the first paint; text typed meanwhile is restored when it ends."""
        self._loading = self._loading or asyncio.create_task(self._load_model())
        return self._loading

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and "alt" in event.key.split("+")[:-1]:
            event.character = None  # Textual gives Alt+X the letter, which would then be typed.
        # Textual sends letters to the widget's queue and bound keys back to the application's,
        # so in a burst letters overtake Backspace. Here one queue handles both.
        on_page = self.page.is_mounted and len(self.screen_stack) == 1 and not event.is_forwarded
        if on_page and isinstance(event, events.Key):
            self.app_focus = True
            with self._changing():
                await self._press(event)
        elif on_page and isinstance(event, events.Paste):
            with self._changing():
                self._insert(event.text)
        else:
            if on_page and isinstance(event, events.MouseDown):
                self._close_finder_unless_clicked(event)
            await super().on_event(event)
            if on_page and isinstance(event, events.MouseUp):
                handled = asyncio.Event()
                if self.page.call_later(handled.set):
                    await handled.wait()

    async def run_command(self, name: str) -> None:
        if name not in _WITHOUT_MODEL:
            await self.model_loaded()
        if self.return_code is not None:
            return
        if name not in (*PICKING, "undo"):
            self.words.learn()
        if name not in _WHILE_FINDING:
            self.finder.close()
        self.status.say("")
        with self._changing():
            if inspect.isawaitable(result := self._actions[name]()):
                await result
        self.page.repaint()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for name, command in COMMANDS.items():
            if name != "palette":
                keys = ", ".join(map(key_label, self._keys[name][:1]))
                yield SystemCommand(_(command.title), keys, partial(self.run_command, name))
        yield SystemCommand(_("Theme"), _("Choose among all themes"), self._choose_theme)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's own palette key must not work inside a dialog."""
        return action != "command_palette"

    def on_app_blur(self) -> None:
        self.words.learn()
        self.live.finish_word()
        self.page.repaint()

    def on_app_focus(self) -> None:
        """The personal words, or what was learnt, may have changed in another window."""
        if self.live.attached:
            profile = self.live.restorer.personal
            before = list(profile.words)
            with self._changing():
                # Learnt choices are for what comes next: text that has been read must hold still.
                if profile.refresh() and list(profile.words) != before:
                    self.live.attach(self.live.restorer)
                    self.page.repaint()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Around all input: it shows errors, and looks after what an edit leaves to do."""
        try:
            yield
        except (HunaccentError, OSError) as error:
            self.status.say(describe(error), "error")
        self.words.learn(only_if_edited=True)
        self.files.schedule_draft()

    async def _press(self, event: events.Key) -> None:
        character = event.character or ""
        if self.finder.press(event):
            return
        if name := self._command_of.get(event.key):
            await self.run_command(name)
        elif action := _MOVING_KEYS.get(event.key):
            # Delete and its kin are meant for the bar, and must not reach the match on the page.
            if not (self.finder.is_open and action.startswith("delete")):
                self.finder.close()
                await self.run_action(action, self.page)
        elif event.key in _NEW_LINE_KEYS:
            self._insert("\n")
        elif event.is_printable or character >= "\xa0":  # joiners and no-break spaces too
            self._insert(character)

    def _close_finder_unless_clicked(self, click: events.MouseDown) -> None:
        if not self.finder.switches_bar.region.contains(click.screen_x, click.screen_y):
            self.finder.close()

    def _pick_by_click(self, word: CurrentWord, typed: str, spelling: str) -> None:
        with self._changing():
            self.words.pick(word, typed, spelling)

    def _insert(self, text: str) -> None:
        if self.finder.is_open:
            self.finder.insert(text)
        else:
            self.page.write(text)

    async def _file_opened(self) -> None:
        self.proofreading.end_round()
        self.keys_bar.offer(FOOTER_OF_A_FILE if self.files.file.path else FOOTER_OF_A_PAGE)
        if self.live.accents_only:
            greeting = _("Only accents change here, and the formatting stays.")
        else:
            greeting = "" if self.files.file.text else _("Type Hungarian without accents.")
        self.status.say(greeting)
        await self.files.recover_draft()
        self.page.count_words()
        self._painted()
        if self.live.attached:
            self._offer_to_restore()

    def _offer_to_restore(self) -> None:
        if self.files.file.text and not self.files.modified:
            self.run_worker(self.words.offer_to_restore())

    async def _load_model(self) -> None:
        def load() -> "Restorer":
            restorer = self._load_restorer()
            # The first answer pays for imports and page faults; a key should not.
            rehearsal = LiveDocument(restorer.quick, "", self.live.format, self.live.name)
            rehearsal.replace((0, 0), (0, 0), "Egy pelda.")
            rehearsal.next_doubtful((0, 0))
            return restorer

        try:
            self.live.attach(await asyncio.to_thread(load))
        except (HunaccentError, OSError) as error:
            self.exit(describe(error), FAILED)
            return
        self.page.repaint()
        self._offer_to_restore()
        self.run_worker(self._load_names())

    async def _load_names(self) -> None:
        try:
            await asyncio.to_thread(self.live.find_entities, "Kis Anna")
        except HunaccentError as error:
            self.live.find_entities = lambda text: ()
            self.status.add(_("Names are not recognised: {reason}").format(reason=error), "error")
        self.word_display.names_ready = True
        await self.reader.warm_up()
        if not self.is_headless:
            gc.freeze()  # or a full collection would go through every loaded module during a key
            gc.enable()
        self.page.repaint()

    def _painted(self) -> None:
        """The bars ask the restorer again, so they wait until the page has been painted."""
        self.proofreading.follow()
        self.files.schedule_draft()
        path, count = self.files.file.path, self.page.word_count
        chips = [Chip(path.name if path else self.TITLE, "key")]
        chips += [Chip("  " + _("not saved"), "muted")] * bool(path and self.files.modified)
        if not self.live.restoring:
            note = _("Restoring is off: {key}").format(key=self.status.key_for("toggle_restoring"))
        elif self.reader.rereading:
            note = _("rereading…")
        else:
            note = ngettext("{count} word", "{count} words", count).format(count=count)
        self.title_bar.show(chips, f" {self._place()}  {note}" if path else f" {note}")
        self.finder.follow()
        self.word_display.follow()
        if self.live.attached:
            self.reader.start()

    def _place(self) -> str:
        """As `hunaccent restore -i` counts them."""
        row, column = self.page.cursor_location
        if self.live.accents_only:
            return _("paragraph {line}", line=row + 1)
        return _("line {line}, column {column}", line=row + 1, column=column + 1)

    def _killed(self, number: int) -> None:
        if number == signal.SIGTERM:
            self.files.drafts.write_now()
            self.exit(return_code=128 + number)
            return
        # The terminal is gone, and an orderly exit would wait forever to write to it.
        self.files.close()
        self.words.finish_learning()
        os._exit(128 + number)

    def _toggle_theme(self) -> None:
        family = "ansi" if self.current_theme.ansi else "textual"
        self.theme = f"{family}-{'light' if self.current_theme.dark else 'dark'}"

    def _choose_theme(self) -> None:
        self.push_screen(palette.themes())

    async def _open_palette(self) -> None:
        await self.push_screen(palette.commands())

    async def _open_help(self) -> None:
        await self.push_screen(Help(self._keys))
