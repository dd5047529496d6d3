"""Markdown, HTML, subtitle and template syntax: each rule starts at the character that opens it."""

from collections.abc import Callable
from string import ascii_letters

from core.text.protected.steps import (
    SIGHT,
    State,
    Step,
    compiled,
    line_before,
    match_at,
    one_of,
    protect,
    run_start,
)

_LETTERS = ascii_letters.encode()
_BLANK_LINE = r"^[ \t]{0,80}(?=\n)"

_CODE_ELEMENTS = frozenset(["script", "style", "pre", "code", "kbd", "samp", "tt", "var"])
_FLAG = one_of(
    """allowfullscreen async autofocus autoplay checked controls crossorigin defer disabled download
    hidden itemscope loop multiple muted nomodule novalidate nowrap open readonly required scoped
    selected setup [a-z]++-[a-z-]++"""
)
_ATTRIBUTE = r"""[^\s<>"'=/]++"""
_TAG_NAME = r"</?([A-Za-z][\w:.-]*+)(?=[\s/>]|$)"
# Bare words do not make a tag: "ha a <b és c> d" is prose.
_TAG_PART = rf"""
    (?P<end> /?> )
  | {_ATTRIBUTE} [ ]*+ = [ ]*+ (?: (?P<quote>["']) | \{{[^\n}}]*+\}}++ | [^\s>]*+ )
  | (?: {_FLAG} | \{{[^\n}}]*+\}}++ ) (?=[\s/>]|$)
  | {_ATTRIBUTE} (?= [ \t]*+ $ | /?> )
"""
_TAG_OPENING = rf"""
    (?: [ \t]++ {_FLAG} )*+ [ \t]*+
    (?: /?> | $ | \{{ | (?: {_ATTRIBUTE} [ ] )? {_ATTRIBUTE} (?: = | [ ]++ = [ ]*+ ["'] ) )
"""
_DECLARATIONS = (
    (b"<!--", "-->"),
    (b"<?php", r"\?>"),
    (b"<?=", r"\?>"),
    (b"<?xml", ">"),
    (b"<!doctype", ">"),
    (b"<![cdata", r"\["),
)

_LETTER_ENTITY = r"""
    & (?: [A-Za-z] (?:acute|uml|dblac|tilde|circ|grave|cedil|caron|ring|slash|zlig)
        | \# (?: 19[2-9] | [23]\d\d | [xX] 0{0,2} (?: [C-Fc-f] | 1[0-7] ) [\dA-Fa-f] ) ) ;
"""
_ENTITY = r"& (?: [A-Za-z]{2,31} \d{0,2} | \#[xX][\dA-Fa-f]{1,6} | \#\d{1,7} ) ;"
_PLACEHOLDER = r"""
    \{\{ [^\n{}]*+ \}\} | \{ ([%\#]) [^\n{}]* \1 \} | \{ \\ [^\n{}]*+ \}
  | \{ [^\s{}"]*+ \} | \{ [ ] [\w.]++ [ ] \} | (?<=\$) \{ [^\n{}]*+ \}
"""
_FORUM_TAG = one_of("b i u s url img quote code color size font list spoiler center email")
_BRACKETED = rf"""
    \[\^ [^\s\[\]]++ \]
  | \[\[ [^\n\[\]|]++ (?= \]\] | \| )
  | \[ ! [A-Z]++ \]
  | \[ /? (?i:{_FORUM_TAG}) (?: = [^\n\[\]]*+ )? \]
"""
_LINK_DEFINITION = r"""\[ [^\n\[\]]++ \]: [ \t]*+ (?=\S*[/.\#]\w) \S++ (?= [ \t]*+ (?:$|["'(]) )"""
_LINK_TARGET = r"""
    \] \( (?: [^\s()] | \( [^\s()]*+ \) | [ ](?!["']) )*+ (?= \) | [ ] )
  | \] \[ [^\n\[\]]++ \]
"""


def continue_open(skeleton: bytes, at: int, stop: int, state: State) -> Step:
    """Go on through whatever `state` holds open."""
    if state.closer:
        closer = compiled(state.closer).search(skeleton, at)
        if closer is None or closer.start() >= stop:
            return protect(at, stop, state)
        return protect(at, closer.end(), State("", state.in_tag, state.code_element))
    if state.after_rule:
        key = match_at(r"[a-z][\w-]*+ : (?!\S)", skeleton, at)
        return protect(at, key.end(), State(f"^---|{_BLANK_LINE}")) if key else Step([], at)
    if space := match_at(r"\s++", skeleton, at):
        return protect(at, space.end(), state)
    part = match_at(_TAG_PART, skeleton, at)
    if part is None:
        return Step([], at)
    if part["quote"]:
        closer_pattern = f"{part['quote'].decode()}|{_BLANK_LINE}"
        return protect(at, part.end(), State(closer_pattern, True, state.code_element))
    if not part["end"]:
        return protect(at, part.end(), state)
    if state.code_element and part["end"] == b">":
        return protect(at, part.end(), State(_closing_tag(state.code_element)))
    return protect(at, part.end())


def _closing_tag(element: str) -> str:
    return rf"(?i:</{element}\b>?)"


def _angle_bracket(skeleton: bytes, at: int) -> Step | None:
    name = match_at(_TAG_NAME, skeleton, at)
    if name is None:
        for opener, closer in _DECLARATIONS:
            if skeleton[at : at + len(opener)].lower() == opener:
                return protect(at, at + len(opener), State(closer))
        return None
    if not compiled(_TAG_OPENING).match(skeleton, name.end(), at + SIGHT):
        return None
    element = name[1].lower().decode()
    opens_code = (
        element in _CODE_ELEMENTS
        and not name[0].startswith(b"</")
        and not _is_only_mentioned(element, skeleton, at)
    )
    return protect(at, name.end(), State("", True, element if opens_code else ""))


def _is_only_mentioned(element: str, skeleton: bytes, at: int) -> bool:
    """Tell "tedd a <style> elembe" from the start of a style sheet."""
    return bool(
        match_at(r"(?<=[A-Za-z][ ]) <\w++> (?: -\w | [.,]?[ ]\w | [.,?!][ ]*+$ )", skeleton, at)
        and not match_at(rf".*?{_closing_tag(element)}", skeleton, at)
    )


def _backticks(skeleton: bytes, at: int) -> Step | None:
    ahead = skeleton[at : at + SIGHT].partition(b"\n")[0]
    rest = ahead.lstrip(b"`")
    length = len(ahead) - len(rest)
    if length <= 16:
        if closer := compiled(f"(?<!`)`{{{length}}}(?!`)").search(rest):
            return protect(at, at + length + closer.end())
        # Chat programs also open a block at the end of a sentence.
        if length >= 3 and (_starts_block(skeleton, at) or match_at(r"\w*+[ ]*+$", rest, 0)):
            return _open_fence("`", length, at)
    return Step([], at + length)


def _tildes(skeleton: bytes, at: int) -> Step | None:
    # Longer rows of tildes are decoration far more often than fences.
    fence = match_at(r"(~{3,4}) [^\n~]*+ $", skeleton, at)
    if fence and _starts_block(skeleton, at):
        return _open_fence("~", len(fence[1]), at)
    return None


def _hyphens(skeleton: bytes, at: int) -> Step | None:
    # The telltale is the second hyphen.
    rule = match_at(r"(?<=-) --[ ]*+\n", skeleton, at)
    if rule and line_before(skeleton, at) in (b"-", b" -"):
        return Step([], rule.end(), State(after_rule=True))
    return None


def _starts_block(skeleton: bytes, at: int) -> bool:
    return not line_before(skeleton, at).strip(b" \t>-*+.)0123456789")


def _open_fence(character: str, length: int, at: int) -> Step:
    closer = rf"(?<!{character}) {character}{{{length},80}}+ [ \t]{{0,80}} $"
    return protect(at, at + length, State(closer))


def _ampersand(skeleton: bytes, at: int) -> Step | None:
    # The pieces of "tal&aacute;l" are not words, and its writer has accents already.
    if word := match_at(rf"(?: {_LETTER_ENTITY} [A-Za-z]*+ )++", skeleton, at):
        return protect(run_start(_LETTERS, skeleton, at), word.end())
    return _protect_match(_ENTITY, skeleton, at)


def _opening_bracket(skeleton: bytes, at: int) -> Step | None:
    if step := _protect_match(_BRACKETED, skeleton, at):
        return step
    if not line_before(skeleton, at).strip():
        return _protect_match(_LINK_DEFINITION, skeleton, at)
    return None


def _parenthesis(skeleton: bytes, at: int) -> Step | None:
    if skeleton[at + 1 : at + 2] == b")":
        return protect(run_start(_LETTERS + b"0123456789_.", skeleton, at), at + 2)
    return _protect_match(r"(?<=%) (?<!\d%) \(\w++\) [-\d.]*+ [a-z]", skeleton, at)


def _protect_match(pattern: str, skeleton: bytes, at: int) -> Step | None:
    found = match_at(pattern, skeleton, at)
    return protect(at, found.end()) if found else None


MARKUP_RULES: dict[int, Callable[[bytes, int], Step | None]] = {
    ord("<"): _angle_bracket,
    ord("`"): _backticks,
    ord("\x1b"): lambda skeleton, at: protect(at, at + 1),
    ord("~"): _tildes,
    ord("-"): _hyphens,
    ord("&"): _ampersand,
    ord("["): _opening_bracket,
    ord("("): _parenthesis,
    ord("]"): lambda skeleton, at: _protect_match(_LINK_TARGET, skeleton, at),
    ord("{"): lambda skeleton, at: _protect_match(_PLACEHOLDER, skeleton, at),
}
