"""What a key or a column's heading says of its value."""

import re
from functools import lru_cache

from core.text.alphabet import fold

# A key is a secret's if any of its words is one of these, or if its letters hold a stem.
_SECRET_WORDS = frozenset(
    """pass pw pwd psk pin pincode salt token tokens creds mnemonic
    titok titka titkok titkos pinkod tokenek""".split()
)
_SECRET_STEM = re.compile(
    r"""passw(?:or)?[dt] | pass(?:phrase|code) | (?:db|key|store|user|admin)(?:pass|pwd)
      | secret(?!ar) | credential | (?:seed|recovery)phrase | (?:access|auth|api)token
      | (?:api|access|private|licen[cs]e|encryption|signing|master|ssh|wifi)key
      | authorization | securityanswer | biztonsagivalasz
      | jelsz(?:o|av) | jelmondat | (?:api|privat|licenc|titkosito)kulcs""",
    re.VERBOSE,
)
# The last word of a key whose value must reach a program or a server exactly as it is.
_EXACT = frozenset(
    """key keys ssid login user host hostname database db schema dir directory filename font family
    encoding charset locale regex regexp pattern selector query sql command cmd exec entrypoint args
    run script shell if when unless condition expression expr folder bucket branch sheet auth hash
    sku felhasznalo utvonal mappa mappanev munkalap fajlnev kep parancs kod""".split()
)
# These may end a longer word too, as in "dbusername".
_EXACT_ENDINGS = tuple(
    "username loginname kulcs azonosito felhasznalonev belepesinev bejelentkezesinev".split()
)
# Exact too, and found even among the labels of a translation: "slug": "rolunk".
_REFERENCES = frozenset(
    """id ids uid guid uuid url uri href permalink route src dest path paths class classname
    classes ref slug icon image img layout""".split()
)
# Keys whose value says what the values beside it are: {"name": "password", "value": ...}.
_NAMING = frozenset("name key id type kind field variable nev kulcs tipus mezo megnevezes".split())
# Under these, one word is a choice from a fixed list: "kind: Operator".
_CHOICES = frozenset("type types kind mode level status state role policy strategy format".split())
# Keys all of whose descendants are exact.
_EXACT_BRANCHES = frozenset("scripts env environment dependencies enum".split())
_OTHER_LANGUAGE = re.compile(
    r".*\[(?!hu)[a-z]{2,3}(?:[_@][\w@]+)?\]|(?:en|de|fr|es|it|nl|pl|pt|ro|sk|cs)(?:[-_]\w\w)?"
)
_HUNGARIAN = re.compile(r"(?:.*[\[._-])?hu(?:[-_]hu)?\]?", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_LONGEST_KEY = 100
_MOST_WORDS_IN_A_NAME = 4


@lru_cache(4096)
def is_secret(key: str) -> bool:
    """Whether a key, a section or a heading is a secret's. Nothing under it may change.

    >>> [is_secret(key) for key in ("dbPassword", "password_new", "Jelszava", "titkar", "passage")]
    [True, True, True, False, False]
    """
    words = _words(key)
    return not _SECRET_WORDS.isdisjoint(words) or bool(_SECRET_STEM.search("".join(words)))


def names_a_secret(value: str) -> bool:
    """Whether a value or a cell is itself a secret's key, rather than a text about one.

    >>> [names_a_secret(value) for value in ("DB_PASSWORD_OLD", "Wifi jelszo", "Jelszo csere")]
    [True, True, False]
    """
    if len(value) > _LONGEST_KEY or not is_secret(value):
        return False
    *others, last = re.split(r"[\s-]+", value.strip(" \t\n:"))
    is_last = is_secret(last) or not is_secret(" ".join(others))  # As in "API key".
    return is_last and len(others) < _MOST_WORDS_IN_A_NAME


def ends_in_password(key: str) -> bool:
    return "".join(_words(key)[-1:]).endswith(("password", "passwd", "jelszo", "jelszava"))


def names_its_neighbours(key: str) -> bool:
    return "".join(_words(key)[-1:]) in _NAMING


@lru_cache(4096)
def needs_exact_value(key: str) -> bool:
    """
    >>> needs_exact_value("dbUserName"), needs_exact_value("user.label")
    (True, False)
    """
    words = _words(key)
    is_exact = "".join(words[-1:]) in _EXACT or "".join(words[-2:]).endswith(_EXACT_ENDINGS)
    return is_exact or names_a_reference(key) or is_secret(key)


def names_a_reference(key: str) -> bool:
    return "".join(_words(key)[-1:]) in _REFERENCES


def names_a_choice(key: str) -> bool:
    return "".join(_words(key)[-1:]) in _CHOICES


def names_hungarian(key: str) -> bool:
    """
    >>> [names_hungarian(key) for key in ("hu", "Name[hu]", "title_hu", "menu")]
    [True, True, True, False]
    """
    return bool(_HUNGARIAN.fullmatch(key[-_LONGEST_KEY:]))


def holds_no_prose(key: str) -> bool:
    """Whether nothing that is nested under this key is Hungarian prose."""
    return key in _EXACT_BRANCHES or bool(_OTHER_LANGUAGE.fullmatch(key[-_LONGEST_KEY:]))


@lru_cache(4096)
def _words(key: str) -> tuple[str, ...]:
    """For "dbUserName": "db", "user" and "name"."""
    return tuple(fold(word) for word in _WORD.findall(key.title() if key.isupper() else key))
