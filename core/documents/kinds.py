"""Tells documents from text, and refuses the kinds of file that cannot be restored."""

import os
import re

from core.basics.messages import later
from core.files.encoding import BinaryError

# The kinds of document, and the names that lead to each.
DOCUMENT_ENDINGS = {
    "docx": ".docx .docm .dotx .dotm",
    "xlsx": ".xlsx .xlsm .xltx .xltm",
    "pptx": ".pptx .pptm .potx .potm .ppsx .ppsm",
    "odt": ".odt .ott .odm .fodt",
    "ods": ".ods .ots .fods",
    "odp": ".odp .otp .fodp",
    "rtf": ".rtf",
}
# The module that reads each kind. It goes by the content, and so reads its other kinds too.
READERS = {
    **dict.fromkeys(("docx", "xlsx", "pptx"), "office"),
    **dict.fromkeys(("odt", "ods", "odp"), "opendocument"),
    "rtf": "rtf",
}

LARGEST_DOCUMENT = 1_000_000_000  # In bytes, packed or unpacked.

ZIP_START = b"PK\x03\x04"
RTF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf")
_OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"
# The type is the archive's first entry, and is stored unpacked.
_OPEN_DOCUMENT_START = re.compile(
    rb"PK.{28}mimetype.{0,64}?application/vnd\.oasis\.opendocument\.(text|spreadsheet|presentation)",
    re.S,
)
_OPEN_DOCUMENT_KINDS = {b"text": "odt", b"spreadsheet": "ods", b"presentation": "odp"}
# Headers that only programs write, so that a note which begins with "From:" is still text.
_MAIL_START = re.compile(
    rb"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?"
    rb"(?:MIME-Version: *1|Content-Transfer-Encoding:|Received: *(?:from|by) |Message-ID: *<)",
    re.I,
)
_MAIL_HEAD = 1 << 14

_PDF = later(
    "a PDF cannot be edited: restore the document that it was made from, or copy its text out"
)
_MAIL = later(
    "a mail message's encoding and signatures would break: "
    "copy its text out, or use the hotkey while you write it"
)
_OLD_OFFICE = later(
    "an old or password-protected Office file: save it as .docx, .xlsx or .pptx, without a password"
)
_REFUSALS = {
    ".pdf": _PDF,
    ".eml .emlx .mbox .mbx .mht .mhtml": _MAIL,
    ".pages .wpd .wps .sxw": later("this word processor's files cannot be read: save it as .docx"),
    ".xls .xlsb .numbers": later("this kind of spreadsheet cannot be read: save it as .xlsx"),
    ".ppt .pps": later("this kind of slides cannot be read: save it as .pptx"),
    ".odg .fodg": later("a drawing: select its text there, and use the hotkey"),
    ".epub .mobi .azw3": later("an e-book: restore the document that it was made from"),
    ".zip .gz .bz2 .xz .zst .7z .rar .tar .tgz": later("an archive: unpack it first"),
}


def document_kind(
    start: bytes, format: str | None = None, name: str | os.PathLike[str] | None = None
) -> str | None:
    """The kind of document in a file that starts so, or None for text. Anything else is refused."""
    if format is not None:
        named = kind_by_name(f"file.{format}")
    else:
        refuse_by_name(name)
        named = kind_by_name(name)
    if start.startswith(b"%PDF-"):
        raise BinaryError(_PDF)
    if start.startswith(_OLD_OFFICE_START):
        raise BinaryError(_OLD_OFFICE)
    if format is not None:
        return named
    # The content goes before the name: programs save RTF as .doc, and people rename files.
    if RTF_START.match(start):
        return "rtf"
    if start.startswith(ZIP_START):
        declared = _OPEN_DOCUMENT_START.match(start)
        return _OPEN_DOCUMENT_KINDS[declared[1]] if declared else named or "docx"
    if named is None and _MAIL_START.match(start, 0, _MAIL_HEAD):
        raise BinaryError(_MAIL)
    return named


def refuse_by_name(name: str | os.PathLike[str] | None) -> None:
    ending = _ending(name)
    for endings, advice in _REFUSALS.items():
        if ending in endings.split():
            raise BinaryError(advice)


def _ending(name: str | os.PathLike[str] | None) -> str:
    return os.path.splitext(name or "")[1].lower()  # noqa: PTH122


def kind_by_name(name: str | os.PathLike[str] | None) -> str | None:
    ending = _ending(name)
    kinds = (kind for kind, endings in DOCUMENT_ENDINGS.items() if ending in endings.split())
    return next(kinds, None)
