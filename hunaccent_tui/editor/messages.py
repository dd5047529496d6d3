"""The editor's messages in the user's language."""

from core.toolkit import describe
from hunaccent_tui.translation import Catalogue, language, later

_catalogue = Catalogue("editor")
_ = _catalogue.gettext
ngettext = _catalogue.ngettext

# Others word these, and the catalogue holds them too: the system's commonest errors...
later("Permission denied")
later("No space left on device")
later("No such file or directory")
later("Is a directory")
later("Read-only file system")
# ...and the restorer's notices of unclosed blocks.
later("a code block is never closed, so the text after it is left as it is")
later("a comment is never closed, so the text after it is left as it is")
later("a script or code element is never closed, so the text after it is left as it is")
later("a tag is never closed, so the text after it is left as it is")
later("front matter is never closed, so the text after it is left as it is")


def skipped(line: int, why: str) -> str:
    """A notice of skipped prose. One that is not translated follows a sentence that is."""
    if language() != "en" and _(why) == why:
        why = f"{_('some text is left as it is')} ({why})"
    return _("Line {line}: {reason}.").format(line=line, reason=_(why))


def reason(error: Exception) -> str:
    """An error in the user's terms."""
    if isinstance(error, OSError) and error.strerror:
        return describe(OSError(error.errno, _(error.strerror), error.filename))
    return describe(error)
