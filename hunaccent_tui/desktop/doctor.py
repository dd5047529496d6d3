"""What works here, and what to install. It never writes to the clipboard."""

import sys
from collections.abc import Callable
from contextlib import closing

from core.toolkit import HunaccentError
from hunaccent_tui.desktop import instance, launch_agent
from hunaccent_tui.desktop.chord import saved_chords
from hunaccent_tui.desktop.clipboard import find_clipboard
from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.hotkeys import reserve
from hunaccent_tui.desktop.in_place import find_keyboard
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.notify import notify
from hunaccent_tui.desktop.report import explain, say
from hunaccent_tui.desktop.session import Desktop, current_desktop, own_command
from hunaccent_tui.desktop.setup import gnome, manual
from hunaccent_tui.desktop.setup.autostart import autostart_entry

_INSTALL = "run `hunaccent-clip install`"
# These systems take a notification without a word, also when they will not show it.
_WHERE_TO_ALLOW = {
    "darwin": "Script Editor under System Settings > Notifications (run `display notification "
    '"a"` in Script Editor once if it is not listed), and turn Focus off',
    "win32": "Windows PowerShell under Settings > System > Notifications, and turn Do not disturb "
    "off",
}


class _CannotTellError(Exception):
    """Only the user can see whether this part works."""


def examine() -> bool:
    """Print a line for each part, and say whether all of them work."""
    checks: dict[str, Callable[[], str]] = {
        "desktop": current_desktop,
        "model": _model,
        "clipboard": _clipboard,
        "notifications": _notifications,
        "hotkey": _hotkey,
        "in place": _in_place,
    }
    healthy = True
    for name, check in checks.items():
        try:
            say(f"ok       {name}: {check()}")
        except _CannotTellError as advice:
            say(f"unknown  {name}: {advice}")
        except Exception as error:
            say(f"PROBLEM  {name}: {explain(error)}")
            healthy = False
    return healthy


def _model() -> str:
    from core.toolkit import Restorer

    return f"with your personal words, kerem becomes {Restorer().restore('kerem')}"


def _clipboard() -> str:
    with closing(find_clipboard()) as clipboard:
        clipboard.formats()
    return f"answers, through {clipboard.name}"


def _in_place() -> str:
    try:
        return f"keys are sent through {find_keyboard().name}"
    except LeftAloneError as error:
        raise HunaccentError(error.reason) from None


def _notifications() -> str:
    if notify(_("Notifications work.")):
        if where := _WHERE_TO_ALLOW.get(sys.platform):
            raise _CannotTellError(f"one was sent just now; if you did not see it, allow {where}")
        return "one was sent just now"
    if sys.platform in ("win32", "darwin"):
        raise HunaccentError("the system refused one: check its notification settings")
    raise HunaccentError(
        "none could be sent: install notify-send (libnotify-bin), and, unless your desktop has "
        "one, a notification server such as dunst or mako"
    )


def _hotkey() -> str:
    desktop = current_desktop()
    if desktop is Desktop.MACOS:
        launch_agent.require_access()
    listener = instance.running_listener()
    if listener is not None:
        if autostart_entry(own_command("listen")).is_current():
            return f"{listener.chords}; the listener is running, and starts at login"
        return f"{listener.chords}; the listener is running, but to start it at login, {_INSTALL}"
    if desktop in manual.DESKTOPS:
        return f"the desktop's own shortcut, which cannot be checked; for the steps, {_INSTALL}"
    if desktop is Desktop.GNOME:
        if gnome.is_available() and (installed := gnome.installed_chords()):
            return f"{', '.join(map(str, installed))}, among GNOME's custom shortcuts"
        raise HunaccentError(f"GNOME has no shortcut that starts this program: {_INSTALL}")
    chords = saved_chords()
    reserve(chords)
    raise HunaccentError(f"{chords}: free, but no listener is running: {_INSTALL}")
