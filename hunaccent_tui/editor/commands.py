"""Every command: the footer, the help, the palette and the settings file all read this table."""

from typing import NamedTuple


class Command(NamedTuple):
    keys: tuple[str, ...]
    title: str
    footer: str = ""


COMMANDS = {
    "next_spelling": Command(("tab",), "Next spelling of the word", "Spelling"),
    "previous_spelling": Command(("shift+tab",), "Previous spelling of the word"),
    "next_letter": Command(("ctrl+t",), "Next form of one letter", "Letter"),
    "as_typed": Command(("ctrl+o",), "Put the word back as typed", "As typed"),
    "next_doubt": Command(("ctrl+n", "f8"), "Go to the next doubtful word", "Doubt"),
    "previous_doubt": Command(("ctrl+b", "shift+f8"), "Go to the previous doubtful word"),
    "remember": Command(("ctrl+l",), "Remember this spelling in the personal words"),
    "toggle_restoring": Command(("f2",), "Switch restoring off or on"),
    "restore": Command(("ctrl+r",), "Restore the selection, or everything"),
    "explain": Command(("f4",), "Show or hide why the word was chosen", "Why"),
    "explain_down": Command(("ctrl+down", "alt+down"), "Scroll the reasons down"),
    "explain_up": Command(("ctrl+up", "alt+up"), "Scroll the reasons up"),
    "copy": Command(("ctrl+c", "super+c"), "Copy the selection, or everything", "Copy"),
    "copy_and_clear": Command(("ctrl+g",), "Copy everything and clear the page", "Copy+clear"),
    "cut": Command(("ctrl+x", "super+x"), "Cut the selection, or the line"),
    "paste": Command(("ctrl+v",), "Paste from the clipboard"),
    "select_all": Command(("ctrl+a", "f7"), "Select everything"),
    "undo": Command(("ctrl+z", "super+z"), "Undo"),
    "redo": Command(("ctrl+y", "ctrl+shift+z", "super+y"), "Redo"),
    "save": Command(("ctrl+s",), "Save", "Save"),
    "save_as": Command(("f12",), "Save under another name"),
    "toggle_theme": Command(("f9",), "Switch between light and dark"),
    "palette": Command(("ctrl+p",), "Open the command palette", "Palette"),
    "help": Command(("f1",), "Help", "Help"),
    "quit": Command(("ctrl+q",), "Quit", "Quit"),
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
