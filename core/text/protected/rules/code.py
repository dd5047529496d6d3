"""Lines of code, data and shell. In a statement's pattern, "" stands for any string."""

import re

from core.text.protected import lists
from core.text.protected.parts import one_of
from core.text.protected.rule import DIGITS, LETTERS, FirstWord, Rule, Scope, Sign
from core.text.protected.statements import has_sentence, without_strings
from core.text.protected.steps import ScanStep, compiled, protect

_COMMAND_WORDS = lists.FILE_COMMANDS + lists.OTHER_COMMANDS
_FILE_COMMANDS = frozenset(lists.FILE_COMMANDS.encode().split())
_SUBCOMMANDS = frozenset(lists.NAMING_SUBCOMMANDS.encode().split())
_POWERSHELL_VERBS = "Get Set New Remove Copy Move Rename Start Stop Invoke"

_EQUALS, _BRACE, _DOLLAR, _BAR = (Sign("", sign, "") for sign in "={$|")
_CALL = Sign(LETTERS + DIGITS + "_", "(", "")
_OPTION_SIGN = Sign(" ", "-", LETTERS + "-")
_TIGHT_COLON = Sign(LETTERS, ":", LETTERS + "\\")

_NAME = r"[$@*]? [A-Za-z_] (?: [\w.$]++ | -> | \[[^\]]*+\] )*+"
_TYPE_HINT = r":[ ][\w.]++ (?:\[[^=]*\])? (?=[ ]=[ ])"
_ASSIGNS = r"(?: [-+*/%|&:.?]?= | <-(?=[ ]) ) (?![=>])"
_SIGN_OF_EXPRESSION = r"""["\[\]{};_] | \w\( | \w\.\w | \b(?:None|True|False|null|new|or|and)\b"""
_TWO_WORDS = r"[A-Za-z]{2},?[ ][A-Za-z] | \d[ ][A-Za-z]"
_KEY = r"(?:-[ ])? [a-z][\w-]*+:"
_SQL_VERB = r"""
    select[ ].*[ ]from | insert[ ]into | update[ ]\S++[ ]set | delete[ ]from
  | (?:order|group)[ ]by | (?:create|alter|drop)[ ](?:table|view|index|database)
"""
_COMPARISON = r"""[\w")\]][ ]? (?: ===? | !==? | \+= ) [ ]?[\w"(\[-]"""

_OPTION = r"--[a-z]{2} | -[A-Za-z]{1,5}(?:[ ]|$)"
_TASK = r"[a-z]++:[a-z]"  # make:model, db:migrate
_PIPE_OR_VARIABLE = r"(?:\||>>?|<)[ ] | \$[\w({]"
_FILE_ARGUMENT = r"""\"" | \S*?/ | \S+\.[a-z]{1,4}(?:[ ]|$)"""
_SHELL_SYNTAX = rf"""
    \S++ (?: .*?[ ] (?: {_OPTION} | {_TASK} | {_PIPE_OR_VARIABLE} ) | [ ] (?:{_FILE_ARGUMENT}) )
"""
# "Tudsz -e" and "5 -t" have an ending, not an option.
_SURE_OPTION = r"--[a-z]{2}[\w-]*+ | -[b-df-hjlmo-ru-z]"
_AFTER_LABEL = r"(?: (?:(?!:[ ]).)*+ :[ ] )??"


def _assignment(found: re.Match[bytes]) -> ScanStep | None:
    """ "Idő = pénz" and "udvozles = Jó napot" are worded, unlike "ar = netto"."""
    target, value = found["target"], found["value"]
    is_label = target.isalpha() and len(target) > 1 and found["sign"] == b"="
    is_worded = target.istitle() or compiled(_TWO_WORDS).search(value)
    if is_label and is_worded and not compiled(_SIGN_OF_EXPRESSION).search(value):
        return None
    return protect(*found.span())


def _known_command(found: re.Match[bytes]) -> ScanStep | None:
    """Tell "git checkout javitas" from "git pull utan elszall"."""
    line = without_strings(found["command"])
    if line.endswith((b"?", b"!")) or has_sentence(line, length=len(line)):
        return None
    command, *arguments = line.split()
    if command == b"sudo" or compiled(_SHELL_SYNTAX).match(line) or _names(command, arguments):
        return protect(*found.span("command"))
    return None


def _names(command: bytes, arguments: list[bytes]) -> bool:
    """Whether plain words after a command are the names of files, branches or packages."""
    if not arguments or b"," in b"".join(arguments) or arguments[-1].endswith(b"."):
        return False
    if command in _FILE_COMMANDS:
        return len(arguments) <= (1 if command == b"cd" else 3)
    for place, argument in enumerate(arguments[:2], 1):
        if argument in _SUBCOMMANDS:
            return len(arguments) - place <= (4 if argument in (b"install", b"add") else 1)
    return False


def _unknown_command(found: re.Match[bytes]) -> ScanStep | None:
    line = without_strings(found["command"])
    if line.endswith((b"?", b"!")) or has_sentence(line, length=3):
        return None
    return protect(*found.span("command"))


RULES = [
    Rule(
        "shell prompt",
        Scope.LINE,
        [_DOLLAR, _TIGHT_COLON],
        r"(?: \$[ ][a-z./~] | [\w.-]++@[\w.-]++:\S*[$\#][ ] | (?:PS[ ])? [A-Z]:\\[^>]*+> ) .*",
        stays=["$ make telepites", "eva@gep:~$ ls kepek", r"C:\Users\eva>dir kepek"],
        prose=["$5 az ára"],
    ),
    Rule(
        "preprocessor line",
        Scope.LINE,
        [FirstWord("include define ifdef ifndef")],
        r"""\#[ ]? (?: include[ ]*+[<"] | (?:define|ifn?def)\s++[A-Z_] ) .*""",
        stays=['# include "fejlec"', "# define MERET nagy"],
        prose=["# define után szóköz kell"],
    ),
    Rule(
        "connection string",
        Scope.LINE,
        [_EQUALS, _TIGHT_COLON],
        r"""(?: \w[\w ]{0,24}(?<![ ]) = [^;=]*+; [ ]? \w[\w ]{0,24} = (?![ ])
              | [A-Z]++: (?: \w++:[^;]*+; ){2} ) .*""",
        stays=["Server=kiszolgalo;User Id=eva;Pwd=az en kiralynom;", "WIFI:S:Kavezo;P:korte;;"],
        prose=["név;cím;ár"],
    ),
    Rule(
        "user name and password",
        Scope.LINE,
        [_TIGHT_COLON],
        r"[a-z][\w.]{2,}+ : [a-z]\w{2,}+ $",
        stays=["eva:kiralyno"],
        prose=["cím: később küldöm"],
    ),
    Rule(
        "field of a calendar or a card",
        Scope.LINE,
        [_TIGHT_COLON],
        r"[A-Z][A-Z-]{2,}+ : \w\S*+ $",
        stays=["END:VEVENT", "UID:megbeszeles"],
        prose=["FONTOS:holnap nem jövök", "FONTOS: később"],
    ),
    Rule(
        "cron job",
        Scope.LINE,
        [Sign(" ", "*", " ")],
        rf"{_AFTER_LABEL} (?P<kept> (?: [\d*/,-]++ [ ] ){{5}} [a-z/~] \S*+ (?: [ ].* )? )",
        stays=["0 5 * * * mentes --teljes", "A sor: ⟦*/5 * * * * ellenorzes⟧"],
        prose=["* * * Második rész", "2 * 3 az hát"],
    ),
    Rule(
        "spreadsheet formula",
        Scope.LINE,
        [_EQUALS],
        r"=[A-Z][A-Z.]*+\( .*",
        stays=['=HA(ar>5;"draga";"olcso")'],
        prose=["== Története =="],
    ),
    Rule(
        "quoted SQL",
        Scope.LINE,
        [Sign(" \t\n", "\"'", "SIUD")],
        r"""["'] (?: SELECT | INSERT | UPDATE | DELETE ) [ ] .*""",
        stays=['"SELECT nev, kor FROM ugyfelek"'],
        prose=['"Update után" jó lett'],
    ),
    Rule(
        "PowerShell command",
        Scope.LINE,
        [FirstWord(_POWERSHELL_VERBS)],
        rf"{one_of(_POWERSHELL_VERBS)} -[A-Z]\w++[ ] .*",
        stays=["Get-ChildItem kepek"],
        prose=["Start-menü megnyitása"],
    ),
    Rule(
        "shell command",
        Scope.LINE,
        [FirstWord(_COMMAND_WORDS)],
        rf"{_AFTER_LABEL} (?P<command> {one_of(_COMMAND_WORDS)} \s++ \S.* )",
        judge=_known_command,
        stays=[
            "cd kepek",
            "git checkout javitas",
            "php artisan make:model Termek",
            "Futtasd: ⟦rm -rf regi⟧",
        ],
        prose=["git pull után nem fordul", "ssh kulcsot küldtem", "docker nélkül is megy?"],
    ),
    Rule(
        "program with options",
        Scope.LINE,
        [_OPTION_SIGN, Sign(" \t\n", ".", "/")],
        rf"""{_AFTER_LABEL} (?P<command>
             (?: \./\w\S*+ | [a-z][\w-]++ (?:[ ][a-z]++)? [ ] (?:{_SURE_OPTION}) ) [ ]++\S .* )""",
        judge=_unknown_command,
        stays=["sajatprogram --mod eles", "./futtat eles"],
        prose=["tudsz -e jönni holnap"],
    ),
    Rule(
        "assignment",
        Scope.STATEMENT,
        [_EQUALS, Sign("<", "-", "")],
        rf"""(?P<target> {_NAME} (?: ,[ ]?{_NAME} )*+ ) (?:{_TYPE_HINT})? [ ]*+
             (?P<sign> {_ASSIGNS} ) [ ]*+ (?P<value> .++ )""",
        judge=_assignment,
        stays=['nev = "Kovacs Eva"', "kerdesek: list[str] = []", "atlag <- mean(ertekek)"],
        prose=["Idő = pénz"],
    ),
    Rule(
        "declaration",
        Scope.STATEMENT,
        [FirstWord(lists.DECLARING_WORDS)],
        rf"""{one_of(lists.DECLARING_WORDS)} (?: [ ][\w<>\[\],*&:.$-]++ ){{0,5}}
             (?: [ ]?[=;{{] | \( )
           | class[ ]\w++:$""",
        stays=["var a = 1;", "def koszont(nev, varos):", "class Ugyfel:"],
        prose=["vár a busz, siess"],
    ),
    Rule(
        "import",
        Scope.STATEMENT,
        [FirstWord("import from package use")],
        r"""from[ ][\w.]++[ ]import[ ] | package[ ][\w.]++$ | use[ ][\w:\\]++;$
          | import[ ] (?: [\w.*]++ (?: (?:,|[ ]as)[ ][\w.]++ )*+ ;?$ | .*"" )""",
        stays=["import adatbazis", "from szamlazo import ugyfel", "use konyvtar;"],
        prose=["import termékek érkeztek a boltba"],
    ),
    Rule(
        "statement",
        Scope.STATEMENT,
        [FirstWord(f"{lists.CONTROL_WORDS} {lists.STATEMENT_WORDS} del")],
        rf"""{one_of(lists.CONTROL_WORDS)} \b .* (?: [:{{;)] | [ ]then | [ ]do )$
           | {one_of(lists.STATEMENT_WORDS)} [ ] | del[ ] \w*[_\[]""",
        stays=["for elem in kosar:", "return eredmeny", "del _regi, ujabb"],
        prose=["dél körül jövök"],
    ),
    Rule(
        "SQL or Dockerfile line",
        Scope.STATEMENT,
        [FirstWord(f"{lists.UPPER_CASE_STATEMENTS} {lists.OTHER_SQL_OPENERS}")],
        rf"""{one_of(lists.UPPER_CASE_STATEMENTS)} [ ] (?! [a-z]++:$ ) | (?i:{_SQL_VERB}) [ ]
           | (?: select | from ) [ ] \w++ (?: [.,][ ]?\w++ )*+ [,;]? $
           | (?: where | (?:left[ ]|inner[ ])? join ) [ ] .* [=<>]""",
        stays=[
            "SELECT nev FROM ugyfelek",
            "select nev, u.varos",
            "from ugyfelek",
            "order by letrehozva",
            "WORKDIR alkalmazas",
        ],
        prose=["SELECT típusok:", "update után indítsd újra", "select után vessző kell"],
    ),
    Rule(
        "line that is a call",
        Scope.STATEMENT,
        [_CALL],
        r"""@? (?: [a-z_$] | \w++[.:] ) [\w.$:>-]*+
            \( (?! [a-z]{1,3}\)$ | [a-z]++[ ][a-z] ) .* [(),;{:]$""",
        stays=["print(eredmeny)", "// szamol(ar, darab);"],
        prose=["kérdés(ek)", "köszi(még egyszer)"],
    ),
    Rule(
        "line of data",
        Scope.STATEMENT,
        [Sign("\"'", ":", ""), Sign("", "[", "\"'"), _BRACE, FirstWord("true false null")],
        rf"""[\[{{(,\s]*+ "" [ ]?: [ ]*+ (?: ["\[{{\d-] | (?i:true|false|null|none) )
           | [\[{{] [\[{{\s]*+ (?: ""[,\]] | \w++:[ ].*[,}}]$ )
           | {_KEY} [ ] (?: true | false | null ) $""",
        stays=['"cim": "Elso fejezet",', '["korte", "szolo"]', "engedelyezve: true"],
        prose=['Gombok: "OK", "Mégse"', '"Gyere ide", mondta'],
    ),
    Rule(
        "expression",
        Scope.STATEMENT,
        [_EQUALS, _BAR, _BRACE, _CALL, Sign("", "&", "&")],
        rf"""(?![=|<]) .*? (?: {_COMPARISON} | [ ](?:&&|\|\|)[ ] | \)[ ]=>
                             | \w\(.*\);$ | [\w)][ ]?\{{$ )""",
        stays=["} else if (hibas == true) {", ".fejlec {"],
        prose=["eső => otthon maradunk", "| Név | Város |"],
    ),
    Rule(
        "indented key",
        Scope.LINE,
        [Sign("", ":", "", only_indented=True)],
        rf"""(?: (?<=[ ]{{2}}) | (?<=\t) ) {_KEY}
             (?: [ ] (?: "[^"]*+" | '[^']*+' | [^\sA-Z]++ ) )? (?: [ ]++\#.* )? $""",
        stays=["  kornyezet: eles", "  - nev: korte"],
        prose=["ui: holnap jövök", "létszám: 12"],
    ),
    Rule(
        "key of a setting",
        Scope.LINE,
        [_EQUALS],
        r"(?P<kept> [a-z]{2,}+ ) [ ]*+ = (?![=>]) [ ]*+ \S",
        stays=["⟦udvozles⟧ = Jó reggelt kívánok"],
        prose=["Idő = pénz"],
    ),
    # A chat line must not be mistaken for code. In a comment or a value, code is to be expected.
    Rule(
        "likely assignment",
        Scope.COMMENT,
        [],
        rf"""[-\w$.*@<>\[\]"', ]{{1,80}}? [ ]? (?: {_ASSIGNS} | <- ) [ ]? \S""",
        stays=["Osszeg = netto", "int ar, darab %= sor"],
        prose=["ár = a termék ára forintban", 'Visszaadja a <see cref="Konyv"/> címét.'],
    ),
    Rule(
        "likely call",
        Scope.COMMENT,
        [],
        r"""[\w$@]++ (?: (?:\.|->|::) \w++ )*+ (?: \( (?![a-z]{1,3}\)[ ]) | \[ )
          | \.\w++\( | .* (?: \w\( $ | \w\(\)\.\w ) | \( [a-z-]++ [ ] .* \)\) $""",
        stays=["Szamol(ar)", ".rendez(nev)", "(defun osszeg (a b))"],
        prose=["könyv(ek) listája"],
    ),
    Rule(
        "likely statement",
        Scope.COMMENT,
        [],
        rf"""{one_of(lists.SURE_OPENERS)} (?![\w-]) | (?: var|let|val|del ) [ ] [\w$]++ $
           | \D .* ;$ | "" (?: (?: : | [ ]?=> ) [ ]?\S++ | [,;)]++ ) $""",
        stays=["pass", "var szamlalo", "Kerek egy;", '"eles",', '"kor" => 53'],
        prose=["vár a válaszra"],
    ),
    Rule(
        "likely block",
        Scope.COMMENT,
        [],
        r"[})\]] | .* (?: [{\[] $ | \)[ ]?\{ )",
        stays=["} kulonben", "elemek ["],
        prose=["első elem (ha van)"],
    ),
    Rule(
        "likely expression",
        Scope.COMMENT,
        [],
        r".*? (?: [=!]= | && | \|\| | \w\+\+[ ]?[;)] | \w->\w | =>[ ]?[{(] | <<[ ] )",
        stays=["ugyfel->nev", "kimenet << ertek"],
        prose=["Pécs -> Győr"],
    ),
]
