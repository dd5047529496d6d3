"""The user's settings.toml, which the editor, the desktop tools and the filter share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_config_path

from core.basics.errors import HunaccentError
from core.files.reading import read_text

APP = "hunaccent"
LANGUAGES = ("auto", "en", "hu")
FILE_NAME = "settings.toml"


class Settings(NamedTuple):
    learning: bool = True  # record the spellings that the user picks, and weigh them
    language: str = "auto"
    fix_legacy: bool = False  # in the editor and the desktop tools
    name_doubtful_words: bool = False  # in notifications, which others may see
    larger_reader: bool = True  # the careful engine asks it, once it is downloaded
    # The input method checks these two further.
    spellings_key: str = "ctrl+super+k"
    switch_key: str = "ctrl+super+i"
    # The editor knows its themes and commands, so it checks these two further.
    theme: str = "dark"
    keys: Mapping[str, Any] = {}


def config_path(name: str) -> Path:
    """Where a file of the user's own belongs."""
    return user_config_path(APP, appauthor=False) / name


def settings_path() -> Path:
    return config_path(FILE_NAME)


def load_settings() -> Settings:
    """Read the file anew. Without one the defaults hold; a mistake in it is a HunaccentError."""
    if not (path := settings_path()).exists():
        return Settings()
    import tomllib  # It is slow to load, and most users have no such file.

    text, _ = read_text(path)
    try:
        return Settings(**{name: _checked(name, it) for name, it in tomllib.loads(text).items()})
    except HunaccentError as error:
        raise error.about(path) from None
    except ValueError as error:
        raise HunaccentError(str(error)).about(path) from None
    except RecursionError:
        raise HunaccentError("{path}: a value is nested too deeply", path=path) from None


def _checked(name: str, value: Any) -> Any:
    if name not in Settings._fields:
        raise HunaccentError(
            "there is no setting {name!r}, only {names}",
            name=name,
            names=", ".join(Settings._fields),
        )
    if name == "keys":
        if not isinstance(value, dict):
            raise HunaccentError("keys must be a table: put [keys] on a line of its own")
        if misplaced := set(value) & set(Settings._fields):
            raise HunaccentError("{name} must stand above the [keys] line", name=min(misplaced))
        return value
    if isinstance(Settings._field_defaults[name], bool):
        if not isinstance(value, bool):
            raise HunaccentError("{name} must be true or false, without quotation marks", name=name)
        return value
    if name == "language" and str(value).lower() not in LANGUAGES:
        raise HunaccentError(
            "there is no language {value!r}: choose {names}",
            value=value,
            names=", ".join(LANGUAGES),
        )
    return str(value).lower()
