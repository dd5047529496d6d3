"""The names and codes that programs read: identifiers, options, hashes and encoded data."""

import re

from core.text.protected.lists import PROGRAM_PARTS, SPECIAL_NAMES
from core.text.protected.parts import one_of
from core.text.protected.rule import (
    CAPITALS,
    DIGITS,
    LETTERS,
    SMALL,
    TOKEN_CHARACTERS,
    WORD_CHARACTERS,
    Rule,
    Scope,
    Sign,
)
from core.text.protected.rules.addresses import COMPOUND, DOT_BEFORE_WORD, without_ending
from core.text.protected.rules.secrets import is_user_name
from core.text.protected.steps import PLAIN, SIGHT, UNTIL_SPACE, ScanStep, protect

LONGEST_TOKEN = 400
MIXED_CASE = "name in mixed case"

_DIGIT_AFTER_LETTER = Sign(LETTERS, DIGITS, "")
_DIGIT_BEFORE_LETTER = Sign("", DIGITS, LETTERS)
_HUMP = Sign(SMALL, CAPITALS, "")
_AFTER_ARTICLE = r"(?: (?<= \b[Aa][ ] ) | (?<= \b[Aa]z[ ] ) )"
_UUID = r"[\dA-Fa-f]{8} (?: -[\dA-Fa-f]{4} ){3} -[\dA-Fa-f]{12}"
_BASE64 = r"[A-Za-z\d+/]"
_BASE64_ROW = rf"(?={_BASE64}*?[a-z][A-Z]) (?={_BASE64}*?\d) {_BASE64}{{32,}}+ =*+"
_BASE64_LAST_ROW = rf"^ (?:{_BASE64}{{4}})*+ (?: {_BASE64}{{2}}== | {_BASE64}{{3}}= ) $"


def _word_with(part: str) -> str:
    return rf"\b (?= \w*? (?:{part}) ) \w++"


def _encoded_data(found: re.Match[bytes]) -> ScanStep:
    goes_on = len(found[0]) >= SIGHT and found.end() < len(found.string)
    has_more = goes_on and found.string[found.end()] in TOKEN_CHARACTERS.encode()
    return protect(*found.span(), UNTIL_SPACE if has_more else PLAIN)


def _qualified_name(compound: re.Match[bytes]) -> ScanStep | None:
    name = compound[0]
    is_package = name.startswith((b"com.", b"org.", b"hu.")) and name.count(b".") > 1
    is_member = b"." in name and (name[:5] in (b"self.", b"this.") or b"_" in name.strip(b"_."))
    return without_ending(compound) if is_package or is_member or b"::" in name else None


def _user_name(compound: re.Match[bytes]) -> ScanStep | None:
    return without_ending(compound) if is_user_name(compound.string, *compound.span()) else None


# In a token that is this long, any rule's trigger calls this one instead.
ENCODED_DATA = Rule(
    "encoded data",
    Scope.TOKEN,
    [_HUMP, Sign("", "+=%", WORD_CHARACTERS)],
    rf"\S{{{LONGEST_TOKEN + 1},}}+",
    judge=_encoded_data,
    stays=["kerdes+valasz=" * 40],
    prose=["nagyon" + "o" * 500],
)

RULES = [
    ENCODED_DATA,
    Rule(
        "base64",
        Scope.TOKEN,
        [_HUMP, Sign(LETTERS + DIGITS + "+/", "=", "= \n")],
        rf"(?<!{_BASE64}) {_BASE64_ROW} | {_BASE64_LAST_ROW}",
        stays=["6DZ1SQh/IZQC46wgaFiJ+GeVHYtdjN7xWqrU4N9XFebDP7Kd+eles/u", "el/ot+A="],
        prose=["hétfő/kedd/szerda/csütörtök/péntek/szombat"],
    ),
    Rule(
        "qualified name",
        Scope.TOKEN,
        [DOT_BEFORE_WORD, Sign(":", ":", WORD_CHARACTERS)],
        COMPOUND,
        judge=_qualified_name,
        stays=["⟦modul.uj_nev⟧, ⟦ter::nev⟧, ⟦self.ertek⟧, ⟦hu.pelda.szamlazo⟧"],
        prose=["várj...most", "hú.de jó"],
    ),
    Rule(
        "member of a class",
        Scope.TOKEN,
        [DOT_BEFORE_WORD],
        rf"{_AFTER_ARTICLE} [A-Z][a-z]{{3,}}+ (?: \.[a-z]\w*+ )++",
        stays=["Az ⟦Ugyfel.nev⟧ üres, a ⟦Szamla.tetel.ar⟧-ból számol"],
        prose=["köszi Péter.még jövök", "a Kr.e. első évben", "ez a baj.még nem jó"],
    ),
    Rule(
        "dotted name before its noun",
        Scope.MARK,
        [DOT_BEFORE_WORD],
        rf"{_AFTER_ARTICLE} [A-Za-z][a-z]{{2,}}+ (?: \.\w++ )++ (?= [ ] {one_of(PROGRAM_PARTS)} )",
        lead=WORD_CHARACTERS,
        stays=["az ⟦ugyfel.nev⟧ mezőben és a ⟦kosar.urit⟧ metódusban"],
        prose=["kész vagyok.új mező kell", "az ált.isk. osztályban", "a HÉT.SZÁMA függvény"],
    ),
    Rule(
        "user name",
        Scope.TOKEN,
        [DOT_BEFORE_WORD],
        COMPOUND,
        judge=_user_name,
        stays=[
            "kovacs.eva",
            "Toth.Peter",
            "a felhasználóneve ⟦piros.korte⟧ lett",
            "a felhasználóneve ⟦1990.korte⟧ lett",
        ],
        prose=["dr.kovács rendel ma", "a 2024.évi jelentés"],
    ),
    Rule(
        "option",
        Scope.TOKEN,
        [Sign(" \t\n([", "-", SMALL + "-")],
        r"(?<![^\s(\[]) (?: --[a-z]{2} [\w-]*+ (?: =\S++ )? | -[a-z]\b )",
        judge=without_ending,
        stays=["a ⟦--kimenet=uj⟧ és az ⟦-o⟧ kapcsoló"],
        prose=["jó -- mondta", "90 -es"],
    ),
    Rule(
        "setting",
        Scope.TOKEN,
        [Sign(WORD_CHARACTERS, "=", "")],
        r"(?<![\w.-]) [A-Za-z_]\w*+ = [a-z][\w.-]*+ (?![:@/\\]) | \b [A-Za-z]\w*+ = (?=[^\s=>])",
        judge=without_ending,
        stays=["írd be, hogy ⟦mod=eles⟧, és ⟦udvozles=⟧Jó napot"],
        prose=["ez=> az"],
    ),
    Rule(
        "hash",
        Scope.TOKEN,
        [_DIGIT_AFTER_LETTER, _DIGIT_BEFORE_LETTER],
        rf"\b (?: {_UUID} | (?=\d) [\da-f]{{7,}}+ \b )",
        stays=["⟦1234abe⟧ ⟦123e4567-face-12d3-abba-426614174000⟧"],
        prose=["10éves", "2010-ben", "2010be"],
    ),
    Rule(
        "number",
        Scope.TOKEN,
        [Sign("eE", "+-", DIGITS), Sign("a", "N", "")],
        r"(?<![\w.]) \d++ (?: \.\d++ )? [eE] [+-] \d++ | \bNaN\b",
        stays=["ár,⟦1.2345E+03⟧,⟦1e-5⟧,⟦NaN⟧,öt"],
        prose=["3-e van"],
    ),
    Rule(
        "identifier",
        Scope.TOKEN,
        [Sign("", "_", ""), _DIGIT_AFTER_LETTER],
        _word_with(r"[^\W_]_++[^\W_] | [A-Za-z]\d") + rf" | \b__{one_of(SPECIAL_NAMES)}__\b",
        stays=["⟦uj_ugyfel⟧-ből ⟦MAX_MERET⟧ ⟦ev2024tel⟧ ⟦a3fe9ab⟧ ⟦__all__⟧"],
        prose=["_dőlt szöveg_ és __ez__"],
    ),
    Rule(
        MIXED_CASE,
        Scope.TOKEN,
        [_HUMP],
        _word_with(r"[a-z][A-Z][a-z] | [a-z]{2}[A-Z]"),
        stays=["⟦getKerdes⟧ ⟦UjUgyfel⟧ ⟦YouTube⟧-ról"],
        prose=["kÖSZÖNÖM"],
    ),
    Rule(
        "plate, coupon or machine",
        Scope.TOKEN,
        [Sign(LETTERS, "-", DIGITS)],
        r"""\b (?: [A-Z]{2,}+ (?: -[A-Z]++ )*+ -\d++ (?: -[A-Z]{4,}+ )?
                 | [A-Za-z]{2,}+ - (?: \d{3,}+ | 0\d ) )""",
        stays=["NYAR-2024", "OSZI-AKCIO-25", "AE-KER-123", "tuzfal-01"],
        prose=["5-TŐL", "hétfő-12"],
    ),
    Rule(
        "English time of day",
        Scope.MARK,
        [Sign(DIGITS, ":", DIGITS)],
        r":\d\d [ ] (?P<kept> AM | am ) \b",
        stays=["10/26/2001 07:17 ⟦AM⟧"],
        prose=["este 7-kor, ám késve"],
    ),
]
