"""Tells a Hungarian translation, which exists to hold text, from a program's settings."""

import re
from os import PathLike
from pathlib import PurePath

_HUNGARIAN = r"(?:hu(?:[-_]r?hu)?|hun|hungarian|magyar)"
_LANGUAGE = re.compile(_HUNGARIAN)
# hu/, Apple's hu.lproj/ and Android's values-hu/
_LANGUAGE_FOLDER = re.compile(rf"(?:values-(?:b\+)?)?{_HUNGARIAN}(?:\.lproj|\+hu|-v\d+)?")
_LANGUAGE_IN_NAME = re.compile(rf"^{_HUNGARIAN}[._-]|[._-]{_HUNGARIAN}$")
# Where the platform itself finds a translation by such a name: Java, .NET and Flutter.
_BUNDLE = re.compile(rf".*(?:_{_HUNGARIAN}\.(?:properties|arb)|\.{_HUNGARIAN}\.res[xw])")
_TEXT_WORDS = frozenset(
    """messages message strings labels texts translation translations locale locales localization
    localisation lang langs language languages i18n l10n intl nls
    forditas forditasok nyelv nyelvek szovegek uzenetek""".split()
)
_SETTINGS_WORDS = frozenset(
    """application appsettings bootstrap config configuration conf settings secrets credentials env
    db database datasource jdbc docker compose deploy deployment konfig beallitasok""".split()
)
_RAILS_ROOT = re.compile(rf"""(?:\s++|#.*+|---)*+["']?{_HUNGARIAN}["']?:\s""", re.IGNORECASE)
_FOLDERS_THAT_TELL = 4


def is_translation(name: str | PathLike[str] | None, source: str = "") -> bool:
    """Whether a data file holds an interface's Hungarian texts.

    Its path must name the language, and a suffix alone is not enough.

    >>> [is_translation(name) for name in ("hu.yml", "values-hu/strings.xml", "app_hu.properties")]
    [True, True, True]
    >>> [is_translation(name) for name in ("application-hu.properties", "pelda.hu.json")]
    [False, False]
    """
    path = PurePath(str(name or "").lower())
    folders = path.parts[:-1][-_FOLDERS_THAT_TELL:]
    words = set(re.split(r"[\W_]", path.stem))
    is_among_texts = not _TEXT_WORDS.isdisjoint([*words, *folders])
    if not is_among_texts and not _SETTINGS_WORDS.isdisjoint([*words, *folders[-1:]]):
        return False
    if _LANGUAGE.fullmatch(path.stem) or _BUNDLE.fullmatch(path.name):
        return True
    if _LANGUAGE_IN_NAME.search(path.stem) and (is_among_texts or _RAILS_ROOT.match(source)):
        return True
    # Further up, "hu" may as well begin the name of a Java package.
    return any(map(_LANGUAGE_FOLDER.fullmatch, folders if is_among_texts else folders[-1:]))
