"""Addresses, paths and file names."""

import re

from core.text.hungarian import HYPHENATED_ENDINGS
from core.text.protected.lists import FILE_EXTENSIONS, FOLDERS, TOP_LEVEL_DOMAINS, WORDLIKE_DOMAINS
from core.text.protected.parts import SPELT_OUT_MAIL, VARIABLE
from core.text.protected.rule import (
    DIGITS,
    LETTERS,
    SMALL,
    WORD_CHARACTERS,
    Letters,
    Rule,
    Scope,
    Sign,
)
from core.text.protected.steps import SIGHT, UNTIL_SPACE, ScanStep, compiled, protect
from core.text.spans import Span

_DOMAINS = frozenset(TOP_LEVEL_DOMAINS.encode().split())
_WORDLIKE_DOMAINS = frozenset(WORDLIKE_DOMAINS.encode().split())
_EXTENSIONS = frozenset(FILE_EXTENSIONS.encode().split())
_FOLDERS = frozenset(FOLDERS.encode().split())

_SCHEME = r"[A-Za-z][A-Za-z\d+]{1,15}:// | (?:mailto|magnet|urn):(?=[\w?]) | data:(?=\w++/)"
_WWW = r"(?i:www)\.(?=\w)"
_HOST_AND_PORT = r"[a-z][\w.-]*+ :\d{2,5}"
_NUMERIC_HOST = r"\d++ (?:\.\d++){3} (?::\d++)?"
_HOST = r"\w[\w-]*+ (?: \.\w[\w-]*+ )*+"
# Words joined by dots, slashes and hyphens.
COMPOUND = r"(?<![\w/]) (?: (?<!\.)\. | / | \\ )? \w++ (?: (?: [./\\-] | :: | /\. ) \w++ )*+ /?"
DOT_BEFORE_WORD = Sign("", ".", LETTERS + "7_")  # The 7 is that of .7z.

_URL_CHARACTER = r"""[^\s<>"`|()\[\],;\x1b\x82\x83]"""
_URL_PART = rf"(?: {_URL_CHARACTER} | \( {_URL_CHARACTER}*+ \) | \[ {_URL_CHARACTER}*+ \] (?!\() )"
# A comma before a plain word ends an address, as in a CSV row, unless it stands in the query.
_URL_PATH = rf"(?: (?!\?) {_URL_PART} | [,;] (?= [\w-]*+ (?: [/=&%?] | \.\w ) ) )*+"
_URL_QUERY = rf"\? (?: {_URL_PART} | [,;] )*+"
_URL_REST_IN_CELL = rf"(?: {_URL_PART} | [,;](?=\d) )*+"
_WINDOWS_FOLDER = r"[\w.$~+()-]++ (?: [ ][\w.()-]++ ){0,3} \\++"


_LONGEST_SPELT_OUT = 120


def without_ending(found: re.Match[bytes]) -> ScanStep:
    """Protect a match, but not its closing punctuation, nor a Hungarian ending after a hyphen."""
    return ScanStep([_stem(found.string, *found.span())], found.end())


def _stem(skeleton: bytes, low: int, high: int) -> Span:
    token = skeleton[low:high].rstrip(b".,;:!?'*")
    stem, hyphen, ending = token.rpartition(b"-")
    if hyphen and ending.isalpha() and ending.decode() in HYPHENATED_ENDINGS:
        is_page_name = b"://" in stem and stem.count(b"/") > 2 and not _name_length(stem[-6:])
        if not is_page_name:
            token = stem
    return low, low + len(token)


def _with_rest(opening: re.Match[bytes], rest: str) -> ScanStep:
    """An address goes on past its token, and may go on past what a rule can see."""
    skeleton, (low, high) = opening.string, opening.span()
    horizon = high + SIGHT // 2
    found = compiled(rest).match(skeleton, high, horizon)
    end = found.end() if found else high
    if end == horizon:
        return protect(low, end, UNTIL_SPACE)
    return ScanStep([_stem(skeleton, low, end)], end)


def _web_address(opening: re.Match[bytes]) -> ScanStep:
    in_cell = opening.string.endswith((b",", b";"), 0, opening.start())
    return _with_rest(opening, _URL_REST_IN_CELL if in_cell else f"{_URL_PATH} (?:{_URL_QUERY})?")


def _windows_path(opening: re.Match[bytes]) -> ScanStep:
    return _with_rest(opening, rf"(?: {_WINDOWS_FOLDER} )*+ [\w./$~+-]*+")


def _page_of_domain(compound: re.Match[bytes]) -> ScanStep | None:
    host, slash, _ = compound[0].partition(b"/")
    name, _, domain = host.rpartition(b".")
    has_query = compiled(r"\?[A-Za-z\d]").match(compound.string, compound.end())
    if slash and domain in _WORDLIKE_DOMAINS:
        is_address = len(name) > 3
    else:
        is_address = bool(name and (slash or has_query)) and domain.lower() in _DOMAINS
    return _web_address(compound) if is_address else None


def _domain_or_file(compound: re.Match[bytes]) -> ScanStep | None:
    length = _name_length(compound[0])
    return protect(compound.start(), compound.start() + length) if length else None


def _name_length(compound: bytes) -> int:
    """The length of the domain or file name that the compound starts with, or 0."""
    stem = compound
    while b"." in stem:
        stem, _, tail = stem.rpartition(b".")
        ending = tail.partition(b"-")[0]
        # A capital after a full stop opens a sentence, unless everything is in capitals.
        if ending.isupper() and (len(ending) > 2 or stem.isupper()):
            ending = ending.lower()
        if ending == b"de" and len(stem) <= 3:  # "jó.de", "nem.de"
            continue
        if ending in _EXTENSIONS or ending in _DOMAINS:
            return len(stem) + 1 + len(ending)
    return 0


def _path(compound: re.Match[bytes]) -> ScanStep | None:
    path = compound[0]
    names = path.strip(b"/").split(b"/")
    is_rooted = len(names) > 1 and path != path.strip(b"/")
    has_sign = names[0] in _FOLDERS or is_rooted or b"_" in path.strip(b"_.")
    if b"\\" not in path and not (b"/" in path and has_sign):
        return None
    return _domain_or_file(compound) or without_ending(compound)


def _spelt_out_mail(found: re.Match[bytes]) -> ScanStep | None:
    skeleton, at = found.string, found.start()
    low = max(at - _LONGEST_SPELT_OUT, 0)
    for address in compiled(SPELT_OUT_MAIL).finditer(skeleton, low, at + _LONGEST_SPELT_OUT):
        if address.start() < at < address.end():
            return protect(*address.span())
    return None


RULES = [
    Rule(
        "web address",
        Scope.TOKEN,
        [
            Sign(LETTERS + DIGITS, ":", WORD_CHARACTERS + "/?"),
            Sign("wW", ".", WORD_CHARACTERS),
            Sign(DIGITS, "/", SMALL),
        ],
        rf"""(?<![A-Za-z]) (?: {_SCHEME} | {_WWW} )
           | (?<![\w.-]) (?: {_HOST_AND_PORT} | {_NUMERIC_HOST} ) /(?=[a-z])""",
        judge=_web_address,
        stays=[
            "Nézd: ⟦https://pelda.hu/kerdes?tema=elet,halal&ev=2⟧, jó?",
            "(⟦https://hu.example.org/wiki/Kor_(matematika)⟧) és ⟦www.pelda.es⟧.",
            "⟦https://pelda.hu⟧-ról és ⟦https://pelda.hu/hirek-rol⟧",
            "⟦localhost:8000/kerdes⟧ és ⟦192.168.0.1/belepes⟧",
            "körte,⟦https://pelda.hu/a⟧,szőlő",
            "mailto:eva@pelda.hu?subject=kerdes",
        ],
        prose=["10:30/fő", "ár:500"],
    ),
    Rule(
        "Windows path",
        Scope.TOKEN,
        [Sign(LETTERS, ":", "\\/"), Sign("", "\\", "\\")],
        r"(?<!\w) [A-Za-z]: (?: \\ | /(?=\w) ) | \\\\(?=\w)",
        judge=_windows_path,
        stays=[r"a ⟦C:\Sajat regi mappa\szamlak\osszes.xlsx⟧ fájl és ⟦\\gep\kozos⟧"],
        prose=["hát ez :/ kár"],
    ),
    Rule(
        "mail address",
        Scope.TOKEN,
        [Sign(WORD_CHARACTERS + ".+%-", "@", WORD_CHARACTERS)],
        rf"(?<![\w.+%-]) [\w.+%-]++ @ {_HOST} (?: :[\w~/][\w./-]*+ )?",
        judge=without_ending,
        stays=["Írj: ⟦kovacs.eva+hir@pelda.hu⟧-ra", "a ⟦git@gep:sajat/tarolo⟧ címről"],
        prose=["találkozunk @ nálam"],
    ),
    Rule(
        "spelt-out mail address",
        Scope.MARK,
        [Letters(b"kukac"), Letters(b" dot "), Sign("", "([", "aA")],
        r"(?i: kukac | [ ]dot | [(\[]at[)\]] )",
        judge=_spelt_out_mail,
        stays=[
            "Fehér Éva <⟦feher dot eva at pelda dot hu⟧>",
            "írj a ⟦feher pont eva kukac pelda pont hu⟧ címre, vagy ide: ⟦eva[at]pelda.hu⟧",
        ],
        prose=["az almában kukac van", "pont át kell menni"],
    ),
    Rule(
        "mention or hashtag",
        Scope.TOKEN,
        [Sign("", "@#", WORD_CHARACTERS)],
        r"(?<![\w\#]) [@\#] \w++ (?: [-/]\w++ | \.[a-z]\w*+ )*+",
        judge=without_ending,
        stays=["⟦@feher_eva⟧-nál ⟦#hetvege⟧ ⟦#nyari-szunet⟧ ⟦@kis.peter⟧"],
        prose=["# Cím", "## Alcím"],
    ),
    Rule(
        "page of a domain",
        Scope.TOKEN,
        [DOT_BEFORE_WORD],
        COMPOUND,
        judge=_page_of_domain,
        stays=["⟦pelda.hu/hirek⟧ ⟦pelda.es/hirek⟧ ⟦pelda.hu?ker=es⟧"],
        prose=["jó.és/vagy"],
    ),
    Rule(
        "domain or file name",
        Scope.TOKEN,
        [DOT_BEFORE_WORD],
        COMPOUND,
        judge=_domain_or_file,
        stays=[
            "⟦pelda.hu⟧-ról, ⟦PELDA.HU⟧, ⟦idokep.example.hu⟧.",
            "⟦eves-jelentes.pdf⟧-ből, ⟦kepek/terkep.PNG⟧, ⟦mentes.tar.gz⟧, ⟦kepek.7z⟧",
        ],
        prose=["szia.mikor jössz", "nem.is tudom", "vége.Aztán", "jó.de mikor", "pl. ez, Kr.e."],
    ),
    Rule(
        "relative path",
        Scope.TOKEN,
        [Sign("", "/", WORD_CHARACTERS + ".")],
        rf"(?<![\w.]) (?: ~\w*+ | \.\.? | {VARIABLE} ) / [\w.] [\w./~+%-]*+",
        judge=without_ending,
        stays=["⟦~/kepek/nyar⟧, ⟦./futtat⟧, ⟦../szulo⟧, ⟦$HOME/kepek⟧"],
        prose=["kb. ~ötven", "várj.../most"],
    ),
    Rule(
        "path",
        Scope.TOKEN,
        [Sign("", "/\\", WORD_CHARACTERS + ".")],
        COMPOUND,
        judge=_path,
        stays=[r"⟦/home/eva⟧-ból ⟦/etc⟧ ⟦src/kerdes⟧ ⟦kepek/nyar/⟧ ⟦egy\ketto⟧ ⟦kepek/uj_ev⟧"],
        prose=["és/vagy", "igen/nem/talán", "/megjegyzés/"],
    ),
    Rule(
        "path before its noun",
        Scope.MARK,
        [Sign(SMALL, "/", SMALL + " ")],
        r"""(?<![\w/]) [\w-]++ (?: /[\w-]*+ )++
            (?= [ ] (?: (?:al)?mappa | konyvtar | utvonal | branch | ag(?:at|on|ban?)? \b ) )""",
        lead=WORD_CHARACTERS + "-",
        stays=["a ⟦kepek/nyar⟧ mappában", "a ⟦kepek/⟧ könyvtár", "a ⟦javitas/kosar⟧ ágon"],
        prose=["új/régi könyvek"],
    ),
    Rule(
        "route or slash command",
        Scope.MARK,
        [Sign("", "/", SMALL)],
        # A second slash, which ends a word, makes the two a pair of brackets.
        r"""(?<![^\s("'\x82\x83]) / [a-z] [\w-]*+ (?! [^/]{0,200}+ / (?![\w/]) )""",
        judge=without_ending,
        stays=["a ⟦/belepes⟧ oldalon", "⟦/kepek⟧-ből a ⟦/regi-kepek⟧ alá", "(⟦/kereses⟧)"],
        prose=["/ez csak egy megjegyzés/", "igen / nem", "5 liter/fő"],
    ),
]
