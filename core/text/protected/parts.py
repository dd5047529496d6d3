"""The named patterns that both the guards and the formats are built from.

Each is a verbose regular expression, and serves for text as well as for a skeleton.
"""

from core.text.protected.lists import TOP_LEVEL_DOMAINS

ENTITY = r"& (?: [A-Za-z][A-Za-z\d]{1,31} | \#\d{1,7} | \#[xX][\dA-Fa-f]{1,6} ) ;"

# A page's format turns its code into control characters.
ELEMENT_NAME = r"[A-Za-z_][\w:.-]*+ (?= [\s/>\x01\x02] | $ )"
# A tag has no bare "<" in it, other than a template's, so a broken one costs one short look.
TAG = rf"""
    <(?P<closes>/?) (?P<element> {ELEMENT_NAME} )
    (?: =\s*+"[^"]*+" | =\s*+'[^']*+' | <[?%][^<]*?[?%]> | \{{[^<{{}}]*+\}} | [^<>] )*+ >
"""
CODE_ELEMENTS = frozenset(["script", "style", "pre", "code", "kbd", "samp", "tt", "var"])

# Placeholders.
TEMPLATE_VALUE = r"\{\{ [^{}]*+ \}\}"  # {{ nev }}
TEMPLATE_TAG = r"\{% [^{}]*+ \}"  # {% if kesz %}
VARIABLE = r"\$ [A-Za-z_]\w*+"
PRINTF_OPENING = r"% (?: \d++\$ | \(\w++\) )? [-+\#0']*+ [\d*]*+ (?: \.[\d*]++ )?"  # %(ar)-8.2

# Markdown's own brackets.
FOOTNOTE_LABEL = r"\[\^ [^\s\[\]]++ \]"
WIKI_PAGE = r"\[\[ [^\n\[\]|]*+"
ALERT = r"\[! [A-Za-z]++ \]"


def _with_brackets(character: str, depth: int) -> str:
    """One such character, or round brackets around more of the same."""
    if depth == 0:
        return character
    return rf"(?: {character} | \( {_with_brackets(character, depth - 1)}*+ \) )"


# A target may hold spaces, but one before a quotation mark opens the link's title. CommonMark asks
# for at least three levels of brackets, and its parsers stop at 32.
_TARGET_CHARACTER = r"""(?: \\\S | [^\s()] | [ ](?!["']) )"""
LINK_TARGET = _with_brackets(_TARGET_CHARACTER, 32) + "*+"


def one_of(words: str) -> str:
    return "(?:" + "|".join(words.split()) + ")"


def _spelt_out(words: str) -> str:
    return rf"(?: [ ]{one_of(words)}[ ] | [ ]?[(\[] {one_of(words)} [)\]][ ]? )"


_AT, _DOT = _spelt_out("at AT kukac"), _spelt_out("dot DOT pont")
SPELT_OUT_MAIL = rf"""
    (?<![\w.+-]) [\w.+-]++ (?: {_DOT} [\w.+-]++ ){{0,4}}
    {_AT} (?: [\w-]++ (?: {_DOT} | \. ) ){{1,4}} {one_of(TOP_LEVEL_DOMAINS)} \b
"""
