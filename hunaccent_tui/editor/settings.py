"""The editor's share of the settings: a theme, and keys for the commands."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.toolkit import HunaccentError, load_settings, settings_path
from hunaccent_tui.editor.commands import COMMANDS

Keys = dict[str, tuple[str, ...]]

_MODIFIERS = {"alt", "ctrl", "shift", "super"}
_NAMED_KEY = re.compile(
    r"f([1-9]|1\d|2[0-4])|tab|escape|insert|delete|backspace|home|end|page(up|down)"
    r"|up|down|left|right"
)
_TEXT_KEY = re.compile(r"[a-z0-9]|space|enter")
_SAME_AS = {"ctrl+h": "Backspace", "ctrl+i": "Tab", "ctrl+j": "Enter", "ctrl+m": "Enter"}


def _default_keys() -> Keys:
    return {name: command.keys for name, command in COMMANDS.items()}


@dataclass(frozen=True)
class EditorSettings:
    theme: str = "textual-dark"
    keys: Keys = field(default_factory=_default_keys)
    fix_legacy: bool = False


def load_editor_settings() -> EditorSettings:
    settings = load_settings()
    try:
        theme, keys = _theme_named(settings.theme), _with_defaults(settings.keys)
    except ValueError as error:
        raise HunaccentError(f"{settings_path()}: {error}") from None
    return EditorSettings(theme, keys, settings.fix_legacy)


def _theme_named(name: str) -> str:
    from textual.theme import BUILTIN_THEMES

    for candidate in (f"textual-{name}", name):
        if candidate in BUILTIN_THEMES:
            return candidate
    raise ValueError(f"there is no theme {name!r}: choose dark, light, {', '.join(BUILTIN_THEMES)}")


def _with_defaults(table: Mapping[str, object]) -> Keys:
    """The user's keys, and those default keys that they have not taken."""
    chosen: Keys = {}
    owners: dict[str, str] = {}
    for name, value in table.items():
        if name not in COMMANDS:
            raise ValueError(f"there is no command {name!r}: choose from {', '.join(COMMANDS)}")
        chosen[name] = tuple(map(_key_named, value if isinstance(value, list) else [value]))
        for key in chosen[name]:
            if owners.setdefault(key, name) != name:
                raise ValueError(f"{key} is given to both {owners[key]} and {name}")
    return {
        name: chosen.get(name, tuple(key for key in keys if key not in owners))
        for name, keys in _default_keys().items()
    }


def _key_named(value: object) -> str:
    *modifiers, key = (part.strip() for part in str(value).lower().split("+"))
    types_text = _TEXT_KEY.fullmatch(key)
    if not _MODIFIERS.issuperset(modifiers) or not (types_text or _NAMED_KEY.fullmatch(key)):
        raise ValueError(f'{value!r} is not a key: write it like "ctrl+e", "f5" or "shift+tab"')
    if types_text and set(modifiers) <= {"shift"}:
        raise ValueError(f"{value!r} is needed for typing: add ctrl or alt to it")
    name = "+".join([*sorted(set(modifiers)), key])
    if name in _SAME_AS:
        raise ValueError(f"terminals cannot tell {name} from {_SAME_AS[name]}: choose another key")
    return name
