"""Sorts the tokens of a Pygments lexer into comments, docstrings and strings."""

import re
from collections.abc import Iterator
from functools import cache

from pygments.lexer import Lexer
from pygments.token import Comment, Error, Keyword, Name, Operator, String, _TokenType

from core.formats.code.findings import Findings
from core.formats.code.lexer_process import tokens_of
from core.text.spans import Span

_CODE, _NAME, _KEYWORD, _COMMENT, _STRING = range(5)
_NEVER_PROSE = {
    *(Comment.Preproc, Comment.PreprocFile, Comment.Hashbang),
    *(String.Regex, String.Char, String.Symbol, String.Backtick, String.Interpol),
}
# Where a string is a docstring, by what stands before it. Most lexers do not tell.
_LISP = (
    r"\((?:def(?:un|macro|subst|generic|method)|cl-defun)\s+\S+\s+\([^()]*\)\s*$"
    r"|\((?:defn-?|defmacro|defmulti|defprotocol|ns)\s+\S+\s+$"
)
_BEFORE_DOCSTRING = {
    "elixir": r"@(?:module|type)?doc +$",
    "erlang": r"-(?:module)?doc +$",
    "julia": r"(?:\A|\n\n)$",
    **dict.fromkeys(("clojure", "clojurescript", "common-lisp", "emacs-lisp"), _LISP),
}
_LOOK_BACK = 200
# A string that nothing follows is a value.
_END_OF_FORM = re.compile(r"\s*+(?:[),\]]|end\b)")
_OPENS = re.compile(r"(?<!\S)/\*[\s*]")  # Lexers take an unclosed comment for two operators.
_SCRIPTS = ("javascript", "typescript", "jsx", "tsx")


def findings_in(source: str, lexer: type[Lexer]) -> Findings:
    findings = Findings()
    runs: dict[int, list[Span]] = {_COMMENT: findings.comments, _STRING: findings.strings}
    end = 0
    for kind, start, end, goes_on in _sorted_tokens(source, lexer):
        if kind in (_NAME, _KEYWORD) or (kind == _COMMENT and not goes_on):
            findings.fresh_starts.add(start)
        if kind == _NAME:
            findings.names.add(source[start:end].lstrip("$@"))
        elif kind in runs:
            runs[kind].append((runs[kind].pop()[0] if goes_on else start, end))
    if source[end:].strip():
        findings.stopped_at = end
    if before := _BEFORE_DOCSTRING.get(lexer.aliases[0]):
        _find_docstrings(source, findings, re.compile(before.replace("$", r"\Z")))
    return findings


def _sorted_tokens(source: str, lexer: type[Lexer]) -> Iterator[tuple[int, int, int, bool]]:
    """Each token's kind and span, and whether it goes on with the comment or string before it."""
    # C's lexer calls the code under "#if 0" a comment of no particular kind.
    has_disabled_code = any(base.__name__ == "CFamilyLexer" for base in lexer.__mro__)
    previous, previous_token = _CODE, Name
    for token, start, text in _trusted_tokens(source, lexer):
        kind = _kind(token)
        if token is Comment and has_disabled_code:
            kind = _CODE
        elif token is String.Backtick and lexer.aliases[0] in _SCRIPTS:
            kind = _STRING
        elif token is String.Doc and (previous == _COMMENT or text.startswith(("/", "#", "(*"))):
            kind = _COMMENT  # Rust's, PHP's and PowerShell's documentation.
        elif previous_token is String.Heredoc and text.isspace():
            kind, token = _STRING, previous_token
        is_next_comment = kind == _COMMENT and (
            (previous_token is Comment.Single and source[start - 1] == "\n")
            or (source.endswith("*/", 0, start) and text[0] == "/")
        )
        yield kind, start, start + len(text), kind == previous and not is_next_comment
        previous, previous_token = kind, token


def _trusted_tokens(source: str, lexer: type[Lexer]) -> Iterator[tuple[_TokenType, int, str]]:
    """The tokens with their offsets, until the lexer loses its way."""
    last_closing = source.rfind("*/")
    start = 0  # The offsets that lexers give are wrong wherever one of them calls another.
    for token, text in tokens_of(source, lexer):
        is_unclosed = (
            start > last_closing and token in (Operator, Error) and _OPENS.match(source, start)
        )
        if is_unclosed or not source.startswith(text, start):
            return
        if text:
            yield token, start, text
            start += len(text)


@cache
def _kind(token: _TokenType) -> int:
    lineage = set(token.split())
    if lineage & _NEVER_PROSE:
        return _CODE
    if Comment in lineage:
        return _COMMENT
    if String in lineage:
        return _STRING
    if Keyword in lineage:
        return _KEYWORD
    return _NAME if Name in lineage else _CODE


def _find_docstrings(source: str, findings: Findings, before: re.Pattern[str]) -> None:
    strings, findings.strings = findings.strings, []
    for start, end in strings:
        is_docstring = before.search(source, max(start - _LOOK_BACK, 0), start)
        if is_docstring and not _END_OF_FORM.match(source, end):
            findings.docstrings.append((start, end))
        else:
            findings.strings.append((start, end))
