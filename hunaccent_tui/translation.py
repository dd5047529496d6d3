"""The language of the editor and the desktop tools, through gettext.

Each has a catalogue, `locale/hu/LC_MESSAGES/NAME.po`, of the messages in the package NAME.
`python -m tests.catalogues NAME` brings one up to date.
"""

import gettext
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from core.toolkit import LANGUAGES, HunaccentError, load_settings

CATALOGUES = Path(__file__).with_name("locale")


class Catalogue:
    """The messages of one program. The language is looked up when the first is needed."""

    def __init__(self, name: str) -> None:
        self._name = name

    def gettext(self, message: str) -> str:
        return _translations(self._name, language()).gettext(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        return _translations(self._name, language()).ngettext(singular, plural, count)


def later(message: str) -> str:
    """Mark a message in a table for the catalogue; whoever shows it translates it."""
    return message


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


@cache
def _translations(name: str, language: str) -> gettext.NullTranslations:
    return gettext.translation(name, CATALOGUES, [language], fallback=True)
