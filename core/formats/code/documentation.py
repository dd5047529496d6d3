"""The prose of a comment or docstring, without the code, pragmas, tags and names within it."""

import re
from collections.abc import Container, Iterator, Sequence

from core.formats.builder import ProseBuilder
from core.formats.code.api_descriptions import descriptions, start_of_api_description
from core.formats.lines import SourceLine
from core.text.protected import reads_as_code

_PRAGMA = re.compile(
    r"""(?: ^ | [\#;/][ ]* ) (?:
        (?: type|pylint|pyright|mypy|ruff|flake8|fmt|isort|yapf|pragma|cython|distutils|doctest|vim?
          | ex|coding|encoding|rubocop|swiftlint|checkov|tflint-ignore|frozen_string_literal|typed
          | yaml-language-server|renovate|cspell|spell-checker|codespell|phpcs|luacheck|noqa
          | Local[ ]Variables|SPDX-[\w-]++|Provides|Required-St\w++|Text[ ]Domain|Template ) [ ]?:
      | (?: noqa|nosec|NOLINT\w*|NOSONAR|eslint|jshint|jslint|globals?|exported|tslint|stylelint
          | prettier-ignore|biome-ignore|istanbul|shellcheck|yamllint|hadolint|clang-format|nolint
          | noinspection|ReSharper|language|syntax|webpack\w++|synthesis|synopsys|sourceMappingURL
          | changeset|rollback(?=[ ](?i:drop|delete|alter|update|insert))|\+goose|\+migrate
          | \#?(?:end)?region  # An editor folds between these.
          | export|Requires(?=[ ]-)|\+build|\#cgo|@ts-\w++|@flow|@jsx ) (?! \w | (?<=export)- )
      | :?name:?[ ] [a-z][\w-]*+ (?: [!*<^$\#(] | [ ]: | $ )  # The name of a query in SQL.
      | (?<![\#;/ ]) [a-z][a-z-]*+:[a-z] )
      | -\*- | \$[A-Z][a-z]++:[ ]""",
    re.VERBOSE,
)
_MAY_OPEN_PRAGMA = re.compile("[#;/*$]")  # Without these, one can only open the line.
_EXAMPLE_TAG = re.compile(r"[@\\]examples?\b|\.EXAMPLE\b")
_FENCES = {
    "```": "```",
    "~~~": "~~~",
    "<pre": "</pre>",
    "<code": "</code>",
    "{@code": "}",
    "@code": "@endcode",
    "\\code": "\\endcode",
    "@verbatim": "@endverbatim",
    "\\verbatim": "\\endverbatim",
    "/// script": "///",
}
_FENCE = re.compile(rf"(?:{'|'.join(map(re.escape, _FENCES))})(?:(?<=[`~])|\b)")
_PROMPT = re.compile(r">>>|iex(?:\(\d+\))?>|julia>|In \[\d+\]:")
_LITERAL_INTRODUCTION = re.compile(
    r"::$|^\.\. (?!note|warning|tip|important|versionadded|versionchanged|deprecated)[\w:-]++"
    r"|^(?:[Uu]sage|Examples?):$"
)

_TYPE = r"(?: \{ (?: [^{}]++ | \{[^{}]*+\} )*+ \} | \[ [^\[\]]*+ \] )"
_LABEL = re.compile(
    rf"""
    # Javadoc, JSDoc, PHPDoc, Doxygen and YARD: tags that name something before the description,
    [@\\] (?: t?param(?:eter)?|arg|argument|prop|property|throws?|exception|raises?|var|typedef
            | field|template|typeParam|retval|option|attr|see|callback|member|event ) \b
        (?: \s*+ {_TYPE} )? (?: \s++ [^\s$]++ (?= \s++ (?:&|\.\.\.)? \$ ) )? \s*+ \S*+
    # those that have only a description,
  | [@\\] (?: returns?|brief|details|desc|description|summary|note|warning|todo|deprecated|author
            | remarks?|bug|copyright|fileoverview|yields?|pre|post|since|title|doc
            | Summary|(?:api)?Description ) \b
        (?: \s*+ {_TYPE} )?
    # and the rest, which may name something. Then the kernel's "@name:" and Sphinx's fields.
  | @\w++: | [@\\] (?: [\w.\\]++ \( | (?:type|typedef|link|ingroup|requires|import)\b ) .*+
  | @ (?: Tags|Router|Security|ID|apiName|apiGroup|apiUse|apiPermission ) \b .*+
  | @Param [ ] [^"]*+
  | [@\\][A-Za-z]\S*+ (?: \s*+ {_TYPE} )? \s*+ \S*+
  | : (?: type|rtype|vartype|meta ) \b .*+ | : \w [^:`]{{0,80}}+ : (?!`)
  | \.\.[ ][\w:-]++ | \.PARAMETER[ ].*+ | \.[A-Z]++$
    # Whose task it is, by user name.
  | (?: TODO|FIXME|NOTE|XXX|HACK|BUG ) \( [\w.-]++ \)
    # NumPy's "name : type"
  | \*{{0,2}} [a-z_]\w*+ (?: ,[ ]\w++ )*+ [ ]:[ ] [\w.]++
        (?: $ | [,\[(].*+ | [ ](?:or|of|\|)[ ].*+ )
    """,
    re.VERBOSE,
)
# Google's "name (type): ...", and lists such as "- name -- ..." or "name = ...".
_NAMED = re.compile(r"[-*]{0,2} ?(\w++)(?: ?\([^()]*+\))?(?: ?:| ?=| --?| –)(?!\S)")
_PARAMETERS = re.compile(
    r"(?:Args|Arguments|Attributes|Parameters|Params|Raises|Keyword [Aa]rg\w+"
    r"|Param[eé]terek|Argumentumok|Attrib[uú]tumok):?"
)
_BULLET = re.compile(r"[-*+•] |\d{1,3}[.)] |(?:TODO|FIXME|NOTE|XXX|HACK)\b")
_RULE = re.compile(r"[\W_]*+")
_INLINE_CODE = re.compile(
    r"""\{@\w[^{}]*+\} | <(code|c|tt)>[^<]*+</\1> | (?::\w++:)? (?<!`) (`++)[^`]++\2
      | [A-Z]<[^<>]++> | [@\\](?:[pac]|ref)[ ]\w++ | \[\w++(?:(?:\.|::)\w++)++\]
      | \[default:[^\[\]]*+\]
      | (?<![\w.])[\w.]++\(\) | (?<![\w\\])\\(?![nt][A-Z])[a-zA-Z]++
      | ['"*|\[] (?P<name>\w++) ['"*|\]]""",
    re.VERBOSE,
)
_SIGN_OF_INLINE_CODE = re.compile(r"""[{<`@\\\[('"*|]""")
_EXPECTED_OUTPUT = re.compile(r"\s*(?:Unordered )?[Oo]utput:")  # Go's tests compare with it.
_CODE_INDENT = 4
_NARROWEST_WRAP = 30


def take_documentation(
    prose: ProseBuilder, lines: Sequence[SourceLine], names: Container[str]
) -> None:
    """Take the prose of one comment's lines. `names` are those that the code uses."""
    if lines and _EXPECTED_OUTPUT.match(lines[0].text):
        return
    api = start_of_api_description(lines)
    for text in (lines[:api], *descriptions(lines[api:])):
        _take_text(prose, text, names)


def _take_text(prose: ProseBuilder, lines: Sequence[SourceLine], names: Container[str]) -> None:
    width = max((len(line.text.strip()) for line in lines), default=0)
    previous = ""
    lists_parameters = False
    for line in _without_code(lines):
        text = line.text
        if pragma := (_PRAGMA.search if _MAY_OPEN_PRAGMA.search(text) else _PRAGMA.match)(text):
            text = text[: pragma.start()].rstrip()
        if _RULE.fullmatch(text) or (len(lines) == 1 and _is_only_a_name(text, names)):
            previous = ""
            continue
        label = _LABEL.match(text)
        if not label and (named := _NAMED.match(text)) and named.end() < len(text):
            label = named if lists_parameters or named[1] in names else None
        lists_parameters = lists_parameters or bool(_PARAMETERS.fullmatch(text))
        prose.wrap() if not label and _goes_on(previous, text, width) else prose.part()
        _take_line(prose, SourceLine(line.start, text).after(label.end() if label else 0), names)
        previous = text
    prose.part()


def _without_code(lines: Sequence[SourceLine]) -> Iterator[SourceLine]:
    """The lines, stripped; those of code come empty."""
    closing = ""  # What ends the open fence.
    code_deeper_than: int | None = None
    in_doctest = in_example = after_blank = False
    open_brackets = 0
    prose_indent: int | None = None
    for whole in lines:
        line = whole.stripped()
        text, indent, is_code = line.text, whole.indent, True
        if closing:
            closing = "" if closing in text else closing
        elif not text:
            in_doctest, open_brackets = False, 0
        elif code_deeper_than is not None and indent > code_deeper_than:
            pass
        elif in_doctest or _PROMPT.match(text):
            in_doctest = True
        elif _EXAMPLE_TAG.match(text) or (in_example and text[0] not in "@\\."):
            in_example = True
        elif (fence := _FENCE.match(text)) and _FENCES[fence[0]] not in text[fence.end() :]:
            closing = _FENCES[fence[0]]
        elif after_blank and prose_indent is not None and indent >= prose_indent + _CODE_INDENT:
            code_deeper_than = indent - 1
        elif open_brackets > 0 or (reads_as_code(text) and not _LABEL.match(text)):
            open_brackets += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
            open_brackets = max(open_brackets, 0)
            code_deeper_than = indent
        else:
            is_code = in_example = False
            prose_indent = indent
            code_deeper_than = indent if _LITERAL_INTRODUCTION.search(text) else None
            if code_deeper_than is not None and text.startswith(".. "):
                is_code = True
        after_blank = not text
        yield SourceLine(line.start, "") if is_code else line


def _is_only_a_name(text: str, names: Container[str]) -> bool:
    """As in f(/* size= */ 1)."""
    return len(text) == 1 or text in names or (text.endswith("=") and text[:-1].isidentifier())


def _goes_on(previous: str, text: str, width: int) -> bool:
    """Whether a line continues the one above. A capital opens a new text after a short line."""
    if not previous or _BULLET.match(text):
        return False
    if not text[0].isupper():
        return True
    return len(previous) + 1 + len(text.split(maxsplit=1)[0]) > max(width, _NARROWEST_WRAP)


def _take_line(prose: ProseBuilder, line: SourceLine, names: Container[str]) -> None:
    start = line.start
    may_hold_code = _SIGN_OF_INLINE_CODE.search(line.text)  # Far quicker than the whole pattern.
    for code in _INLINE_CODE.finditer(prose.source, start, line.end) if may_hold_code else ():
        if code["name"] is None or code["name"] in names:
            prose.take(start, code.start())
            prose.keep(*code.span(), read_as="X")
            start = code.end()
    prose.take(start, line.end)
