"""The packages of Word, Excel and PowerPoint: which of their parts hold text."""

import re

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.documents.document import Document
from core.documents.kinds import ZIP_START
from core.documents.office_package import OfficePackage
from core.documents.office_text import OfficeTextReader
from core.documents.sheets.xlsx import read_workbook
from core.files.encoding import BinaryError

# Patterns of content types. The parts are read in this order.
_WORD_BODY = r"(?:wordprocessingml|ms-word)\..*\.main\+"
_DRAWINGS = r"drawingml\.(?:diagramData|diagramDrawing|chart)\+"
_WORD = (
    r"wordprocessingml\.styles\+",
    _WORD_BODY,
    rf"wordprocessingml\.(?:footnotes|endnotes|comments|header|footer)\+|{_DRAWINGS}",
)
_PRESENTATION = r"(?:presentationml|ms-powerpoint)\..*\.main\+"
_SLIDES = (
    r"presentationml\.slide\+",
    r"presentationml\.notesSlide\+",
    rf"(?:presentationml|ms-powerpoint)\.comments\+|{_DRAWINGS}",
)
_SLIDE_TEMPLATES = r"presentationml\.slide(?:Master|Layout)\+"
_WORKBOOK = r"(?:spreadsheetml|ms-excel)\..*\.main\+xml"


def read(data: bytes) -> Document:
    if not data.startswith(ZIP_START):
        raise HunaccentError("not an Office document, whatever its name: --format text reads text")
    package = OfficePackage(data)
    if any(name.startswith("_xmlsignatures/") for name in package.names):
        raise HunaccentError("digitally signed, and any change would void the signature")
    if package.parts(_WORD_BODY):
        return _read_text(data, package, package.parts(*_WORD))
    if package.parts(_PRESENTATION):
        return _read_text(data, package, package.parts(*_SLIDES, _SLIDE_TEMPLATES))
    if workbooks := package.parts(_WORKBOOK):
        return read_workbook(data, package, workbooks)
    raise BinaryError("an archive, but no Office or OpenDocument file: unpack it first")


def _read_text(data: bytes, package: OfficePackage, parts: list[str]) -> Document:
    package.admit(parts)
    reader = OfficeTextReader()
    for part in parts:
        reader.is_in_template = bool(re.search(_SLIDE_TEMPLATES, package.type_of(part)))
        reader.read(part, package.read(part))
    document = reader.document(data, package.repacked)
    if reader.has_embedded_text:
        document.notices.append(
            (1, later("an embedded page is left as it is: save it in Word first"))
        )
    return document
