"""Find and replace, in a bar under the page.

The bar takes its keys from the application's one queue, as the page does. Textual's own input box
has a queue of its own, so in a burst the letters after Escape would be lost in it.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial

from textual import events
from textual.widgets.text_area import Selection

from core.toolkit import LinePart, later, search
from hunaccent_tui.editor.bars import Bar, Chip
from hunaccent_tui.editor.commands import Action, key_label
from hunaccent_tui.editor.keyboard import working_first
from hunaccent_tui.editor.messages import _, ngettext
from hunaccent_tui.editor.page import Page
from hunaccent_tui.editor.status import Status

_LONGEST_FIELD = 1000
_WANTED, _REPLACEMENT = range(2)
# By `search.find`'s keyword: the letter to press with Alt or Ctrl, and the title.
_SWITCHES = {
    "whole_words": ("w", later("whole words")),
    "exact_accents": ("e", later("exact accents")),
}


class FindCommands:
    def __init__(self, page: Page, status: Status) -> None:
        self._page, self._live, self._status = page, page.live, status
        self.bar, self.switches_bar = Bar(id="find"), Bar(id="switches")
        self._fields, self._field = ["", ""], _WANTED
        self._replacing = self._types_over = False
        self._switches = dict.fromkeys(_SWITCHES, False)
        self._searched: tuple[object, ...] | None = None  # what was wanted, at which revision
        self.actions: dict[str, Action] = {
            "find": partial(self._open, replacing=False),
            "replace": partial(self._open, replacing=True),
            "find_next": self._find_next,
        }

    @property
    def is_open(self) -> bool:
        return bool(self.bar.display)

    def press(self, event: events.Key) -> bool:
        """Take a key, if it is one of the open bar's."""
        if not self.is_open:
            return False
        keys: dict[str, Action] = {
            "escape": self.close,
            "enter": self._enter,
            "down": partial(self._step, 1),
            "up": partial(self._step, -1),
            "tab": self._switch_field,
            "shift+tab": self._switch_field,
            "backspace": lambda: self._set_field(self._fields[self._field][:-1]),
            "ctrl+u": partial(self._set_field, ""),
            "ctrl+a": self._replace_all,
        }
        for name, (letter, _title) in _SWITCHES.items():
            keys |= dict.fromkeys((f"alt+{letter}", f"ctrl+{letter}"), partial(self._toggle, name))
        if event.key in keys:
            keys[event.key]()
        elif event.is_printable:
            self.insert(event.character or "")
        else:
            return False
        self._page.repaint()
        return True

    def insert(self, text: str) -> None:
        kept = "" if self._types_over else self._fields[self._field]
        self._set_field(kept + " ".join(text.splitlines()))
        self._page.repaint()

    def close(self) -> None:
        if self.is_open:
            self._search()
            self._show_bars(False)
            self._page.matches, self._searched = [], None
            self._status.say("")
            self._page.repaint()

    def follow(self) -> None:
        """Searching waits for the paint, so that a burst of keys costs one search."""
        if not self.is_open:
            return
        self._search()
        chips = []
        for field, label in enumerate([_("Find:"), _("Replace with:")][: 1 + self._replacing]):
            active = field == self._field
            # A long text shows its end, where the typing goes on.
            text = self._fields[field][-max(8, self.bar.size.width // (2 + 2 * self._replacing)) :]
            chips += [
                Chip(f"{label} ", "key"),
                Chip(text, "current" if active and self._types_over else "plain"),
            ]
            chips += [Chip(" ", "current" if active else "plain"), Chip("  ")]
        count, index = len(self._page.matches), self._selected()
        note = f"{'-' if index is None else index + 1}/{count}" if count else _("no match")
        self.bar.show(chips, f" {note}" if self._fields[_WANTED] else "")
        self.switches_bar.show(list(self._switch_chips()))
        if not self._status.message:
            self._status.say(
                _("Tab: other field. Enter replaces, ↓ skips, Ctrl+A replaces all, Escape closes.")
                if self._replacing
                else _("Enter or ↓: next. ↑: previous. Escape closes.")
            )

    def _open(self, replacing: bool) -> None:
        start, end = sorted(self._page.selection)
        if start != end and start[0] == end[0] and not self.is_open:
            self._fields[_WANTED] = self._live.shown(start, end)[:_LONGEST_FIELD]
        self._live.finish_word()
        self._replacing, self._field = replacing, _WANTED
        self._show_bars(True)

    def _show_bars(self, shown: bool) -> None:
        self.bar.display = self.switches_bar.display = self._types_over = shown

    def _switch_chips(self) -> Iterator[Chip]:
        for name, (letter, title) in _SWITCHES.items():
            key = working_first([f"alt+{letter}", f"ctrl+{letter}"])[0]
            toggle = partial(self._toggle, name)
            yield Chip(f"{key_label(key)} ", "key", toggle)
            yield Chip(f"[{'x' if self._switches[name] else ' '}] {_(title)}  ", "plain", toggle)

    def _toggle(self, name: str) -> None:
        self._switches[name] = not self._switches[name]
        self._page.repaint()

    def _find_next(self) -> None:
        if not self.is_open:
            self._show_bars(True)
            self._page.selection = Selection.cursor(max(self._page.selection))
            self._search()
        else:
            self._step(1)

    def _set_field(self, text: str) -> None:
        self._fields[self._field], self._types_over = text[:_LONGEST_FIELD], False

    def _switch_field(self) -> None:
        self._field, self._types_over = (1 - self._field) * self._replacing, True

    def _search(self) -> None:
        wanted = self._fields[_WANTED]
        # The careful engine may change an accent without an edit.
        readings = self._switches["exact_accents"] and self._live.readings_taken
        asked = wanted, *self._switches.values(), self._live.revision, readings
        if self._searched != asked:
            self._searched = asked
            self._page.matches = search.find(self._live, wanted, **self._switches)
            self._select(bisect_left(self._page.matches, min(self._page.selection)))

    def _selected(self) -> int | None:
        (row, start), (last_row, end) = sorted(self._page.selection)
        index = bisect_left(self._page.matches, (row, start))
        found = row == last_row and self._page.matches[index : index + 1] == [(row, start, end)]
        return index if found else None

    def _select(self, index: int) -> None:
        if matches := self._page.matches:
            row, start, end = matches[index % len(matches)]
            self._page.jump_to((row, end))
            self._page.selection = Selection((row, start), (row, end))
        self._page.repaint()

    def _step(self, step: int) -> None:
        self._search()
        self._select((self._selected() or 0) + step)

    def _enter(self) -> None:
        self._search()
        if not self._replacing:
            self._step(1)
        elif self._field == _WANTED:
            self._switch_field()
        elif (index := self._selected()) is not None:
            self._replace(self._page.matches[index : index + 1])

    def _replace_all(self) -> None:
        self._search()
        if not self._replacing:
            self._types_over = True  # As in any text box, it selects the field.
        elif self._page.matches:
            count = self._replace(self._page.matches)
            self.close()
            report = ngettext(
                "Replaced {count} match; {key} undoes it.",
                "Replaced {count} matches; {key} undoes it.",
                count,
            )
            self._status.say(report.format(count=count, key=self._status.key_for("undo")))

    def _replace(self, matches: list[LinePart]) -> int:
        new, (row, start, _end) = self._fields[_REPLACEMENT], matches[0]
        self._page.make_room(sum(len(new) - (match.end - match.start) for match in matches))
        count = search.replace_matches(self._live, matches, new)
        self._page.follow((row, start + len(new)))
        return count
