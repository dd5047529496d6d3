"""Every command: the footer, the help, the palette and the settings file all read this table."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from core.toolkit import later

Action = Callable[[], Awaitable[None] | None]


class Command(NamedTuple):
    keys: tuple[str, ...]
    title: str
    footer: str = ""


# The help and the palette keep this order.
TASKS = {
    later("Proofreading"): {
        "next_doubt": Command(
            ("ctrl+n", "f8"), later("Go to the next doubtful word"), later("Doubt")
        ),
        "previous_doubt": Command(
            ("ctrl+b", "shift+f8", "alt+n"), later("Go to the previous doubtful word")
        ),
        "accept": Command(("f5", "alt+a"), later("Accept the word, and go on"), later("Accept")),
        "next_spelling": Command(("tab",), later("Next spelling of the word"), later("Spelling")),
        "previous_spelling": Command(("shift+tab",), later("Previous spelling of the word")),
        "next_letter": Command(("ctrl+t",), later("Next form of one letter"), later("Letter")),
        "as_typed": Command(("ctrl+o",), later("Put the word back as typed"), later("As typed")),
        "remember": Command(("ctrl+l",), later("Always spell the word like this")),
    },
    later("Restoring"): {
        "restore": Command(("ctrl+r",), later("Restore the selection, or everything")),
        "toggle_restoring": Command(("f2",), later("Switch restoring off or on")),
    },
    later("Files"): {
        "save": Command(("ctrl+s",), later("Save the file"), later("Save")),
        "save_as": Command(("f12",), later("Save under another name")),
        "open": Command(("alt+o", "shift+f12"), later("Open another file")),
        "quit": Command(("ctrl+q", "alt+q", "f10"), later("Quit"), later("Quit")),
    },
    later("Editing"): {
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
    },
    later("Finding"): {
        "find": Command(("ctrl+f", "alt+s"), later("Find, whatever the accents and case")),
        "find_next": Command(("f3",), later("Find the next match")),
        "replace": Command(("alt+r", "shift+f2"), later("Find and replace")),
    },
    later("Reasons"): {
        "explain": Command(("f4",), later("Show or hide why the word was chosen"), later("Why")),
        "explain_down": Command(("ctrl+down", "alt+down"), later("Scroll the reasons down")),
        "explain_up": Command(("ctrl+up", "alt+up"), later("Scroll the reasons up")),
        "explain_paths": Command(("shift+f4", "alt+w"), later("Show or hide the trees' paths")),
    },
    later("The editor"): {
        "help": Command(("f1", "alt+h", "shift+f1"), later("Help"), later("Help")),
        "palette": Command(
            ("ctrl+p", "alt+p"), later("Open the command palette"), later("Palette")
        ),
        "toggle_theme": Command(("f9",), later("Switch between light and dark")),
    },
}
COMMANDS = {name: command for task in TASKS.values() for name, command in task.items()}

# What the footer offers. A narrow one drops commands from the end of its list.
_ALWAYS = ("help", "quit", "next_spelling", "next_doubt")
_IF_THERE_IS_ROOM = ("next_letter", "as_typed", "explain", "palette")
FOOTER_OF_A_PAGE = (*_ALWAYS, "copy", "save", "copy_and_clear", "accept", *_IF_THERE_IS_ROOM)
FOOTER_OF_A_FILE = (*_ALWAYS, "save", "accept", "copy", *_IF_THERE_IS_ROOM)


def key_label(key: str) -> str:
    return key.title()


def short_key_label(key: str) -> str:
    return key_label(key).replace("Ctrl+", "^")
