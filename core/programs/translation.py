"""The user's language, through gettext.

Each of `core`, the editor and the desktop tools has a catalogue, `locale/hu/LC_MESSAGES/NAME.po`.
`python -m tests.catalogues NAME` brings one up to date.
"""

import argparse
import gettext
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from core.basics.errors import HunaccentError
from core.basics.messages import Field, Message
from core.files.settings import LANGUAGES, load_settings


class Catalogue:
    """The messages of one program. The language is looked up when the first is needed."""

    def __init__(self, name: str, folder: Path) -> None:
        self._in = cache(lambda code: gettext.translation(name, folder, [code], fallback=True))

    def gettext(self, message: str, /, **fields: Field) -> str:
        if isinstance(message, Message):
            fields, message = message.fields | fields, message.template
        for name, field in fields.items():
            if isinstance(field, Message):  # Any other text is the user's own.
                fields[name] = self.gettext(field)
        template = message and self._in(language()).gettext(message)
        return template.format(**fields) if fields else template

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return self._in(language()).ngettext(singular, plural, count)


CORE_CATALOGUE = Catalogue("core", Path(__file__).with_name("locale"))
_ = CORE_CATALOGUE.gettext
ngettext = CORE_CATALOGUE.ngettext


def parse_arguments(
    parser: argparse.ArgumentParser, argv: Sequence[str] | None
) -> argparse.Namespace:
    """As `parser.parse_args`, with the help and argparse's own words in the user's language."""
    _translate_help(parser)
    # argparse asks gettext, which goes by the locale alone and has no Hungarian for it.
    english, vars(argparse)["_"] = vars(argparse)["_"], _
    try:
        return parser.parse_args(argv)
    finally:
        vars(argparse)["_"] = english


def _translate_help(parser: argparse.ArgumentParser) -> None:
    for group in parser._action_groups:
        group.title = group.title and _(group.title)
    for action in parser._actions:
        action.help = action.help and _(action.help)
        if isinstance(action.metavar, str):
            action.metavar = _(action.metavar)
        if isinstance(action, argparse._SubParsersAction):
            for choice in action._choices_actions:
                choice.help = choice.help and _(choice.help)
            for command in action.choices.values():
                _translate_help(command)


@cache
def language() -> str:
    """The setting's language, or else the first of the user's that has been translated."""
    # Whoever needs the other settings reports a mistake in them, and needs a language for that.
    with suppress(HunaccentError, OSError):
        if (chosen := load_settings().language) != "auto":
            return chosen
    codes = (name[:2].lower() for name in _locale_names() or _system_languages())
    return next((code for code in codes if code in LANGUAGES), "en")


def _locale_names() -> list[str]:
    """As gettext reads them: LANGUAGE is a list, and of the others the first that is set counts."""
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    listed = [*os.environ.get("LANGUAGE", "").split(":"), next(filter(None, names), "")]
    return list(filter(None, listed))


def _system_languages() -> list[str]:
    """Windows sets no locale variable, nor does macOS outside a terminal."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        from Foundation import NSLocale

        return list(NSLocale.preferredLanguages())
    return []
