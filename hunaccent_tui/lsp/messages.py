"""The language server's catalogue of translations."""

from pathlib import Path

from core.toolkit import Catalogue

_ = Catalogue("lsp", Path(__file__).parents[1] / "locale").gettext
