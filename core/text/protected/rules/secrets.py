"""Passwords, user names and coupons, which stop working with an accent."""

import re

from core.text.hungarian import COMMON_NAMES, FUNCTION_WORDS, PREVERBS
from core.text.protected.parts import one_of
from core.text.protected.rule import (
    CAPITALS,
    DIGITS,
    LETTERS,
    WORD_CHARACTERS,
    Letters,
    Rule,
    Scope,
    Sign,
)
from core.text.protected.steps import ScanStep, State, compiled, line_before, match_at
from core.text.spans import NamedSpan

_AFTER_LABEL = "value after a secret's label"
_NAMES = frozenset(COMMON_NAMES.encode().split())
_TITLES = (b"dr", b"id", b"ifj", b"ozv")
_ACCOUNT = r"felhasznalo[i ]{0,2}nev|user|login|nick|skype|insta|fiok|azonosito"

_SYMBOL = r"[!\#$%&*+^]"
_IN_PASSWORD = r"[\w!\#$%&*+^@?.-]"
# Punctuation after a word and before a digit, or where no sentence has it.
_PASSWORD_SHAPE = rf"""
    [A-Za-z]{{2}} {_SYMBOL}++ \d | [A-Za-z] (?: [$\#]++ | \d++ {_SYMBOL}++ ) \w
  | (?<!\w) \d++ [A-Z][a-z]{{3}}
"""

_PLAIN_LABEL = r"jelsz[oa] | passw | felhasznalo[i ]{0,2}nev | user[ ]?name | kuponkod"
_SHORT_LABEL = r"""
    \b (?: pass | pwd? | pin | user | login | ssid | wifi | token | secret | kupon )
  | felhasznalo | azonosito | kod | kodja | kulcs
"""
_LABEL = rf"(?:{_PLAIN_LABEL}) [^:.!?]*+ $ | (?:{_SHORT_LABEL}) [ *]*+ $"
_VALUE = r"(?=[^\sA-Za-z]{0,64}+[A-Za-z]) \S{1,64}+"
_NO_SENTENCE_GOES_ON = r"""
    (?<=[.,;]) | [ \t]{0,40}+ (?: $ | [(/|] | \w{1,30}+: | (?:es|de|ha|vagy|csak|az?)\b )
"""
# It ends at the next line's start, or after that line if it is one word.
_LONE_WORD_BELOW = State(rf"^ (?: [ \t]{{0,40}}+ {_VALUE} (?= [ \t]{{0,40}}+ $ ) )?")

_QUOTE = r"""["'\x82\x83]"""
_OUR_PASSWORD = r"(?i: jelszav (?: am | ad | unk | atok ) | jelsz (?: om | od ) )"
_A_PASSWORD = r"(?i: jelszo | jelszava | jelszavuk | jelszoja | password )"
_A_CODE = r"(?i: kuponkod | belepesi[ ]kod )"
_WHOSE = r"az?[ ] [\w-]+ (?: hoz | hez | nal | nel | ban | ben | on | en | ra | re )"
_FILLER = r"""
    pedig | meg | most | mostantol | ezentul | egyebkent | amugy | mindig | tovabbra | is | csak
  | az (?:,?[ ]hogy)? | a[ ]kovetkezo | legyen | marad | lett | lesz | volt | -
"""
_CLAUSE_END = r"[ ]* (?: $ | [^\w :] | (?: es | de | ha | vagy | csak | volt | lett | lesz )\b )"
# What is said of a password, and so is not the password: a verb, a quality, or a noun that it owns.
_VERB = rf"""
    {one_of(PREVERBS)} (?: \w{{2,}} (?: [djlnrz]t | ik | ul | jar | sz | va | ve | ni ) )?
  | \w{{2,}} (?: odik | ozik | ott | ett | ult | [ijlnrtz]v[ae] | t[au]k | t[ae][mdk] | n[ae]k )
"""
_QUALITY = rf"""
    \w+ (?: t[ae]?l[ae]n | h[ae]to | [ae]ndo | bb | [ao]gos | eges )
  | {one_of("jo uj regi eros gyenge rovid hosszu hibas helyes kotelezo ervenyes titkos tul ures")}
  | {one_of("egyszeru bonyolult konnyu nehez megfelelo egyezik hianyzik valtozik ujra kerem")}
"""
_OWNED_NOUN = r"\w+ (?: asa | ese | ai | ei | ege | aga ) \w* | \w* mezo \w* | \w+ (?:[ae]ben)"
_PREDICATE = rf"(?: {_VERB} | {_QUALITY} | {_OWNED_NOUN} | {one_of(FUNCTION_WORDS)} | a ) \b"
_NO_PREDICATE = rf"(?!{_PREDICATE}) [A-Za-z] \w*+"
_TOLD = rf"""
    (?: [ ] (?: {_FILLER} | {_WHOSE} ) (?![\w-]) ){{0,4}}+
    [ ] [*_]{{0,2}} (?!{_PREDICATE}) (?P<kept> [A-Za-z] [\w!\#$%&*+^@-]*+ )
"""
# In a format, the next paragraph may be the next label, but that would have a capital.
_IN_NEXT_PARAGRAPH = r"(?i: jelsz (?:o|av\w++) | password ) : \n++ (?P<kept> [a-z]\w*+ ) [ ]*+ $"


def passwords_below_labels(skeleton: bytes) -> list[NamedSpan]:
    """For a format's prose, where the rules carry nothing over a line end."""
    if b":\n" not in skeleton:
        return []
    found = compiled(_IN_NEXT_PARAGRAPH).finditer(skeleton)
    return [NamedSpan(*password.span("kept"), _AFTER_LABEL) for password in found]


def is_user_name(skeleton: bytes, start: int, end: int) -> bool:
    """Tell "kovacs.eva" from "szia.mikor", where a space is missing."""
    parts = skeleton[start:end].partition(b"-")[0].split(b".")
    if len(parts) < 2 or not all(parts) or parts[0].lower() in _TITLES:
        return False
    if not b"".join(parts).islower():
        return all(part.lower() in _NAMES for part in parts)
    has_name = not parts[0].isdigit() and not _NAMES.isdisjoint(parts)  # "2024.évi" has none.
    return has_name or bool(
        match_at(rf"(?i:.*(?:{_ACCOUNT}))\w*+:?(?:[ ]\w++)?[ ]$", line_before(skeleton, start), 0)
    )


def _without_full_stop(found: re.Match[bytes]) -> ScanStep:
    return ScanStep([(found.start(), found.start() + len(found[0].rstrip(b".")))], found.end())


def _if_labelled(found: re.Match[bytes]) -> ScanStep | None:
    if not compiled(_LABEL).search(line_before(found.string, found.start()).lower()):
        return None
    if found["value"] is None:
        return ScanStep([], found.end(), _LONE_WORD_BELOW)
    start = found.start("value")
    return ScanStep([(start, start + len(found["value"].rstrip(b".,;")))], found.end())


def _if_one_is_meant(found: re.Match[bytes]) -> ScanStep | None:
    """With a capital, and no owner or article, "Jelszó emlékeztető" is a label."""
    has_article = compiled(r"(?i: \baz? (?:[ ]\S++){0,3} ) [ -] $").search
    before = line_before(found.string, found.start())
    if found["ours"] or found[0][:1].islower() or has_article(before):
        return ScanStep([found.span("kept")], found.end("kept"))
    return None


RULES = [
    Rule(
        "password by its shape",
        Scope.MARK,
        [
            Sign(LETTERS + DIGITS + "!#$%&*+^", "!#$%&*+^", WORD_CHARACTERS),
            Sign("", DIGITS, CAPITALS),
        ],
        rf"{_IN_PASSWORD}{{0,128}}? (?:{_PASSWORD_SHAPE}) {_IN_PASSWORD}{{0,64}}+",
        lead=WORD_CHARACTERS + "!#$%&*+^@?.-",
        judge=_without_full_stop,
        stays=["Kiralyno!23", "korte*99", "Kiraly$no", "2024Kiralyno", "⟦Szolo12!Korte⟧."],
        prose=["Szia!Mikor jössz?", "mikor?10 körül"],
    ),
    Rule(
        _AFTER_LABEL,
        Scope.MARK,
        [Sign(LETTERS + DIGITS + " *)", ":", "")],
        rf": [ \t]{{0,40}}+ (?= (?P<value>{_VALUE}) (?:{_NO_SENTENCE_GOES_ON}) | $ )",
        judge=_if_labelled,
        stays=[
            "Jelszó: ⟦kiralyno⟧",
            "a jelszó a wifihez: ⟦kiralyno⟧, de később átírom",
            "Wifi: ⟦Kavezo⟧ / user: ⟦kovacs⟧",
            "Jelszó:\n⟦kiralyno⟧\nüdv",
        ],
        prose=["Hibás jelszó: próbáld újra később", "A jelszó szabályai:\nlegyen hosszú"],
    ),
    Rule(
        "password after a sign",
        Scope.MARK,
        [Letters(b"jelsz"), Letters(b"passw")],
        rf"""(?: {_OUR_PASSWORD} | {_A_PASSWORD} )
             (?: [ ]*+ (?: [-=]> | = | :(?=[ ]\w++[ ]\w) ) [ ]*+ | \t++ )
             (?P<kept> {_NO_PREDICATE} (?: [ ] {_NO_PREDICATE} )? ) [ \t]*+ $""",
        stays=[
            "A jelszó: ⟦sarga bogre⟧",
            "Új jelszó = ⟦kiralyno⟧",
            "jelszó -> ⟦kiralyno⟧",
            "Jelszó\t⟦kiralyno⟧",
        ],
        prose=["Hibás jelszó: próbáld újra", "Jelszó: kötelező mező"],
    ),
    Rule(
        "quoted password",
        Scope.MARK,
        [Letters(b"jelsz")],
        rf".elsz(?:o|av\w++) (?:[ ]\w++)? [ ] {_QUOTE} (?P<kept> (?:(?!{_QUOTE})\S){{1,64}}+ ) \S",
        stays=['Az új jelszavam "⟦tukorfurogep⟧" lett.'],
        prose=['A jelszó "Soha ne add fel" volt.'],
    ),
    Rule(
        "password told in a sentence",
        Scope.MARK,
        [Letters(b"jelsz"), Letters(b"passw"), Letters(b"kuponk"), Letters(b"esi kod")],
        # One's own password may be followed by anything; "a jelszó" must end its clause.
        rf"""\w*? (?: (?P<ours>{_OUR_PASSWORD}) | {_A_PASSWORD} | {_A_CODE} ) {_TOLD}
             (?(ours) | (?={_CLAUSE_END}) )""",
        lead=LETTERS,
        judge=_if_one_is_meant,
        stays=[
            "Az új jelszavam ⟦kiralyno⟧, ne mondd el.",
            "jelszavad mostantól ⟦tukorfurogep⟧ ne felejtsd el",
            "jelszó ⟦kiralyno⟧",
            "a password **⟦kiralyno**⟧",
            "a wifi jelszava ⟦korte⟧",
            "A jelszó a routerhez ⟦Kiralyno⟧ lett.",
            "a jelszavam az, hogy ⟦korte⟧",
            "A kuponkód ⟦nyar⟧, a belépési kód pedig ⟦kiralyno⟧.",
        ],
        prose=[
            "A felhasználó jelszava lejárt.",
            "A jelszavad megváltozott.",
            "A jelszó módosítása nem sikerült.",
            "A jelszó érvénytelen.",
            "A jelszó módosítva.",
            "A jelszavad frissítettük.",
            "A jelszavad túl rövid.",
            "A kuponkód lejárt, a belépési kód érvénytelen.",
            "Jelszó emlékeztető",
            "Elfelejtettem a jelszavam, küldj újat.",
        ],
    ),
]
