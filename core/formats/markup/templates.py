"""How each template language marks its code. Razor, which has no closing marks, is in razor.py."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from core.formats.markup.masks import STATEMENT, VALUE, Closers, MaskedSource, end_of_brackets

_COMMENT = "comment"  # Hidden as a statement is, and its words are restored.
_PLAIN = "plain"  # Not hidden, but no code is looked for in it.


class Code(NamedTuple):
    """One kind of code. Its patterns are verbose."""

    opener: str
    # A pattern, in which NAME stands for the opener's first group; or a function that is given the
    # offset of the opener's last character. Without either, the opener is all of the code.
    closer: str | Callable[[str, int], int | None] = ""
    role: str = STATEMENT
    language: str = ""  # For the lexer that finds its comments.


def hide_code(masked: MaskedSource, kinds: tuple[Code, ...], at: int = 0) -> None:
    source, closers = masked.source, Closers(masked.source)
    any_opener, openers = _compiled(kinds)
    while found := any_opener.search(source, at):
        start = found.start()
        code, opener = next(
            (code, opener) for code, pattern in openers if (opener := pattern.match(source, start))
        )
        inside_ends = at = opener.end()
        if callable(code.closer):
            if (end := code.closer(source, at - 1)) is None:
                masked.hide_unclosed(start)
                return
            inside_ends = at = end
        elif code.closer:
            name = re.escape(opener[1]) if opener.lastindex else ""
            closer = closers.find("(?mx)" + code.closer.replace("NAME", name), at, len(source))
            if closer is None:
                continue
            inside_ends, at = closer.span()
        if code.role != _PLAIN:
            masked.hide(start, at, VALUE if code.role == VALUE else STATEMENT)
        if code.role == _COMMENT:
            masked.add_comment(opener.end(), inside_ends)
        if code.language:
            is_php = code.language == "php"  # Its lexer needs the marks.
            masked.scripts[code.language].append(
                (start, at) if is_php else (opener.end(), inside_ends)
            )


@cache
def _compiled(
    kinds: tuple[Code, ...],
) -> tuple[re.Pattern[str], list[tuple[Code, re.Pattern[str]]]]:
    flags = re.VERBOSE | re.MULTILINE
    openers = [(code, re.compile(code.opener, flags)) for code in kinds]
    return re.compile("|".join(code.opener for code in kinds), flags), openers


# "?>" ends a line's comment, but not a string. What is not closed runs to the end, as PHP may.
_PHP_CODE = re.compile(
    r"""(?: [^'"/\#?<]++
          | ' (?: [^'\\] | \\[\s\S] )*+ '? | " (?: [^"\\] | \\[\s\S] )*+ "?
          | /\* (?s:.*?) (?:\*/|\Z) | (?: // | \#(?!\[) ) (?: [^?\n] | \?(?!>) )*+
          | <<< [ ]*+ ["']? (?P<word>\w++) ["']? \n (?s:.*?) (?: ^[ \t]*+ (?P=word) \b | \Z )
          | (?!\?>) . )*""",
    re.VERBOSE | re.MULTILINE,
)
_IN_MODULE_CODE = re.compile(r"[({\[]|\n[ \t]*+\n|\Z")


def _end_of_php(source: str, at: int) -> int:
    code = _PHP_CODE.match(source, at + 1)
    assert code
    return min(code.end() + len("?>"), len(source))


def _end_of_module_code(source: str, at: int) -> int | None:
    """MDX's imports and exports go on to a blank line outside their brackets."""
    end: int | None = at
    while end is not None and (found := _IN_MODULE_CODE.search(source, end)):
        if not found[0].strip():
            return found.start()
        end = end_of_brackets(source, found.start())
    return None


def _in_braces(depth: int) -> str:
    return rf"\{{ (?: [^{{}}]++ {'|' + _in_braces(depth - 1) if depth > 1 else ''} )*+ \}}"


_ATTRIBUTES = r"""(?=[\s>]) (?: "[^"]*+" | '[^']*+' | [^<>"'] )*+ >"""
_SCRIPT_OR_STYLE = Code(r"<(?i:(script|style))\b", r"(?i: </NAME \s*+ > )", _PLAIN)
_HTML_COMMENT = Code("<!--", "-->", _COMMENT)
_INERT_HTML = (_SCRIPT_OR_STYLE, _HTML_COMMENT._replace(role=_PLAIN))
_COMPONENT_PARTS = (
    Code(f"<script {_ATTRIBUTES}", r"</script \s*+ >", language="typescript"),
    Code(f"<style {_ATTRIBUTES}", r"</style \s*+ >", language="scss"),
    _HTML_COMMENT,
)

_PHP = (
    Code(r"<\? (?: = | (?i:php)? \s++ (?:echo|print) \b )", _end_of_php, VALUE, "php"),
    Code(r"<\? (?!xml)", _end_of_php, language="php"),
)
_IN_DOUBLE_BRACES = Code(rf"\{{ {_in_braces(5)} \}}", role=VALUE)
_IN_SINGLE_BRACES = Code(r"\{", end_of_brackets, VALUE)
_IN_PERCENT_SIGNS = (Code(r"<% [=:-]", "%>", VALUE), Code("<%", "%>"))  # ERB, EJS, JSP and ASP

# Liquid's, Jinja's and Hugo's blocks that hold code, or the key of a translation.
_BLOCKS_OF_CODE = """highlight | codeblock | code | sourcecode | mermaid | plantuml | graphviz
    | katex | math | latex | chart | terminal | console | schema | javascript | stylesheet | style
    | liquid | comment | blocktrans | blocktranslate"""
_SHORTCODES = (
    Code(rf"\{{% [-+]? \s*+ ({_BLOCKS_OF_CODE}) \b", r"\{% [-+]? \s*+ endNAME \s*+ [-+]? %\}"),
    Code(r"""\{% -? \s*+ trans \b (?! \s*+ ["'] )""", r"\{% -? \s*+ endtrans \s*+ -? %\}"),
    Code(
        rf"\{{\{{ [<%] \s*+ ({_BLOCKS_OF_CODE}) (?=[\s>%])",
        r"\{\{ [<%] \s*+ / \s*+ NAME \s*+ [>%] \}\}",
    ),
)
_JINJA = (*_SHORTCODES, _IN_DOUBLE_BRACES, Code(r"\{%", r"%\}"))
_ANGULAR = (
    Code(
        r"@ (?<!\w@) (?: if | else[ ]if | for | switch | case | defer | placeholder | loading )"
        r"[ ]*+ \(",
        end_of_brackets,
    ),
    Code(r"@ (?: else | empty | default | defer | placeholder | loading | error ) \s*+ \{"),
    Code(r"@let [ ]++ \w++ [ ]*+ =", ";"),
    Code(r"\{ (?= \s*+ [\w.()?]++ \s*+ , \s*+ (?:plural|select) \s*+ , )", end_of_brackets, VALUE),
)

PAGES = {
    # Any of these may be in a file that is called .html.
    "html": (*_INERT_HTML, *(code._replace(language="") for code in _PHP), *_JINJA, *_ANGULAR),
    "php": _PHP,
    "blade": (
        *_PHP,
        Code(r"\{\{--", r"--\}\}", _COMMENT),
        Code(r"\{!!", r"!!\}", VALUE),
        _IN_DOUBLE_BRACES,
        Code(r"@ (php|script|assets) \b (?! [ ]*+ \( )", r"@endNAME"),
        Code(r"@ (?<!\w@) \w++ (?: ::\w++ )? [ \t]*+ \(", end_of_brackets),
        Code(r"@ (?<!\w@) \w++"),
    ),
    "vue": (*_COMPONENT_PARTS, _IN_DOUBLE_BRACES),
    "svelte": (*_COMPONENT_PARTS, Code(r"\{ (?=[\#:/] [a-z])", end_of_brackets), _IN_SINGLE_BRACES),
    "astro": (
        Code(r"\A \s*+ --- $", "^---", language="typescript"),
        *_COMPONENT_PARTS,
        _IN_SINGLE_BRACES,
    ),
    "smarty": (
        *_INERT_HTML,
        Code(r"\{\*", r"\*\}", _COMMENT),
        Code(r"\{ (php|t) \}", r"\{/NAME\}"),
        *_PHP,
        Code(r"\{%", r"%\}"),
        Code(r"\{ (?=\S)", end_of_brackets, VALUE),
    ),
    "template": (
        _SCRIPT_OR_STYLE,
        _HTML_COMMENT,
        Code(r"\{\#", r"\#\}", _COMMENT),
        Code(r"\{\{!--", r"--\}\}", _COMMENT),
        Code(r"\{\{!", r"\}\}", _COMMENT),
        Code("<%--", "--%>", _COMMENT),
        Code(r"<%\#(?=\s)", "%>", _COMMENT),
        *_JINJA,
        *_IN_PERCENT_SIGNS,
        Code(rf"\$ {_in_braces(3)}", role=VALUE),
        Code(rf"\# {_in_braces(3)}", role=VALUE),
    ),
}

_FENCES = (
    Code(r"(```++) (?= [^`\n]*+ $ )", r"^ [ \t>]*+ NAME `*+ [ \t]*+ $"),
    Code(r"(~~~++)", r"^ [ \t>]*+ NAME ~*+ [ \t]*+ $"),
)
_CODE_SPANS = (
    Code(r"`(?<!``) `++ (?: [^`\n] | `(?!`) )*+ ``++", role=_PLAIN),
    Code(r"`(?<!``) (?: [^`\n] | \n(?!\n) )++ `", role=_PLAIN),
    Code(r"`++ | \\ .", role=_PLAIN),
)
_MODULE_CODE = Code(
    r"""^ (?: import [ ]++ (?= [{*"'] | \w++ (?: ,[ ]*+[{*] | [ ]++ from [ ]++ ["'] ) )
            | export [ ]++ (?= [{*] | (?:const|let|function|default|class|async) \b
                             | var [ ]++ \w++ [ ]*+ = ) )""",
    _end_of_module_code,
)
# Some sites read .md files as MDX.
MARKDOWN = (
    *(fence._replace(role=_PLAIN) for fence in _FENCES),
    *_CODE_SPANS,
    *_SHORTCODES,
    _MODULE_CODE,
)
MDX = (
    *_FENCES,  # They may be indented by any amount, which the parser would not see.
    *_CODE_SPANS,
    _MODULE_CODE,
    Code(r"<(pre|script|style)\b", r"</NAME>"),
    Code("<!--", "-->"),
    Code(r"\{\#[\w-]++\}", role=_PLAIN),  # A heading's id.
    _IN_SINGLE_BRACES,
)
