"""The screens that lie over the page: questions, the file name prompt and the help."""

import asyncio
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, Static

from core.toolkit import settings_path
from hunaccent_tui.editor.bars import Bar, Chip
from hunaccent_tui.editor.commands import TASKS, Action, key_label
from hunaccent_tui.editor.keyboard import working_first
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.settings import Keys
from hunaccent_tui.editor.wrapping import visible


class Question(ModalScreen[None]):
    """Answers are chords, so that someone who types on past a slipped key answers nothing."""

    def __init__(
        self,
        text: str,
        answers: Sequence[tuple[str, str, Action]],
        way_out: tuple[str, Action] | None = None,
    ) -> None:
        """An answer is a letter to press with Ctrl or Alt, a title and an action."""
        super().__init__()
        self.text = text
        self._answers: list[tuple[Sequence[str], str, Action | None]] = [
            (working_first([f"ctrl+{letter}", f"alt+{letter}"]), title, action)
            for letter, title, action in answers
        ]
        title, action = way_out or (_("Back to the text"), None)
        self._answers.append((["escape"], title, action))
        for index, (keys, _title, _action) in enumerate(self._answers):
            self._bindings.bind(",".join(keys), f"answer({index})", priority=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(visible(self.text) + "\n", markup=False)
            for index, (keys, title, _action) in enumerate(self._answers):
                action = partial(self.action_answer, index)
                yield Bar(
                    [Chip(f"{key_label(keys[0]):8}", "key", action), Chip(title, action=action)]
                )

    def action_answer(self, index: int) -> None:
        if self.is_active:
            self.dismiss()
            if action := self._answers[index][2]:
                self.app.call_next(action)


class _FileNames(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        folder, start = os.path.split(value)

        def first_match() -> str | None:
            try:
                entries = Path(os.path.expanduser(folder)).iterdir()  # noqa: PTH111 (never raises)
                return min(path.name for path in entries if path.name.startswith(start))
            except (OSError, ValueError):
                return None

        name = await asyncio.to_thread(first_match) if start else None
        return name and value + visible(name[len(start) :])


class FileNamePrompt(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", priority=True),
        Binding("tab", "complete"),
    ]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(self._question, markup=False)
            names = _FileNames(use_cache=False, case_sensitive=True)
            yield Input(placeholder=_("file name; Tab completes it"), suggester=names)

    def action_complete(self) -> None:
        self.query_one(Input).action_cursor_right()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.is_active:
            self.dismiss(event.value.strip() or None)


class Help(ModalScreen[None]):
    def __init__(self, keys: Keys) -> None:
        super().__init__()
        self._keys = keys
        for key in ("escape", *keys["help"], *keys["quit"]):
            self._bindings.bind(key, "dismiss", priority=True)

    def compose(self) -> ComposeResult:
        introduction = _(
            "Type without accents; they appear as you go. Underlined words are doubtful: jump to "
            "one, change it or accept it, and jump on. The spellings that you pick are learnt. "
            "Text that was already in the file stays as it is until you edit or restore it."
        )
        with VerticalScroll(classes="dialog help") as dialog:
            dialog.border_title, dialog.border_subtitle = "Hunaccent", _("Escape closes")
            yield Static(introduction, markup=False)
            for task, commands in TASKS.items():
                yield Static(_(task), classes="task")
                for name, command in commands.items():
                    yield Bar([Chip(f"{self._label(name):15} ", "key"), Chip(_(command.title))])
            note = _("Keys, the theme, the language and learning can be set in {path}")
            yield Static("\n" + note.format(path=visible(str(settings_path()))), markup=False)

    def _label(self, name: str) -> str:
        keys = [key for key in self._keys[name] if not key.startswith("super+")]
        label = " ".join(map(key_label, (keys or self._keys[name])[:2])) or _("no key")
        return label if len(label) <= 15 else label.split()[0]
