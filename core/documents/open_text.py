"""The paragraphs of OpenDocument: the body, notes, comments, headers, frames and slides."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from core.documents.document import Fragment, Paragraph, Role, text_of
from core.documents.styles import Styles
from core.documents.tables import count_of
from core.documents.xml_parts import PartReader

_NAMESPACE = re.compile(r"urn:.*:xmlns:([\w-]+):|.*/(xlink)$")

_PARAGRAPHS = {
    *("text:p", "text:h", "presentation:footer-decl", "presentation:header-decl"),
    "text:index-title-template",  # The title that a table of contents shows is made from it.
}
# Any other `text:` element that holds text inside a paragraph is a field.
_INLINE = ("text:span", "text:a", "text:meta", "text:ruby", "text:ruby-base", "text:text-input")
_CONTROL = "loext:content-control"
# A content control with one of these shows what is stored elsewhere.
_FILLED_CONTROL = ("showing-place-holder", "dropdown", "combobox", "date", "checkbox")
CELLS = ("table:table-cell", "table:covered-table-cell")
# Deleted text, note marks, list numbers, pronunciation guides, and embedded objects.
_PASSED_OVER = {
    "text:tracked-changes",
    "text:note-citation",
    "text:number",
    "text:ruby-text",
    "drawing:object",
}
_STANDS_FOR = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
_LINK_TO_HEADING = re.compile(r"#[\d.]*(.*)\|outline", re.S)


class _Element(NamedTuple):
    paragraph: Paragraph | None  # Where its text goes; None if that is not shown.
    role: Role


class OpenTextReader(PartReader):
    def __init__(self) -> None:
        super().__init__()
        self._styles = Styles()
        self._style = ""  # The one being defined.
        self._open = [_Element(None, Role.PROSE)]
        self._link_targets: set[str] = set()
        self._headings: list[Paragraph] = []

    def prefix(self, namespace: str) -> str:
        match = _NAMESPACE.match(namespace)
        return (match[1] or match[2]) if match else ""

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        if tag in _PASSED_OVER or attributes.get("presentation:placeholder") == "true":
            return False
        paragraph, role = self._open[-1]
        if link := _LINK_TO_HEADING.match(unquote(attributes.get("xlink:href", ""))):
            self._link_targets.add(link[1].strip())
        if tag in _PARAGRAPHS:
            paragraph = self.new_paragraph()
            if tag == "text:h":
                self._headings.append(paragraph)
        elif tag in _STANDS_FOR and paragraph is not None:
            paragraph.append(Fragment(_STANDS_FOR[tag]))
        elif tag == "text:index-body":
            role = Role.CONTENTS
        elif "office:string-value" in attributes:
            role = Role.FIELD
        elif tag == _CONTROL:
            if any(attributes.get(f"loext:{kind}") == "true" for kind in _FILLED_CONTROL):
                role = max(role, Role.FIELD)
        elif tag == "text:note" or not tag.startswith("text:"):
            # A note, a comment or a frame has paragraphs and styles of its own.
            paragraph, role = None, role if role >= Role.FIELD else Role.PROSE
            self._define_style(tag, attributes)
        elif paragraph is not None and tag not in _INLINE:
            role = max(role, Role.FIELD)
        if paragraph is not None and (style := attributes.get("text:style-name")):
            role = self._styles.applied(style, role)
        self._open.append(_Element(paragraph, role))
        if tag.startswith("table:"):
            self.start_in_table(tag, attributes)
        return True

    def end(self, tag: str) -> None:
        self._open.pop()
        if tag == "style:style":
            self._style = ""
        elif tag.startswith("table:"):
            self.end_in_table(tag)

    def forget_text(self) -> None:
        self.paragraphs.clear()
        self.tables.tables.clear()

    def new_paragraph(self) -> Paragraph:
        self.paragraphs.append([])
        return self.paragraphs[-1]

    def start_in_table(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.tables.start_table()
        elif tag == "table:table-row":
            self.tables.start_row()
        elif tag in CELLS:
            self.tables.start_cell(len(self.paragraphs))
            self.tables.widen_cell(count_of(attributes.get("table:number-columns-repeated")))

    def end_in_table(self, tag: str) -> None:
        if tag == "table:table":
            self.tables.end_table()
        elif tag in CELLS:
            self.tables.end_cell(len(self.paragraphs))

    def text(self, text: str) -> None:
        paragraph, role = self._open[-1]
        if paragraph is not None:
            paragraph.append(self.fragment(text, role))

    def finish(self) -> None:
        """Keep the headings that links find by their text."""
        for heading in self._headings if self._link_targets else ():
            text = text_of(heading)
            if text.lstrip("0123456789.").strip() in self._link_targets:
                heading[:] = [fragment._replace(role=Role.LINKED_HEADING) for fragment in heading]

    def _define_style(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "style:style":
            self._style = attributes.get("style:name", "")
            self._styles.define(self._style)
            self._styles.parents[self._style] = attributes.get("style:parent-style-name", "")
        elif tag == "style:text-properties" and self._style:
            family = attributes.get("xsl-fo-compatible:font-family", "").strip("'")
            self._styles.fonts[self._style] = attributes.get("style:font-name", family)
