"""Telling terminals, the editors that have one inside, and browsers from other programs."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# Matched against whole parts of a name: `org.gnome.Console` has `org`, `gnome` and `console`.
_TERMINALS = re.compile(
    r"""\w*term | \w*termin\w+ | iterm2 | u?rxvt | st | foot(client)? | kitty | alacritty | ghostty
    | konsole | yakuake | console | kgx | ptyxis | tilix | guake | tilda | blackbox | contour | rio
    | warp | hyper | tabby | termius | termite | putty | mintty | conemu(64)? | conhost | ttermpro
    | consolewindowclass | cascadia | virtualconsoleclass""",
    re.VERBOSE,
)
# These have terminals inside, or copy the whole line when nothing is selected, or paste beside the
# selection.
_CODE_EDITORS = re.compile(
    r"""(vs)?code | (vs)?codium | cursor | windsurf | jetbrains | idea64 | pycharm64 | devenv
    | sublime(text)? | zed | emacs | [gn]?vim | macvim | neovide | obsidian""",
    re.VERBOSE,
)
_BROWSERS = re.compile(
    "firefox|librewolf|waterfox|floorp|zen|chrome|chromium|msedge|brave|opera|vivaldi|arc"
)


def is_browser(names: Iterable[str]) -> bool:
    return _is_named(names, _BROWSERS)


def is_terminal(names: Iterable[str], pid: int | None = None) -> bool:
    return _is_named(names, _TERMINALS) or _runs_a_terminal(pid)


def is_code_editor(names: Iterable[str]) -> bool:
    return _is_named(names, _CODE_EDITORS)


def _is_named(names: Iterable[str], pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.fullmatch, re.findall("[a-z0-9]+", " ".join(names).lower())))


def _runs_a_terminal(pid: int | None) -> bool:
    """On Linux, every terminal holds the master side of a pseudo-terminal open."""
    with suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                if descriptor.readlink().name == "ptmx":
                    return True
    return False
