"""The larger reader: XLM-RoBERTa large, for the words that the encoder still doubts.

It is too big to ship. A model holds only its adapters, and `hunaccent download` builds the reader
from those and the pretrained weights. Once built, it needs neither, so it outlives an upgrade.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from core.basics.errors import ModelError
from core.basics.messages import later
from core.files.settings import APP, load_settings
from core.parts.store import MANIFEST

if TYPE_CHECKING:
    from core.careful.encoder import TextEncoder

ADAPTERS_PART = "adapters"


def reader_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path(APP, appauthor=False) / "larger"


def load_reader(model: Path) -> "TextEncoder | None":
    """None if the model was trained without one, or the user has not built it or left it out."""
    if not (model / ADAPTERS_PART).exists():
        return None
    if not ((folder := reader_folder()) / MANIFEST).exists() or not load_settings().larger_reader:
        return None
    from core.careful.encoder import TextEncoder

    try:
        return TextEncoder(folder)
    except ModelError as error:
        raise ModelError(
            "the larger reader in {folder} cannot be read ({reason}): "
            "run hunaccent download again, or with --remove",
            folder=folder,
            reason=str(error.__cause__) if error.__cause__ else later("it is newer"),
        ) from error
