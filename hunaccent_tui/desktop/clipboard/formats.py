"""What each clipboard format is, going by its name on X11 and Wayland, macOS or Windows."""

from enum import Enum, auto
from functools import cache


class FormatRole(Enum):
    SECRET = auto()  # A mark that keeps a password out of clipboard histories.
    PRIVATE = auto()  # Windows' like marks, which a private window puts on every copy.
    LINK = auto()  # Never read: asking for it changes the document, or stalls its program.
    FILES = auto()
    COMPANION = auto()  # Tells about the other formats, and is passed on unchanged.
    HTML = auto()
    WINDOWS_HTML = auto()  # With a header of byte offsets.
    WEB_ARCHIVE = auto()  # WebKit's HTML with its pictures, in a property list.
    WEB_PAGES_OWN = auto()  # The formats that a page's script has added, packed into one.
    RTF = auto()
    ATTACHMENTS = auto()  # macOS's RTF with its pictures.
    ODT = auto()
    GTK_MARKUP = auto()
    TEXT = auto()
    PICTURE = auto()
    SPARE = auto()  # Holds nothing that the other formats lack.
    UNKNOWN = auto()  # A program's own format.


# On X11 and Wayland: commands, the protocol's own names, and addresses inside the owner.
NOT_CONTENT = {
    *("TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "INCR", "TEXT"),
    *("INSERT_SELECTION", "INSERT_PROPERTY", "PIXMAP", "BITMAP", "GTK_TEXT_BUFFER_CONTENTS"),
}

# Lower-case beginnings of names. The first match wins.
_SIGNS = {
    FormatRole.SECRET: (
        "x-kde-passwordmanagerhint",
        "org.nspasteboard.concealedtype",
        "clipboard viewer ignore",
    ),
    FormatRole.PRIVATE: (
        "excludeclipboardcontentfrommonitorprocessing",
        # The Windows clipboard lists these two only while they forbid.
        "canincludeinclipboardhistory",
        "canuploadtocloudclipboard",
    ),
    # Word and Writer answer by making a bookmark for the link to point at.
    FormatRole.LINK: (
        *("link", "objectlink", "ownerlink", "hyperlink", "native", "embed source"),
        *("com.microsoft.link-source", "com.microsoft.objectlink", "com.microsoft.ole."),
        *("com.microsoft.embed-source", "com.microsoft.dataobject"),
        *("object descriptor", "com.microsoft.object-descriptor", "application/x-openoffice-link"),
    ),
    FormatRole.FILES: ("text/uri-list", "x-special/", "public.file-url", "cf_hdrop"),
    FormatRole.COMPANION: (
        "application/x-openoffice-objectdescriptor-xml",
        "star object descriptor (xml)",
        "text/_moz_html",
        "text/x-moz-url-priv",
        "application/x-qrichtext",
    ),
    FormatRole.HTML: ("text/html", "public.html"),
    FormatRole.WINDOWS_HTML: ("html format",),
    FormatRole.WEB_ARCHIVE: ("com.apple.webarchive", "apple web archive"),
    FormatRole.WEB_PAGES_OWN: (
        *("chromium/x-web-custom-data", "chromium web custom mime", "org.chromium.web-custom-data"),
        *("application/x-moz-custom-clipdata", "org.mozilla.custom-clipdata"),
    ),
    FormatRole.ATTACHMENTS: ("com.apple.flat-rtfd", "com.apple.rtfd"),
    FormatRole.RTF: (
        "text/rtf",
        "text/richtext",
        "application/rtf",
        "public.rtf",
        "rich text format",
    ),
    FormatRole.ODT: (
        "application/x-openoffice-embed-source-xml",
        "star embed source (xml)",
        "application/vnd.oasis.opendocument.text",
    ),
    FormatRole.GTK_MARKUP: ("application/x-gtk-text-buffer-rich-text",),
    FormatRole.TEXT: (
        *("utf8_string", "string", "compound_text", "text/plain"),
        *("public.utf8-plain-text", "public.utf16", "com.apple.traditional-mac-plain-text"),
        *("cf_unicodetext", "cf_text"),
    ),
    FormatRole.PICTURE: (
        *("image/", "public.png", "public.tiff", "public.jpeg", "cf_dib", "png"),
        "dyn.",  # macOS's old names for the other formats. Word and WebKit still offer several.
    ),
    FormatRole.SPARE: (
        # Where the copy came from.
        *("chromium/x-source-url", "chromium/x-internal-", "chromium internal source"),
        *("org.chromium.source-url", "org.chromium.internal.", "org.nspasteboard.source"),
        *("com.apple.webkit.custom-pasteboard-data", "cf_locale", "enterprisedataprotectionid"),
        "application/x-libreoffice-internal-id",
        # What word processors offer beside their RTF.
        *("cf_enhmetafile", "com.adobe.pdf", "richtext format", "rtf as text"),
        *("application/x-openoffice-emf", "application/x-openoffice-wmf", "text/markdown"),
        "application/x-openoffice-gdimetafile",
    ),
}


@cache
def role_of(format: str) -> FormatRole:
    name = format.lower()
    return next(
        (role for role, signs in _SIGNS.items() if name.startswith(signs)), FormatRole.UNKNOWN
    )
