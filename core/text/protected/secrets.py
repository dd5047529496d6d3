"""Passwords, user names and coupons, which stop working with an accent."""

from collections.abc import Iterator
from string import ascii_letters, digits

from core.text.hungarian import COMMON_NAMES
from core.text.protected.skeleton import places_of
from core.text.protected.steps import compiled, line_before, match_at
from core.text.spans import Span

_LONGEST = 64
_PASSWORD_CHARACTERS = (ascii_letters + digits + "!#$%&*+^@?._-").encode()
# Punctuation after a word and before a digit, or where no sentence has it.
_PASSWORD = r"""
    [\w!\#$%&*+^@?.-]*?
    (?: [A-Za-z]{2} [!\#$%&*+^]++ \d | [A-Za-z] (?: [$\#]++ | \d++ [!\#$%&*+^]++ ) \w
      | (?<!\w) \d++ [A-Z][a-z]{3} )
    [\w!\#$%&*+^@?.-]*+
"""
# One word, with no sentence going on from it.
_LONE_VALUE = r"""
    : (?= [ \t]{0,40}+ (?=[^\sA-Za-z]{0,64}+[A-Za-z]) (\S{1,64}+)
          (?: (?<=[.,;])
            | [ \t]{0,40}+ (?: $ | [(/|] | \w{1,30}+: | (?:es|de|ha|vagy|csak|az?)\b ) ) )
"""
_ACCOUNT = r"felhasznalo[i ]{0,2}nev|user|login|nick|skype|insta|fiok|azonosito"
_LABEL = r"""(?i:
    (?: jelsz[oa] | passw | felhasznalo[i ]{0,2}nev | user[ ]?name | kuponkod ) [^:.!?]*+ $
  | (?: \b (?: pass | pwd? | pin | user | login | ssid | wifi | token | secret | kupon )
      | felhasznalo | azonosito | kod | kodja | kulcs ) [ *]*+ $
)"""
_QUOTED_PASSWORD = r"""elsz(?:o|av\w++) (?:[ ]\w++)? [ ] ["'\x82\x83] ([^\s"'\x82\x83]{1,64}+) \S"""
_NAMES = frozenset(COMMON_NAMES.encode().split())
_TITLES = (b"dr", b"id", b"ifj", b"ozv")


def password_around(skeleton: bytes, at: int) -> list[Span]:
    """The word around a position, if it is shaped like a password: "Kiralyno!23"."""
    low = max(at - _LONGEST, 0)
    start = low + len(skeleton[low:at].rstrip(_PASSWORD_CHARACTERS))
    found = compiled(_PASSWORD).match(skeleton, start, at + _LONGEST)
    return [(start, start + len(found[0].rstrip(b".")))] if found else []


def labelled_secrets(skeleton: bytes, start: int, stop: int) -> Iterator[Span]:
    """The values in "Jelszó: kiralyno" and "a jelszó 'kiralyno'"."""
    horizon = stop + 4 * _LONGEST
    colon = start - 1
    while (colon := skeleton.find(b":", colon + 1, stop)) >= 0:
        value = compiled(_LONE_VALUE).match(skeleton, colon, horizon)
        if value and compiled(_LABEL).search(line_before(skeleton, colon)):
            yield value.start(1), value.start(1) + len(value[1].rstrip(b".,;"))
    for at in places_of(b"elsz", skeleton, start, stop):
        if quoted := compiled(_QUOTED_PASSWORD).match(skeleton, at, at + 1 + 3 * _LONGEST):
            yield quoted.span(1)


def is_user_name(skeleton: bytes, start: int, end: int) -> bool:
    """Tell "kovacs.eva" from "szia.mikor", where a space is missing."""
    parts = skeleton[start:end].partition(b"-")[0].split(b".")
    if len(parts) < 2 or not all(parts) or parts[0].lower() in _TITLES:
        return False
    if not b"".join(parts).islower():
        return all(part.lower() in _NAMES for part in parts)
    return not _NAMES.isdisjoint(parts) or bool(
        match_at(rf"(?i:.*(?:{_ACCOUNT}))\w*+:?(?:[ ]\w++)?[ ]$", line_before(skeleton, start), 0)
    )
