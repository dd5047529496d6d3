"""Every command: the footer, the help, the palette and the settings file all read this table."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from core.toolkit import later

Action = Callable[[], Awaitable[None] | None]


class Command(NamedTuple):
    keys: tuple[str, ...]
    title: str
    footer: str = ""


COMMANDS = {
    "next_spelling": Command(("tab",), later("Next spelling of the word"), later("Spelling")),
    "previous_spelling": Command(("shift+tab",), later("Previous spelling of the word")),
    "next_letter": Command(("ctrl+t",), later("Next form of one letter"), later("Letter")),
    "as_typed": Command(("ctrl+o",), later("Put the word back as typed"), later("As typed")),
    "next_doubt": Command(("ctrl+n", "f8"), later("Go to the next doubtful word"), later("Doubt")),
    "previous_doubt": Command(
        ("ctrl+b", "shift+f8", "alt+n"), later("Go to the previous doubtful word")
    ),
    "remember": Command(("ctrl+l",), later("Always spell the word like this")),
    "toggle_restoring": Command(("f2",), later("Switch restoring off or on")),
    "restore": Command(("ctrl+r",), later("Restore the selection, or everything")),
    "explain": Command(("f4",), later("Show or hide why the word was chosen"), later("Why")),
    "explain_paths": Command(("shift+f4", "alt+w"), later("Show or hide the trees' paths")),
    "explain_down": Command(("ctrl+down", "alt+down"), later("Scroll the reasons down")),
    "explain_up": Command(("ctrl+up", "alt+up"), later("Scroll the reasons up")),
    "copy": Command(
        ("ctrl+c", "super+c"), later("Copy the selection, or everything"), later("Copy")
    ),
    "copy_and_clear": Command(
        ("ctrl+g", "alt+g"), later("Copy everything and clear the page"), later("Copy+clear")
    ),
    "cut": Command(("ctrl+x", "super+x"), later("Cut the selection, or the line")),
    "paste": Command(("ctrl+v",), later("Paste from the clipboard")),
    "select_all": Command(("ctrl+a", "f7"), later("Select everything")),
    "undo": Command(("ctrl+z", "super+z"), later("Undo")),
    "redo": Command(("ctrl+y", "ctrl+shift+z", "super+y"), later("Redo")),
    "find": Command(("ctrl+f", "alt+s"), later("Find, whatever the accents and case")),
    "find_next": Command(("f3",), later("Find the next match")),
    "replace": Command(("alt+r", "shift+f2"), later("Find and replace")),
    "open": Command(("alt+o", "shift+f12"), later("Open another file")),
    "save": Command(("ctrl+s",), later("Save the file"), later("Save")),
    "save_as": Command(("f12",), later("Save under another name")),
    "toggle_theme": Command(("f9",), later("Switch between light and dark")),
    "palette": Command(("ctrl+p", "alt+p"), later("Open the command palette"), later("Palette")),
    "help": Command(("f1", "alt+h", "shift+f1"), later("Help"), later("Help")),
    "quit": Command(("ctrl+q", "alt+q", "f10"), later("Quit"), later("Quit")),
}

# A narrow footer drops commands from the end of this list.
FOOTER_BY_NEED = (
    *("help", "quit", "next_spelling", "copy", "next_doubt", "save"),
    *("copy_and_clear", "next_letter", "as_typed", "explain", "palette"),
)


def key_label(key: str) -> str:
    return key.title()


def short_key_label(key: str) -> str:
    return key_label(key).replace("Ctrl+", "^")
