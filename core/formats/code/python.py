"""Python is read by its own tokenizer: Pygments takes many a string for a docstring."""

import io
import re
import tokenize
import warnings
from itertools import accumulate

from core.formats.code.findings import Findings
from core.text.spans import Span

_LAYOUT = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT)
_TEXT = re.compile(r"[rRuU]?[\"']")  # Neither bytes nor an f-string.
_DEFINITIONS = ("def", "class", "async", "cdef", "cpdef")


def findings_in(source: str) -> Findings:
    findings = Findings()
    line_starts = [0, 0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    opener = ""  # The first token of the statement.
    may_be_docstring = True
    held: list[Span] = []  # Strings that are a docstring if the statement ends after them.
    open_templates: list[int] = []  # Since Python 3.12, an f-string comes in parts.
    depth = end = 0
    try:
        with warnings.catch_warnings(action="ignore"):
            for token in tokenize.generate_tokens(io.StringIO(source).readline):
                kind, text = token.type, token.string
                if kind in _LAYOUT:
                    continue
                start = line_starts[token.start[0]] + token.start[1]
                end = start + len(text)
                if not opener and not held and kind in (tokenize.NAME, tokenize.COMMENT):
                    findings.fresh_starts.add(start)
                if kind == tokenize.COMMENT:
                    findings.comments.append((start, end))
                    continue
                if kind == tokenize.STRING and may_be_docstring and _TEXT.match(text):
                    held.append((start, end))
                    continue
                if held:
                    is_alone = kind == tokenize.NEWLINE
                    (findings.docstrings if is_alone else findings.strings).extend(held)
                    held, may_be_docstring = [], False
                if kind == tokenize.NEWLINE:
                    opener = ""
                    continue
                opener = opener or text
                if kind == tokenize.NAME:
                    findings.names.add(text)
                elif kind == tokenize.OP:
                    depth += (text in "([{") - (text in ")]}")
                elif kind == tokenize.ERRORTOKEN and text in "\"'":
                    raise SyntaxError
                elif tokenize.tok_name[kind].endswith("STRING_START"):
                    open_templates.append(start)
                elif tokenize.tok_name[kind].endswith(("STRING", "STRING_END")):
                    first = start if kind == tokenize.STRING else open_templates.pop()
                    if not open_templates:
                        findings.strings.append((first, end))
                may_be_docstring = text == ":" and depth == 0 and opener in _DEFINITIONS
    except (tokenize.TokenError, SyntaxError):
        findings.stopped_at = min(end, len(source) - 1)
    return findings
