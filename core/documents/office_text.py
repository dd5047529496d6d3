"""The paragraphs of Word and of DrawingML, in which slides, diagrams and charts are written."""

import re
from dataclasses import dataclass

from core.documents.document import Fragment, Paragraph, Role
from core.documents.fields import OpenFields
from core.documents.styles import Styles, font_role, overlaid
from core.documents.tables import count_of
from core.documents.xml_parts import PartReader

# The transitional and the strict namespaces, and the one of what Word 2013 added.
_NAMESPACE = re.compile(r"/(\w+)(?:/2006)?(?:/main)?$")
_PREFIXES = {
    "wordprocessingml": "w",
    "wordml": "w15",
    "drawingml": "a",
    "presentationml": "p",
    "spreadsheetml": "x",
    "chart": "c",
    "math": "m",
    "relationships": "r",
    "threadedcomments": "threads",
}

# What tracked changes have removed, pronunciation guides, and tab stops.
_PASSED_OVER = {"w:del", "w:moveFrom", "w:rPrChange", "w:pPrChange", "w:rt", "w:tabs", "a:pPr"}
_PASSED_OVER |= {"w:trPrChange", "w:tcPrChange"}
_STANDS_FOR = {
    "w:tab": "\t",
    "w:ptab": "\t",
    "w:br": "\n",
    "w:cr": "\n",
    "a:br": "\n",
    "w:noBreakHyphen": "-",
    "w:sym": " ",
}
_WHOLE_FIELDS = ("w:fldSimple", "a:fld")
# A content control with one of these shows what is stored elsewhere.
_FILLED_CONTROL = {
    *("w:dataBinding", "w15:dataBinding", "w:showingPlcHdr"),
    *("w:dropDownList", "w:comboBox", "w:date"),
}
_TEXTS = ("w:t", "a:t", "p:text")
_PARAGRAPHS = ("w:p", "a:p", "p:text")  # The last is a slide's comment.
_TABLES, _ROWS, _CELLS = ((f"w:{name}", f"a:{name}") for name in ("tbl", "tr", "tc"))
_TABLE_MARKUP = {*_TABLES, *_ROWS, *_CELLS, "w:gridBefore", "w:gridSpan"}


@dataclass
class _OpenParagraph:
    fragments: Paragraph
    role: Role = Role.PROSE
    run_role: Role = Role.PROSE


class OfficeTextReader(PartReader):
    def __init__(self) -> None:
        super().__init__()
        self.has_embedded_text = False
        self.is_in_template = False  # A slide master or layout.
        self._is_prompt = False
        self._styles = Styles()
        self._style: str | None = None  # The one being defined.
        self._open: list[_OpenParagraph] = []  # A text box's paragraphs stand inside another.
        self._fields = OpenFields()
        self._controls: list[bool] = []  # Whether each open content control counts as a field.
        self._element = ""

    def read(self, part: str, data: bytes) -> None:
        self._fields = OpenFields()
        super().read(part, data)

    def prefix(self, namespace: str) -> str:
        match = _NAMESPACE.search(namespace)
        return _PREFIXES.get(match[1], "") if match else ""

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        self._element = tag
        if tag in _PASSED_OVER:
            return False
        if tag in _PARAGRAPHS:
            self._open.append(_OpenParagraph([]))
            self.paragraphs.append(self._open[-1].fragments)
        elif tag in _TABLE_MARKUP:
            self._start_in_table(tag, attributes)
        elif tag in ("p:sp", "p:ph"):
            # What a template's placeholders say is never shown on a slide, except for the footer.
            is_template_placeholder = self.is_in_template and tag == "p:ph"
            self._is_prompt = is_template_placeholder and attributes.get("type") != "ftr"
        elif tag == "p:txBody":
            return not self._is_prompt
        elif tag == "w:style":
            self._style = attributes.get("w:styleId", "")
            self._styles.define(self._style)
        elif self._style is not None:
            self._define_style(self._style, tag, attributes)
        elif not self._start_field(tag, attributes) and self._open:
            return self._start_in_paragraph(self._open[-1], tag, attributes)
        self.has_embedded_text |= tag == "w:altChunk"
        return True

    def end(self, tag: str) -> None:
        self._element = ""
        if tag in _PARAGRAPHS:
            self._open.pop()
        elif tag in _CELLS:
            self.tables.end_cell(len(self.paragraphs))
        elif tag in _TABLES:
            self.tables.end_table()
        elif tag == "w:style":
            self._style = None
        elif tag in _WHOLE_FIELDS or (tag == "w:sdt" and self._controls and self._controls.pop()):
            self._fields.close()

    def text(self, text: str) -> None:
        if self._element in _TEXTS and self._open:
            paragraph = self._open[-1]
            paragraph.fragments.append(
                self.fragment(text, max(paragraph.run_role, self._fields.role))
            )
        elif self._element == "w:instrText":
            self._fields.instruct(text)

    def _start_in_table(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _TABLES:
            self.tables.start_table()
        elif tag in _ROWS:
            self.tables.start_row()
        elif tag in _CELLS:
            self.tables.start_cell(len(self.paragraphs))
        elif tag == "w:gridSpan":
            self.tables.widen_cell(count_of(attributes.get("w:val")))
        else:
            self.tables.skip(count_of(attributes.get("w:val"), 0))

    def _define_style(self, style: str, tag: str, attributes: dict[str, str]) -> None:
        if tag == "w:name":
            self._styles.names[style] = attributes.get("w:val", "")
        elif tag == "w:basedOn":
            self._styles.parents[style] = attributes.get("w:val", "")
        elif tag == "w:rFonts":
            self._styles.fonts[style] = attributes.get("w:ascii", "")

    def _start_field(self, tag: str, attributes: dict[str, str]) -> bool:
        if tag == "w:fldChar":
            if (step := attributes.get("w:fldCharType")) == "begin":
                self._fields.open()
            elif step == "end":
                self._fields.close()
        elif tag in _WHOLE_FIELDS:
            self._fields.open()
            self._fields.instruct(attributes.get("w:instr", ""))
        elif tag == "w:sdt":
            self._controls.append(False)
        elif tag in _FILLED_CONTROL and self._controls[-1:] == [False]:
            self._controls[-1] = True
            self._fields.open()
        else:
            return False
        return True

    def _start_in_paragraph(
        self, paragraph: _OpenParagraph, tag: str, attributes: dict[str, str]
    ) -> bool:
        if tag in ("w:r", "a:r"):
            paragraph.run_role = paragraph.role
        elif tag == "w:pStyle":
            paragraph.role = self._styles.applied(attributes.get("w:val", ""), Role.PROSE)
        elif tag == "w:rStyle":
            style = attributes.get("w:val", "")
            paragraph.run_role = self._styles.applied(style, paragraph.run_role)
        elif tag == "w:rFonts" and (font := attributes.get("w:ascii")):
            paragraph.run_role = overlaid(paragraph.run_role, font_role(font))
        elif tag == "a:latin":
            paragraph.run_role = font_role(attributes.get("typeface", ""))
        elif tag in _STANDS_FOR:
            paragraph.fragments.append(Fragment(_STANDS_FOR[tag]))
        elif tag == "m:oMath":
            paragraph.fragments.append(Fragment("x", Role.CODE))
            return False
        return True
