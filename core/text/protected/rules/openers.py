"""What may go on over line ends: code fences, comments, scripts, tags and front matter.

Nothing is read ahead of its line, so an opener is judged by how it stands there. It is real, stray
or doubtful. `blocks.py` goes on from there.
"""

import re
from collections.abc import Iterator

from core.text.protected import blocks
from core.text.protected.blocks import ATTRIBUTE, FLAG, closing_tag
from core.text.protected.parts import CODE_ELEMENTS, ELEMENT_NAME
from core.text.protected.rule import LETTERS, Letters, Rule, Scope, Sign
from core.text.protected.steps import (
    SIGHT,
    Doubt,
    ScanStep,
    State,
    compiled,
    line_before,
    match_at,
    protect,
)

SWITCHED_OFF = "hunaccent: off"
SWITCH_OFF, SWITCH_ON = (rf"hunaccent:[ ]{{0,8}}{position}\b" for position in ("off", "on"))
# The comment marks of all formats: <!--, #, //, /*, %, ;, .., REM, NOTE and so on.
_COMMENT_MARK = r"""(?: ^ | [^\w\s"'`,.] | \.\. | ["'][ ] | \b(?i:rem|note) ) \s*$"""

_FENCE_LANGUAGE = r"(?: [\w+\#.-]*+ | [ ]++ [a-z][\w+\#.-]*+ ) (?: [ ]*+\{.* | [ ]\w++=.* )? [ ]*+$"
_LONGEST_CODE_MARK = 16
# Bare words do not make a tag: "ha a <b és c> d" is prose.
_SIGN_OF_TAG = rf"""
    (?: [ \t]++ {FLAG} )*+ [ \t]*+
    (?: /?> | $ | \{{ | (?: {ATTRIBUTE} [ ] )? {ATTRIBUTE} (?: = | [ ]++ = [ ]*+ ["'] ) )
"""
_DECLARATIONS = {
    b"<!--": ("-->", blocks.UNCLOSED_COMMENT),
    b"<?php": (r"\?>", blocks.UNCLOSED_CODE),
    b"<?=": (r"\?>", blocks.UNCLOSED_CODE),
    b"<?xml": (">", blocks.UNCLOSED_TAG),
    b"<!doctype": (">", blocks.UNCLOSED_TAG),
    b"<![cdata": (r"\[", blocks.UNCLOSED_TAG),
}


def block_openers(text: str) -> Iterator[int]:
    """Every place where something that outlasts its line could begin."""
    for opener in ("```", "~~~", "---", r"<[^\s\d]", ":[ ]*off"):
        if opener[0] in text:
            yield from (found.start() for found in re.finditer(opener, text))


def is_in_comment(skeleton: bytes, at: int) -> bool:
    """Tell a switch from the mention of one, in a sentence or as inline code."""
    before = line_before(skeleton, at)
    return before.count(b"`") % 2 == 0 and bool(compiled(_COMMENT_MARK).search(before))


def _switch_off(found: re.Match[bytes]) -> ScanStep | None:
    if not is_in_comment(found.string, found.start("switch")):
        return None
    return protect(*found.span(), State(SWITCH_ON, unclosed=blocks.NEVER_SWITCHED_ON))


def _tag(name: re.Match[bytes]) -> ScanStep:
    skeleton, at = name.string, name.start()
    element = name["element"].lower().decode()
    plain_tag = protect(at, name.end(), State(in_tag=True))
    if element not in CODE_ELEMENTS or name[0].startswith(b"</"):
        return plain_tag
    closer = closing_tag(element)
    if not _closes_in_line(closer, skeleton, at):
        # "Tedd a <style> elembe" only mentions it.
        if match_at(r"<\w++> (?: -\w | [.,]?[ ][A-Za-z]++ (?:[ ,.?!]|$) (?!=) )", skeleton, at):
            return plain_tag
        if _follows_prose(skeleton, at):
            if match_at(r"<[^\n>]*+> [ .,?!)\x81-\x83]", skeleton, at):
                return plain_tag
            doubtful = State(closer, unclosed=blocks.UNCLOSED_CODE, doubt=Doubt.DOUBTFUL)
            return protect(at, name.end(), doubtful)
    return protect(at, name.end(), State("", True, element))


def _declaration(opener: re.Match[bytes]) -> ScanStep:
    skeleton, at = opener.string, opener.start()
    closer, unclosed = _DECLARATIONS[opener[0].lower()]
    if _follows_prose(skeleton, at) and not _closes_in_line(closer, skeleton, at):
        return protect(*opener.span())
    return protect(*opener.span(), State(closer, unclosed=unclosed))


def _closes_in_line(closer: str, skeleton: bytes, at: int) -> bool:
    return bool(match_at(f".*?{closer}", skeleton, at))


def _follows_prose(skeleton: bytes, at: int) -> bool:
    before = line_before(skeleton, at).strip()
    return bool(before) and not before.endswith(b">")


def _backticks(marks: re.Match[bytes]) -> ScanStep:
    skeleton, (at, end), length = marks.string, marks.span(), len(marks[0])
    rest = skeleton[end : at + SIGHT].partition(b"\n")[0]
    if length > _LONGEST_CODE_MARK:
        return ScanStep([], end)
    if closer := compiled(f"(?<!`)`{{{length}}}(?!`)").search(rest):
        return protect(at, end + closer.end())
    if length >= 3:
        starts_block = _starts_block(skeleton, at)
        if starts_block and match_at(_FENCE_LANGUAGE, rest, 0):
            return _open_fence("`", length, at, Doubt.NONE)
        # Chat programs also open a block at the end of a sentence, or just before the code.
        if match_at(r"\w*+[ ]*+$", rest, 0) or (starts_block and not rest.startswith(b" ")):
            return _open_fence("`", length, at, Doubt.DOUBTFUL)
    return ScanStep([], end)


def _tildes(fence: re.Match[bytes]) -> ScanStep | None:
    if not _starts_block(fence.string, fence.start()):
        return None
    # Rows of tildes are decoration far more often than fences, unless they name a language.
    doubt = Doubt.NONE if fence["language"] else Doubt.DOUBTFUL
    return _open_fence("~", len(fence["marks"]), fence.start(), doubt)


def _starts_block(skeleton: bytes, at: int) -> bool:
    return not line_before(skeleton, at).strip(b" \t>-*+.)0123456789")


def _open_fence(character: str, length: int, at: int, doubt: Doubt) -> ScanStep:
    closer = rf"(?<!{character}) {character}{{{length},80}}+ [ \t]{{0,80}} $"
    return protect(at, at + length, State(closer, unclosed=blocks.UNCLOSED_FENCE, doubt=doubt))


RULES = [
    Rule(
        SWITCHED_OFF,
        Scope.MARK,
        [Sign("", "<", "!"), Letters(b"huna")],
        rf"(?: <!--[ ]*+ )? (?P<switch> {SWITCH_OFF} )",
        judge=_switch_off,
        stays=[
            "⟦<!-- hunaccent: off -->⟧\n⟦Igy irta.⟧\n⟦<!-- hunaccent: on⟧ -->\nMásodik",
            "# ⟦hunaccent: off⟧\n⟦Igy irta.⟧",
        ],
        prose=["Írd elé, hogy hunaccent: off, és kész."],
    ),
    Rule(
        "front matter",
        Scope.BEGINNING,
        [],
        r"[ ]?---[ ]*+\n",  # The space stands for a byte order mark.
        judge=lambda line: ScanStep([], line.end(), State(after_rule=True)),
        stays=["---\n⟦szerzo: en⟧\n⟦cimkek:⟧\n⟦- elet⟧\n⟦---⟧\npróza\n---\nPéter: próza"],
        prose=["---\nPéter: próza"],
    ),
    Rule(
        "key or certificate",
        Scope.MARK,
        [Sign("-", "-", "B")],
        r"-----BEGIN[ ][A-Z\d ]++-----",
        lead="-",
        judge=lambda line: protect(
            *line.span(), State(r"-----END[ ][A-Z\d ]{0,60}", unclosed=blocks.UNCLOSED_FENCE)
        ),
        stays=["⟦-----BEGIN PUBLIC KEY-----⟧\n⟦eles⟧\n⟦-----END PUBLIC KEY⟧-----\npróza"],
        prose=["-----Beírás-----"],
    ),
    Rule(
        "code in backticks",
        Scope.MARK,
        [Sign("", "`", "")],
        "`++",
        judge=_backticks,
        stays=[
            "⟦`kod`⟧-ból és ⟦``egy ` jel``⟧ meg ⟦```harom```⟧ próza",
            "⟦```python⟧\n⟦kerdes '```'⟧\n\n⟦```⟧\npróza",
            "Nézd: ⟦```⟧\n⟦kerdes```⟧\npróza",
            "⟦````⟧\n⟦```⟧\n⟦kerdes⟧\n⟦````⟧\npróza",
        ],
        prose=["egy ` jel és ``` is\nmég próza"],
    ),
    Rule(
        "code between tildes",
        Scope.MARK,
        [Sign("", "~", "~")],
        rf"(?P<marks> ~{{3,4}} ) (?=(?P<language>[a-z])?) {_FENCE_LANGUAGE}",
        judge=_tildes,
        stays=["\ufeff⟦~~~⟧\r⟦kerdes⟧\r⟦~~~⟧\rpróza"],
        prose=["~~~~~~~~~~\nmég próza", "~~áthúzott~~"],
    ),
    Rule(
        "tag",
        Scope.MARK,
        [Sign("", "<", LETTERS + "/")],
        rf"</? (?P<element> {ELEMENT_NAME} ) (?= {_SIGN_OF_TAG} )",
        judge=_tag,
        stays=[
            '⟦<p class="a > b" hidden>⟧Körte⟦</p><br/>⟧ és ⟦<nev>⟧',
            '⟦<img⟧\n⟦alt="ket⟧\n⟦sor"⟧\n⟦rejtett⟧\n⟦>⟧próza',
            "ha a⟦<b⟧\nakkor ez próza",
            "⟦<SCRIPT>⟧\n⟦kerdes⟧\n⟦</SCRIPT>⟧próza⟦<style>.fejlec {}</style>⟧",
            "a ⟦<code>kerdes</code>⟧ és a ⟦<style>⟧ elem\npróza",
        ],
        prose=["szeretlek <3 nagyon >:(", "ha a <b és c> d", "ha x<y akkor jó"],
    ),
    Rule(
        "comment or declaration",
        Scope.MARK,
        [Sign("", "<", "!?")],
        "(?i:" + "|".join(re.escape(opener.decode()) for opener in _DECLARATIONS) + ")",
        judge=_declaration,
        stays=["⟦<!DOCTYPE html>⟧ ⟦<!-- egy⟧\n⟦ketto -->⟧ próza ⟦<?php echo $ar ?>⟧"],
        prose=["ez <! nem az"],
    ),
]
