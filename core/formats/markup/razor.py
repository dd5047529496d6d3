"""Razor (.cshtml, .razor). An @ opens C#, and in a block of C# an element opens markup again."""

import re

from core.formats.markup.masks import (
    COMMENT_OF_CODE,
    STRING_OF_CODE,
    VALUE,
    MaskedSource,
    end_of_brackets,
)
from core.formats.markup.tags import VOID_ELEMENTS

# What may be open, besides elements, which go by their names.
_STATEMENT = "@"  # From "@if" to the end of its last block.
_BLOCK = "{"
_LINE_OF_TEXT = "\n"  # After "@:".

_RAZOR_COMMENT = r"@\* (?P<comment> (?s:.*?) ) (?:\*@|\Z)"
_TRANSITION = re.compile(
    rf"""(?P<escape> @@ ) | {_RAZOR_COMMENT}
      | (?P<statement> @ (?: (?: code | functions | do | try )? (?= \s*+ \{{ ) | helper \b
                           | (?: if | for | foreach | while | switch | lock | await[ ]foreach
                               | using ) (?= \s*+ \( ) ) )
      | (?P<directive> @section \s++ \w++ \s*+ \{{
          | @ (?: page | model | using | inject | inherits | implements | layout | namespace
                | attribute | typeparam | rendermode | preservewhitespace | tagHelperPrefix
                | addTagHelper | removeTagHelper ) [ \t] .* )
      | (?P<expression> @ (?: (?:await[ ]++)? [^\W\d]\w*+ | (?=\() ) )""",
    re.VERBOSE,
)
_MEMBER = re.compile(r"[?!]?\.[^\W\d]\w*+|[?!]?(?P<bracket>[(\[])")
# An @ inside a word belongs to a mail address.
_AT_SIGN = r"@ (?: (?<![^\W_]@) | (?=[(*{]) )"
_NAME = r"(?P<element> [A-Za-z][\w:.-]*+ )"
_IN_MARKUP = re.compile(rf"{_AT_SIGN} | < (?P<closes>/)? {_NAME} (?(closes) \s*+ >? ) | \n", re.X)
_IN_TAG = re.compile(rf'{_AT_SIGN} | [">]', re.VERBOSE)
_IN_CODE = re.compile(
    rf"""{STRING_OF_CODE} | {_RAZOR_COMMENT} | (?P<csharp_comment> {COMMENT_OF_CODE} )
      | <!-- (?s:.*?) (?:-->|\Z) | @: | @? (?<!\w) < {_NAME} | [{{}}(@]""",
    re.VERBOSE,
)
_GOES_ON = re.compile(rf"(?: \s | {COMMENT_OF_CODE} )*+ (?: else | catch | finally ) \b", re.X)
_PART_OF_STATEMENT = re.compile(r"\s*+ (?: else \s*+ (?: if \s*+ )? )? [({]", re.VERBOSE)
_LOOP_CONDITION = re.compile(r"\s*+ while \s*+ \( .*", re.VERBOSE)  # After "@do { }".


class _UnclosedError(Exception):
    pass


def hide_razor(masked: MaskedSource) -> None:
    _RazorReader(masked).read()


class _RazorReader:
    """Each step reads from an offset, and says where to go on."""

    def __init__(self, masked: MaskedSource) -> None:
        self._masked = masked
        self._source = masked.source
        self._open: list[str] = []

    def read(self) -> None:
        at = settled = 0  # Up to `settled`, all that was opened is closed.
        try:
            while at < len(self._source):
                if not self._open:
                    settled = at
                in_code = self._open and self._open[-1] in (_STATEMENT, _BLOCK)
                at = self._code(at) if in_code else self._markup(at)
        except _UnclosedError:
            self._open.append(_STATEMENT)
        if self._open:
            self._masked.hide_unclosed(self._source.index("@", settled))

    def _markup(self, at: int) -> int:
        found = _IN_MARKUP.search(self._source, at)
        if found is None:
            return len(self._source)
        if found[0] == "@":
            return self._transition(found.start())
        # Only the element that ends this stretch of markup needs to be counted.
        is_awaited = self._open[-1:] == [(found["element"] or found[0]).lower()]
        if found["element"] and not found["closes"]:
            return self._start_tag(found, is_awaited)
        if not is_awaited:
            return found.end()
        self._open.pop()
        return found.end()

    def _start_tag(self, tag: re.Match[str], is_counted: bool) -> int:
        at, is_quoted, name = tag.end(), False, tag["element"].lower()
        while (found := _IN_TAG.search(self._source, at)) and (is_quoted or found[0] != ">"):
            is_quoted ^= found[0] == '"'
            at = self._in_attribute(found.start()) if found[0] == "@" else found.end()
        if found is None:
            return len(self._source)
        is_empty = self._source[found.start() - 1] == "/" or tag["element"] in VOID_ELEMENTS
        if is_counted and not is_empty:
            self._open.append(name)
        return found.end()

    def _in_attribute(self, at: int) -> int:
        """What a statement writes inside a tag is attributes, so all of it is hidden."""
        found = _TRANSITION.match(self._source, at)
        if found is None or not found["statement"]:
            return at + 1 if found and found["directive"] else self._transition(at)
        end = found.end()
        while part := _PART_OF_STATEMENT.match(self._source, end):
            end = self._after_brackets(part.end() - 1)
        self._masked.hide(at, end)
        return end

    def _transition(self, at: int) -> int:
        found = _TRANSITION.match(self._source, at)
        if found is None or found["escape"]:
            return found.end() if found else at + 1
        end = found.end()
        if found["expression"]:
            while member := _MEMBER.match(self._source, end):
                end = self._after_brackets(member.end() - 1) if member["bracket"] else member.end()
            self._masked.hide(at, end, VALUE)
            return end
        self._masked.hide(at, end)
        if found["statement"]:
            self._open.append(_STATEMENT)
        elif found["comment"]:
            self._masked.add_comment(*found.span("comment"))
        return end

    def _code(self, at: int) -> int:
        found = _IN_CODE.search(self._source, at)
        if found is None:
            raise _UnclosedError
        token, end = found[0], found.end()
        # Elsewhere, "<" compares or opens a type's arguments.
        may_be_markup = self._source[at : found.start()].rstrip()[-1:] in ("", ";", ":")
        if found["element"] and (may_be_markup or token[0] == "@"):
            self._masked.hide(at, found.start("element") - 1)
            return self._start_tag(found, is_counted=True)
        transition = token == "@" and _TRANSITION.match(self._source, found.start())
        if transition and transition.lastgroup in ("expression", "statement"):
            self._masked.hide(at, found.start())
            return self._transition(found.start())
        if token == "@:":
            self._open.append(_LINE_OF_TEXT)
        elif token == "{":
            self._open.append(_BLOCK)
        elif token == "}":
            end = self._close_block(end)
        elif token == "(" and self._open[-1] == _STATEMENT:
            end = self._after_brackets(found.start())
        elif found["comment"]:
            self._masked.add_comment(*found.span("comment"))
        elif token.startswith("//"):
            self._masked.add_comment(end - len(token.lstrip("/")), end)
        self._masked.hide(at, end)
        return end

    def _close_block(self, end: int) -> int:
        if self._open.pop() != _BLOCK:
            raise _UnclosedError
        if self._open[-1] != _STATEMENT or _GOES_ON.match(self._source, end):
            return end
        self._open.pop()
        condition = _LOOP_CONDITION.match(self._source, end)
        return condition.end() if condition else end

    def _after_brackets(self, start: int) -> int:
        if (end := end_of_brackets(self._source, start)) is None:
            raise _UnclosedError
        return end
