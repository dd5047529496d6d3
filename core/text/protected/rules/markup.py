"""Markup, placeholders and bits of code that end on their own line."""

import re

from core.text.protected import parts
from core.text.protected.rule import (
    DIGITS,
    LETTERS,
    SMALL,
    WORD_CHARACTERS,
    FirstWord,
    Rule,
    Scope,
    Sign,
)
from core.text.protected.rules.addresses import without_ending
from core.text.protected.steps import ScanStep, line_before, protect

_ACCENT_NAME = parts.one_of("acute uml dblac tilde circ grave cedil caron ring slash zlig")
_ACCENT_NUMBER = r"19[2-9] | [23]\d\d | [xX] 0{0,2} (?: [C-Fc-f] | 1[0-7] ) [\dA-Fa-f]"
_LETTER_ENTITY = rf"& (?: [A-Za-z]{_ACCENT_NAME} | \#(?:{_ACCENT_NUMBER}) ) ;"
_FORUM_TAG = parts.one_of("b i u s url img quote code color size font list spoiler center email")
_TEMPLATE_COMMENT = r"\{\# [^{}]* \#\}"
_SUBTITLE_STYLE = r"\{ \\ [^{}]*+ \}"
_NAME_IN_BRACES = r"""\{ [^\s{}"]*+ \} | \{ [ ] [\w.]++ [ ] \} | (?<=\$) \{ [^{}]*+ \}"""
_ARGUMENT = r"""[\w."'=]++"""
_QUOTED_NAME = r"""(?: "[\w./-]*+" | '[\w./-]*+' )"""
_CALL_SIGN = Sign(WORD_CHARACTERS, "(", "")


def _if_line_opens(found: re.Match[bytes]) -> ScanStep | None:
    return None if line_before(found.string, found.start()).strip() else protect(*found.span())


RULES = [
    Rule(
        "escape or colour code",
        Scope.MARK,
        [Sign("", "\x1b", "")],
        r"\x1b",  # The skeleton has this for each character of one.
        stays=["⟦\x1b[1;32m⟧Köszönöm⟦\x1b[0m⟧", r'"Első sor⟦\n⟧második sor"'],
        prose=["[1;32] perc"],
    ),
    Rule(
        "word spelt with entities",  # Its parts are no words, and its writer has accents already.
        Scope.MARK,
        [Sign("", "&", LETTERS + "#")],
        rf"[A-Za-z]*+ (?: {_LETTER_ENTITY} [A-Za-z]*+ )++",
        lead=LETTERS,
        stays=["a ⟦tal&aacute;lkoz&#243;t⟧ is"],
        prose=["ízlés&érzés"],
    ),
    Rule(
        "entity",
        Scope.MARK,
        [Sign("", "&", LETTERS + "#")],
        parts.ENTITY,
        stays=["köszönjük⟦&nbsp;⟧a"],
        prose=["Tom & Jerry; vége"],
    ),
    Rule(
        "label in brackets",
        Scope.MARK,
        [Sign("", "[", "^[!")],
        rf"{parts.FOOTNOTE_LABEL} | {parts.WIKI_PAGE} (?= \]\] | \| ) | {parts.ALERT}",
        stays=["⟦[^labjegyzet]⟧ ⟦[[oldal⟧|név]] ⟦[!NOTE]⟧"],
        prose=["[nevetés]", "- [ ] teendő"],
    ),
    Rule(
        "forum tag",
        Scope.MARK,
        [Sign("", "[", LETTERS + "/")],
        rf"\[ /? (?i:{_FORUM_TAG}) (?: = [^\[\]]*+ )? \]",
        stays=["⟦[color=kek]⟧kék⟦[/color]⟧"],
        prose=["[sóhajt]"],
    ),
    Rule(
        "link's definition",
        Scope.MARK,
        [Sign(" \t\n", "[", "")],
        r"""\[ [^\[\]]++ \]: [ \t]*+ (?=\S*[/.\#]\w) \S++ (?= [ \t]*+ (?:$|["'(]) )""",
        judge=_if_line_opens,
        stays=["[cimke]: ./leiras"],
        prose=["[Péter]: jó reggelt"],
    ),
    Rule(
        "link's target",
        Scope.MARK,
        [Sign("", "]", "([")],
        rf"\] \( {parts.LINK_TARGET} (?= \) | [ ] ) | \] \[ [^\[\]]++ \]",
        stays=[
            '[leírás⟦](docs/leiras⟧ "Cím") ![kép⟦](sajat mappa/kep(1(uj))⟧)',
            "[szöveg⟦][cimke]⟧",
        ],
        prose=["[első] (második)"],
    ),
    Rule(
        "included file",
        Scope.MARK,
        [Sign("8", "<", "-")],
        r"--8<-- [ ] .*",
        lead="-8",
        stays=['--8<-- "kepek"'],
        prose=["5--8<9 között"],
    ),
    Rule(
        "name of a note's block",
        Scope.MARK,
        [Sign(" ", "^", SMALL)],
        r"\^ [a-z] [\w-]*+ $",
        stays=["Ez a bekezdés. ⟦^fo-tetel⟧"],
        prose=["^ezt írtam én is"],
    ),
    Rule(
        "placeholder in braces",
        Scope.MARK,
        [Sign("", "{", "")],
        rf"""{parts.TEMPLATE_VALUE} | {parts.TEMPLATE_TAG} | {_TEMPLATE_COMMENT}
           | {_SUBTITLE_STYLE} | {_NAME_IN_BRACES}""",
        stays=[r"⟦{nev}⟧ ⟦{{ ugyfel.nev }}⟧ ⟦{% if kesz %}⟧ ⟦{\an8}⟧Fölül"],
        prose=["{ez is szöveg}"],
    ),
    Rule(
        "placeholder after a percent sign",
        Scope.MARK,
        [Sign("", "%", WORD_CHARACTERS + "(-+#'.*")],
        rf"(?<!\d) (?! %-[a-z] ) (?: %[A-Za-z_]\w++% | {parts.PRINTF_OPENING} [a-z]\b )",
        stays=["⟦%NEV%⟧ ⟦%i⟧ ⟦%(nev)s⟧ ⟦%1$e⟧"],
        prose=["50%-os, 50%os, 5%-a, 15 %-a"],
    ),
    Rule(
        "placeholder of a mail merge",
        Scope.MARK,
        [Sign("*", "|", LETTERS), Sign("#", "#", LETTERS)],
        r"\| [A-Z_:]++ \|\* | \# \w++ \#\#",
        stays=["Kedves *⟦|NEV|*⟧!", "Kedves #⟦#nev##⟧!"],
        prose=["*|Név|*", "##Első fejezet"],
    ),
    Rule(
        "variable",
        Scope.MARK,
        [Sign("", "$", LETTERS + "_")],
        rf"(?<!\w) {parts.VARIABLE}",
        stays=["a ⟦$nev⟧-ből"],
        prose=["$5 az ára"],
    ),
    Rule(
        "emoji's name",
        Scope.TOKEN,
        [Sign("", ":", SMALL)],
        r"(?<![\w:]) :[a-z][\w+-]++: (?!\w)",
        judge=without_ending,
        stays=["köszi ⟦:sziv⟧:"],
        prose=["megjegyzés :később"],
    ),
    Rule(
        "manual page",
        Scope.MARK,
        [Sign(SMALL, "(", DIGITS)],
        r"[a-z][a-z\d_.]*+ \(\d\)",
        lead=WORD_CHARACTERS + ".",
        stays=["lásd ⟦udev(7)⟧"],
        prose=["Lásd(7)"],
    ),
    Rule(
        "call",  # A plain name makes one only with no argument or a quoted one.
        Scope.MARK,
        [_CALL_SIGN],
        rf"""(?= [\w.]*? [A-Za-z\d] [._]++ [A-Za-z\d] ) [\w.]++ \( (?: {_ARGUMENT} (?:,[ ]?)? )*+ \)
           | [\w.]++ \( (?: {_QUOTED_NAME} (?: ,[ ]?{_ARGUMENT} )*+ )? \)""",
        lead=WORD_CHARACTERS + ".",
        stays=['Hívd így: ⟦keres("korte")⟧, vagy így: ⟦ugyfel.torol(nev, cim)⟧, és kész.'],
        prose=["a könyv(ek)", "köszi(még egyszer)"],
    ),
    Rule(
        "list's label",  # Word's second bullet is the letter o.
        Scope.LINE,
        [FirstWord("e i o u")],
        r"(?P<kept> [eiouEIOU] ) (?: \t | [ ]{2} | [.)]\s )",
        stays=["⟦o⟧\tmásodik szint", "  ⟦u⟧) utolsó pont", "⟦U⟧. pont"],
        prose=["ő írta", "ó, de jó"],
    ),
    Rule(
        "letter in a formula",
        Scope.MARK,
        [Sign(" ", "=+<>", " =")],
        r"""(?<=[\w)][ ]) (?: (?<= \b(?P<kept_left>[A-Za-z]) [ ] ) | )
            . (?= =?[ ] (?: (?P<kept_right>[A-Za-z]) \b (?![ ][a-z]{2}) )? )""",
        stays=["A képlet pedig ⟦a⟧ + ⟦o⟧ = ⟦e⟧."],
        prose=["3 < 5 és 7 > 2", "2 + 2 = négy, ezt még én is tudom"],
    ),
]
