"""OpenDocument texts, spreadsheets and slides, packed or flat."""

from core.basics.errors import HunaccentError
from core.documents.document import Document
from core.documents.kinds import ZIP_START
from core.documents.package import MOST_XML, Package
from core.documents.sheets.ods import OpenSheetReader

_MANIFEST = "META-INF/manifest.xml"
_STYLES, _CONTENT = "styles.xml", "content.xml"


def read(data: bytes) -> Document:
    if not data.startswith(ZIP_START):
        return _read_flat(data)
    package = Package(data)
    package.admit([name for name in (_MANIFEST, _STYLES, _CONTENT) if name in package.names])
    if _MANIFEST in package.names and b":encryption-data" in package.read(_MANIFEST):
        raise HunaccentError("protected by a password: save it without one")
    if _CONTENT not in package.names:
        raise HunaccentError("damaged, or not a document: it has no content.xml")
    if "META-INF/documentsignatures.xml" in package.names:
        raise HunaccentError("digitally signed, and any change would void the signature")
    reader = OpenSheetReader()
    styles = package.read(_STYLES) if _STYLES in package.names else None
    # The styles are needed first, but the headers that are kept with them belong after the body.
    if styles is not None:
        reader.read(_STYLES, styles)
        reader.forget_text()
    reader.read(_CONTENT, package.read(_CONTENT))
    if styles is not None:
        reader.read(_STYLES, styles)
    reader.finish()
    return reader.document(data, package.repacked)


def _read_flat(data: bytes) -> Document:
    if b"opendocument:xmlns:office" not in data[: 1 << 14]:
        raise HunaccentError("not OpenDocument, whatever its name: --format text reads text")
    if len(data) > MOST_XML:
        raise HunaccentError("has over {limit} MB of XML, the limit", limit=MOST_XML // 10**6)
    reader = OpenSheetReader()
    reader.read("", data)
    reader.finish()
    return reader.document(data, lambda parts: parts[""])
