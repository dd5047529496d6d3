"""The one-line bars around the page. They take plain strings, which are never read as markup."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from hunaccent_tui.editor.commands import COMMANDS, Action, key_label, short_key_label
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.settings import Keys
from hunaccent_tui.editor.wrapping import printed

_NEEDED_KEYS = 5
_FOOTER_ORDER = sorted(COMMANDS, key=lambda name: name == "quit")


class Chip(NamedTuple):
    text: str
    look: str = "plain"
    action: Action | None = None  # for a click


def percentage(probability: float) -> str:
    return "<1%" if probability < 0.005 else f"{probability:.0%}"


def width_of(chips: Sequence[Chip]) -> int:
    return sum(cell_len(printed(chip.text)) for chip in chips)


class Bar(Widget):
    """Chips from the left, and a note on the right that is never cut."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"bar--{look}" for look in ("plain", "muted", "key", "current", "note")
    }

    def __init__(self, chips: Sequence[Chip] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self._content = (list(chips), "")

    @property
    def text(self) -> str:
        return self.render_line(0).text

    def show(self, chips: Sequence[Chip], note: str = "") -> None:
        if (content := (list(chips), note)) != self._content:
            self._content = content
            self.refresh()

    def fitted(self, chips: list[Chip], width: int) -> list[Chip]:
        return chips

    def render_line(self, y: int) -> Strip:
        note = self._strip([Chip(self._content[1], "note")])
        width = max(0, self.size.width - note.cell_length)
        chips = self._strip(self._visible_chips()).adjust_cell_length(width, self.rich_style)
        return chips + note

    def on_click(self, event: events.Click) -> None:
        x = event.x - self.gutter.left
        for chip in self._visible_chips():
            if 0 <= x < width_of([chip]) and chip.action:
                self.app.call_later(chip.action)
            x -= width_of([chip])

    def _visible_chips(self) -> list[Chip]:
        chips, note = self._content
        return self.fitted(chips, self.size.width - cell_len(note))

    def _strip(self, chips: Sequence[Chip]) -> Strip:
        return Strip(
            Segment(printed(text), self.get_component_rich_style(f"bar--{look}"))
            for text, look, _action in chips
        )


class AlternativesBar(Bar):
    def fitted(self, chips: list[Chip], width: int) -> list[Chip]:
        """Whole choices only, scrolled so that the current one is in view."""
        current = next((index for index, chip in enumerate(chips) if chip.look == "current"), 0)
        first, last = 0, len(chips)
        while width_of(chips[first:last]) > width - 2 and last - first > 1:
            first, last = (first, last - 1) if last > current + 1 else (first + 1, last)
        more = [Chip("…", "muted")]
        return more * (first > 0) + chips[first:last] + more * (last < len(chips))


class KeysBar(Bar):
    """The footer: as many keys as fit, with Ctrl spelt out unless that crowds out a needed one."""

    def __init__(self, keys: Keys, run: Callable[[str], Awaitable[None]]) -> None:
        super().__init__()
        self._keys, self._run = keys, run
        self._by_need: Sequence[str] = ()

    def offer(self, by_need: Sequence[str]) -> None:
        self._by_need = [name for name in by_need if self._keys[name]]
        self.refresh()

    def fitted(self, chips: list[Chip], width: int) -> list[Chip]:
        entries = self._fitting(key_label, width)
        if len(entries) < _NEEDED_KEYS:
            entries = self._fitting(short_key_label, width)
        return [chip for name in _FOOTER_ORDER for chip in entries.get(name, ())]

    def _fitting(self, label: Callable[[str], str], width: int) -> dict[str, list[Chip]]:
        entries, room = {}, width + 2  # The last one's gap may be cut.
        for name in self._by_need:
            run = partial(self._run, name)
            entry = [
                Chip(label(self._keys[name][0]), "key", run),
                Chip(f" {_(COMMANDS[name].footer)}  ", "plain", run),
            ]
            if (room := room - width_of(entry)) < 0:
                break
            entries[name] = entry
        return entries
