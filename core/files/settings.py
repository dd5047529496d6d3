"""The user's settings.toml, which the editor, the desktop tools and the filter share."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from core.basics.errors import HunaccentError

APP = "hunaccent"
LANGUAGES = ("auto", "en", "hu")
FILE_NAME = "settings.toml"


class Settings(NamedTuple):
    learning: bool = True  # record the spellings that the user picks, and weigh them
    language: str = "auto"
    fix_legacy: bool = False  # in the editor and the desktop tools
    name_doubtful_words: bool = False  # in notifications, which others may see
    larger_reader: bool = True  # the careful engine asks it, once it is downloaded
    # The editor knows its themes and commands, so it checks these two further.
    theme: str = "dark"
    keys: Mapping[str, Any] = {}


def config_path(name: str) -> Path:
    """Where a file of the user's own belongs."""
    from platformdirs import user_config_path

    return user_config_path(APP, appauthor=False) / name


def config_may_exist(name: str) -> bool:
    """Spare most runs the import of platformdirs, a tenth of the start-up time."""
    if sys.platform != "linux" or "ANDROID_DATA" in os.environ:
        return True
    folders = (os.environ.get("XDG_CONFIG_HOME", "").strip(), os.path.expanduser("~/.config"))  # noqa: PTH111
    return any(os.path.lexists(Path(folder, APP, name)) for folder in folders)


def settings_path() -> Path:
    return config_path(FILE_NAME)


def load_settings() -> Settings:
    """Read the file anew. Without one the defaults hold; a mistake in it is a HunaccentError."""
    if not config_may_exist(FILE_NAME) or not (path := settings_path()).exists():
        return Settings()
    import tomllib

    from core.files import read_text

    text, _ = read_text(path)
    try:
        return Settings(**{name: _checked(name, it) for name, it in tomllib.loads(text).items()})
    except ValueError as error:
        raise HunaccentError(f"{path}: {error}") from None
    except RecursionError:
        raise HunaccentError(f"{path}: a value is nested too deeply") from None


def _checked(name: str, value: Any) -> Any:
    if name not in Settings._fields:
        raise ValueError(f"there is no setting {name!r}, only {', '.join(Settings._fields)}")
    if name == "keys":
        if not isinstance(value, dict):
            raise ValueError("keys must be a table: put [keys] on a line of its own")
        if misplaced := set(value) & set(Settings._fields):
            raise ValueError(f"{min(misplaced)} must stand above the [keys] line")
        return value
    if isinstance(Settings._field_defaults[name], bool):
        if not isinstance(value, bool):
            raise ValueError(f"{name} must be true or false, without quotation marks")
        return value
    if name == "language" and str(value).lower() not in LANGUAGES:
        raise ValueError(f"there is no language {value!r}: choose {', '.join(LANGUAGES)}")
    return str(value).lower()
