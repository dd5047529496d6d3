"""Markdown. markdown-it finds the blocks; it gives no columns, so inline.py reads inside them."""

import re
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from core.basics.messages import later
from core.formats.builder import ProseBuilder
from core.formats.data.keys import names_a_secret
from core.formats.excerpts import with_plain_line_ends
from core.formats.markup.front_matter import end_of_front_matter, take_front_matter
from core.formats.markup.inline import InlineText
from core.formats.markup.masks import MaskedSource
from core.formats.markup.references import References
from core.formats.markup.secrets import SecretCells
from core.formats.markup.tags import ANY_TAG, TaggedText
from core.formats.markup.templates import MARKDOWN, MDX, hide_code
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.text.protected.blocks import UNCLOSED_FENCE
from core.text.protected.parts import FOOTNOTE_LABEL, TEMPLATE_VALUE, WIKI_PAGE

_DEEPEST = 60  # Levels of lists and quotes, a list counting twice.
_TOO_DEEP = later("lists or quotes are nested too deeply, so their text is left as it is")

# What dialects add, where plain Markdown would see code or a link's definition.
_FOOTNOTE = re.compile(f"^{FOOTNOTE_LABEL}:", re.MULTILINE | re.VERBOSE)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===)(?=[ ])(?:[ ][a-z-]++)*+", re.MULTILINE)
_DIRECTIVE = re.compile(
    r"^:{3,}+[ ]?(?:\{[^{}\n]*+\}|[\w-]*+)|^(?:import|export)[ ].*[\"';{].*", re.M
)
_QUOTE_MARKS = re.compile(r"^[ \t]*+>[ \t>]*+", re.MULTILINE)
_SIGNS_OF_CODE = ("{%", "{{<", "{{%", "import ", "export ")
# A bar in a code span or a wiki link parts cells only by mistake.
_IN_CELL = rf"\\. | `[^`]*+` | {WIKI_PAGE} \| | {TEMPLATE_VALUE} | [^|]"
_CELL = re.compile(rf"(?: \s*+ \| )? (?P<text> (?:{_IN_CELL})++ | (?=\|) )", re.VERBOSE)
# One word, or a label with a word or two: "bank: nagy kiralyno".
_PASSWORD_LINE = re.compile(r"\s*+(?:.{1,40}?(?::\**|\s[-–=])\s++(?:\S++\s++)?)?\S++\s*+")
_DEFINED_LABEL = re.compile(r"\[([^\[\]]*+)\]:")


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    is_mdx, body = options.format == "mdx", end_of_front_matter(source)
    masked = MaskedSource(source)
    if is_mdx or any(sign in source for sign in _SIGNS_OF_CODE):
        hide_code(masked, MDX if is_mdx else MARKDOWN, body)
    common = _as_common_markdown(masked.text(), body)
    if is_mdx:  # A tag's ">" often has a line of its own, and opens no quotation.
        common = ANY_TAG.sub(lambda tag: tag[0].replace("\n", " "), common)
    definitions: dict[str, Any] = {}
    tokens = _parser(is_mdx).parse(common, definitions)
    labels = definitions.get("references", {})
    # The parser has read the quotes' marks, and they are no part of any sentence.
    unquoted = _QUOTE_MARKS.sub(lambda marks: " " * len(marks[0]), common)
    prose = ProseBuilder(source[:body] + unquoted[body:])
    take_front_matter(prose, body)
    references = References(prose)
    inline = InlineText(prose, references, labels)
    starts = [0, *accumulate(len(line) + 1 for line in common.split("\n"))]
    secret_heading = ""  # The tag of the heading "Jelszavak", while its section lasts.

    for previous, token in pairwise([Token("", "", 0), *tokens]):
        if token.map is None:
            continue
        start, end = starts[token.map[0]], starts[token.map[1]] - 1
        if token.type == "table_open":
            cells = SecretCells()
        elif token.type == "tr_open":
            for column, cell in enumerate(_CELL.finditer(prose.source, start, end)):
                if not cells.holds_secret(cell["text"], column):
                    inline.read(*cell.span("text"))
        elif token.type == "inline" and previous.tag not in ("td", "th"):
            first_line = token.content.partition("\n")[0].strip()
            if previous.type == "heading_open":
                if not secret_heading or previous.tag <= secret_heading:
                    secret_heading = previous.tag if names_a_secret(token.content) else ""
            elif secret_heading and all(map(_PASSWORD_LINE.fullmatch, token.content.split("\n"))):
                continue
            shown = inline.read(max(common.find(first_line, start, end), start), end)
            if previous.type == "heading_open":
                references.add_heading(shown)
        elif token.type == "html_block":
            TaggedText(prose).read(start, end)
            prose.part()
        elif token.type == "fence" and _is_unclosed(token):
            prose.skipped(start, UNCLOSED_FENCE)
        elif token.level == _DEEPEST - 1 and token.nesting > 0:
            prose.skipped(start, _TOO_DEEP)

    for definition in labels.values():
        if label := _DEFINED_LABEL.search(common, starts[definition["map"][0]]):
            references.add_mention(*label.span(1))
    references.mirror(str(options.name or ""), tokens)
    return masked.finish(prose)


def blocks_of(source: str, is_mdx: bool) -> list[Token]:
    return _parser(is_mdx).parse(_as_common_markdown(source, end_of_front_matter(source)))


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable("table").disable("inline")
    # In MDX, what is indented or stands inside an element is Markdown still.
    return parser.disable(["code", "html_block"]) if is_mdx else parser


def _as_common_markdown(source: str, body: int) -> str:
    """The source, as long as it was, with what dialects add put in plain Markdown's terms."""

    def as_list_item(found: re.Match[str]) -> str:
        # The indented lines after it are then its content, and not code.
        return "-   " + "*" * (len(found[0]) - 4) if len(found[0]) > 3 else "-  "

    source = re.sub(".", " ", source[:body]) + source[body:].replace("\0", "\ufffd")
    source = _FOOTNOTE.sub(as_list_item, _ADMONITION.sub(as_list_item, source))
    return _DIRECTIVE.sub(lambda found: "#".ljust(len(found[0])), source)


def _is_unclosed(fence: Token) -> bool:
    assert fence.map is not None
    first, after = fence.map
    return bool(fence.content.strip()) and fence.content.count("\n") == after - first - 1
