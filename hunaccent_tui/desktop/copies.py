"""Reading a copy off the clipboard: its text, and the formats that are restored along with it."""

import re
from typing import NamedTuple

from hunaccent_tui.desktop.clipboard import Clipboard, Contents
from hunaccent_tui.desktop.clipboard.formats import FormatRole, role_of
from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.messages import _

Roles = dict[str, FormatRole]

MAX_CHARACTERS = 1_000_000
_WEB_PAGE = (FormatRole.HTML, FormatRole.WINDOWS_HTML, FormatRole.WEB_ARCHIVE)
FORMATTED = (*_WEB_PAGE, FormatRole.WEB_PAGES_OWN, FormatRole.RTF, FormatRole.ODT)
MARKS = (FormatRole.SECRET, FormatRole.PRIVATE)

_EMBEDDED_OBJECT = "\ufffc"
# Any attribute of a GTK text tag but those by which a spelling checker underlines.
_GTK_FORMATTING = re.compile(rb'<pixbuf\b|<attr name="(?!underline-rgba"|underline"[^>]*ERROR)')


class Copy(NamedTuple):
    text: str
    others: Contents  # HTML, RTF and the like.
    is_incomplete: bool  # The clipboard holds more, which cannot be written back.

    @property
    def is_formatted(self) -> bool:
        return any(role_of(format) in FORMATTED for format in self.others)

    @property
    def is_private(self) -> bool:
        return any(role_of(format) in MARKS for format in self.others)


def holds_password(clipboard: Clipboard, roles: Roles, of_selection: bool = False) -> bool:
    """A private window marks every copy as a password manager does, so the marks alone cannot tell.

    But a password is never formatted, and a browser's has no spaces.
    """
    present = set(roles.values())
    if present.isdisjoint(MARKS) or not present.isdisjoint(FORMATTED):
        return False
    if FormatRole.SECRET in present and not of_selection:
        return True
    return len(clipboard.read(roles).split()) < 2


def take_copy(clipboard: Clipboard, of_selection: bool = False) -> Copy:
    """The clipboard's text; LeftAloneError if it is none to restore."""
    roles = clipboard.roles()
    present = set(roles.values())
    if holds_password(clipboard, roles, of_selection):
        raise LeftAloneError(
            _("the program marks this text as secret")
            if of_selection
            else _("the clipboard holds a password")
        )
    text = "" if FormatRole.FILES in present else clipboard.read(roles)
    if not text or "\0" in text:
        raise LeftAloneError(_what_is_there(present, bool(text), of_selection))
    if len(text) > MAX_CHARACTERS:
        reason = _("the text has over {count:,} characters (use `hunaccent restore`)")
        raise LeftAloneError(reason.format(count=MAX_CHARACTERS))

    kept = [it for it, role in roles.items() if role in (*FORMATTED, *MARKS, FormatRole.COMPANION)]
    others = clipboard.save(kept)
    is_formatted = Copy(text, others, False).is_formatted
    is_incomplete = (
        FormatRole.UNKNOWN in present
        or any(format not in others for format in kept if roles[format] not in MARKS)
        or (FormatRole.ATTACHMENTS in present and present.isdisjoint(_WEB_PAGE))
        # Beside formatted text, a picture only shows that text.
        or (not is_formatted and (FormatRole.PICTURE in present or _EMBEDDED_OBJECT in text))
        or any(
            _GTK_FORMATTING.search(clipboard.get(format) or b"")
            for format, role in roles.items()
            if role is FormatRole.GTK_MARKUP
        )
    )
    # A mark may have no content at all, and must be kept all the same.
    marks = {format: b"" for format in kept if roles[format] in MARKS}
    return Copy(text, marks | others, is_incomplete)


def _what_is_there(present: set[FormatRole], is_binary: bool, of_selection: bool) -> str:
    if of_selection:  # Some web editors copy an empty text when nothing is selected.
        return _("select the text first")
    if FormatRole.FILES in present:
        return _("the clipboard holds files, not text")
    if is_binary or (present and FormatRole.TEXT not in present):
        return _("the clipboard holds no text")
    return _("the clipboard is empty")
