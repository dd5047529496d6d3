"""The editor's messages in the user's language."""

from pathlib import Path

from core.toolkit import CORE_CATALOGUE, Catalogue

_catalogue = Catalogue("editor", Path(__file__).parents[1] / "locale")
_ = _catalogue.gettext
ngettext = _catalogue.ngettext


def skipped(line: int, why: str, in_document: bool) -> str:
    """A notice of skipped prose."""
    notice = _("Paragraph {line}: {reason}.") if in_document else _("Line {line}: {reason}.")
    return notice.format(line=line, reason=CORE_CATALOGUE.gettext(why))
