"""The editor's messages in the user's language."""

from pathlib import Path

from core.toolkit import CORE_CATALOGUE, Catalogue

_catalogue = Catalogue("editor", Path(__file__).parents[1] / "locale")
_ = _catalogue.gettext
ngettext = _catalogue.ngettext


def skipped(line: int, why: str) -> str:
    """A notice of skipped prose."""
    return _("Line {line}: {reason}.").format(line=line, reason=CORE_CATALOGUE.gettext(why))
