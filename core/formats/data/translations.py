"""Tells a translation, which exists to hold text, from a program's settings, by its path."""

import re
from itertools import pairwise
from os import PathLike
from pathlib import PurePath

_HUNGARIAN = r"(?:hu(?:[-_]r?hu)?|hun|hungarian|magyar)"
_OTHER_CODES = """af ar ast az be bg bn br bs ca cs cy da de el en eo es et eu fa fi fil fr ga gl he
    hi hr hy id in is it iw ja ka kk ko lb lt lv mk ms mt nb nl nn no pl pt ro ru sc sk sl sq sr sv
    sw ta th tl tr uk ur uz vi zh""".split()
_OTHER = rf"(?:{'|'.join(_OTHER_CODES)})(?:[-_](?:r?[a-z]{{2}}|hans|hant|latn|419))?"
_TEXT_WORDS = frozenset(
    """messages message strings labels texts translation translations locale locales localization
    localisation lang langs language languages i18n l10n intl nls po
    forditas forditasok nyelv nyelvek szovegek uzenetek""".split()
)
_SETTINGS_WORDS = frozenset(
    """application appsettings bootstrap config configuration conf settings secrets credentials env
    db database datasource jdbc docker compose deploy deployment konfig beallitasok""".split()
)
_FOLDERS_THAT_TELL = 4

Name = str | PathLike[str] | None


def is_translation(name: Name, source: str = "") -> bool:
    """Whether a data file holds an interface's Hungarian texts.

    Its path must name the language, and a suffix alone is not enough.

    >>> [is_translation(name) for name in ("hu.yml", "values-hu/strings.xml", "app_hu.properties")]
    [True, True, True]
    >>> [is_translation(name) for name in ("application-hu.properties", "pelda.hu.json")]
    [False, False]
    """
    path = PurePath(str(name or "").lower())
    if _is_named_as_translation(path, _HUNGARIAN, source):
        return True
    around = (path.stem, path.parent.name)
    return not _is_for_settings(path) and any(re.fullmatch(_HUNGARIAN, part) for part in around)


def is_other_translation(name: Name, source: str = "") -> bool:
    """Whether it is another language's. A code alone is too little: "ar.json" may hold prices.

    >>> [is_other_translation(name) for name in ("values-de/a.xml", "lang/ar.json", "ar.json")]
    [True, True, False]
    """
    path = PurePath(str(name or "").lower())
    return _is_named_as_translation(path, _OTHER, source) and not is_translation(name, source)


def _is_named_as_translation(path: PurePath, language: str, source: str) -> bool:
    """Whether the path follows the custom of a platform or a library."""
    android_or_apple = rf"values-(?:b\+)?{language}(?:\+\w++|-v\d++)?|{language}\.lproj"
    java_or_dotnet = rf".*(?:_{language}\.(?:properties|arb)|\.{language}\.res[xw])"
    rails_root = rf"""(?i)(?:[\s\ufeff]++|#.*+|---)*+["']?{language}["']?:\s"""
    is_in_name = re.search(rf"^{language}(?:\.|$)|[._-]{language}$", path.stem)
    if _is_among_texts(path):
        # Further up, a folder "hu" may as well begin the name of a Java package.
        folders = [inner for outer, inner in pairwise(_folders(path)) if outer in _TEXT_WORDS]
        folders.append(path.parent.name)
        if is_in_name or any(re.fullmatch(language, folder) for folder in folders):
            return True
    if re.fullmatch(android_or_apple, path.parent.name):
        return True
    if _is_for_settings(path) and path.suffix != ".resx":  # That holds a window's texts.
        return False
    is_rails = is_in_name and re.match(rails_root, source)
    return bool(is_rails or re.fullmatch(java_or_dotnet, path.name))


def _is_among_texts(path: PurePath) -> bool:
    return not _TEXT_WORDS.isdisjoint([*_words(path), *_folders(path)])


def _is_for_settings(path: PurePath) -> bool:
    return not _SETTINGS_WORDS.isdisjoint([*_words(path), path.parent.name])


def _words(path: PurePath) -> list[str]:
    return re.split(r"[\W_]", path.stem)


def _folders(path: PurePath) -> tuple[str, ...]:
    return path.parts[:-1][-_FOLDERS_THAT_TELL:]
