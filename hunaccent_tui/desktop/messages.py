"""The desktop tools' catalogue of translations."""

from pathlib import Path

from core.toolkit import Catalogue

_catalogue = Catalogue("desktop", Path(__file__).parents[1] / "locale")
_ = _catalogue.gettext
ngettext = _catalogue.ngettext
