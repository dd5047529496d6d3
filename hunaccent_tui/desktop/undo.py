"""Remembers how to take a fix back, without keeping its text.

A fix only adds accents, so undoing it strips the result's accents, except those that the user
typed. The record holds their ordinals, and a salted digest by which to recognise the result.
"""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Set

from core.text.alphabet import HUNGARIAN
from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.session import runtime_file

FORMAT_VERSION = 1
_RECORD = "undo.json"
_ACCENTED = re.compile(f"[{''.join(HUNGARIAN.bare_of)}]")


def remember(typed: str, fixed: str) -> None:
    salt = os.urandom(16)
    record = {
        "format": FORMAT_VERSION,
        "salt": salt.hex(),
        "digest": _digest(fixed, salt),
        "typed_accents": [
            ordinal
            for ordinal, letter in enumerate(_ACCENTED.finditer(fixed))
            if typed[letter.start()] == letter[0]
        ],
    }
    path = runtime_file(_RECORD)
    path.touch(mode=0o600)
    path.write_text(json.dumps(record), encoding="ascii")


def text_before_fix(current: str) -> str:
    """The text that the last fix turned into `current`."""
    try:
        record = json.loads(runtime_file(_RECORD).read_bytes())
        if record["format"] != FORMAT_VERSION:
            raise LeftAloneError("another release of Hunaccent made the last fix")
        if record["digest"] != _digest(current, bytes.fromhex(record["salt"])):
            raise LeftAloneError("the clipboard no longer holds the result of the last fix")
        return _strip_except(current, set(record["typed_accents"]))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise LeftAloneError("there is no fix to undo") from None


def forget() -> None:
    runtime_file(_RECORD).unlink(missing_ok=True)


def _strip_except(text: str, kept: Set[int]) -> str:
    ordinals = itertools.count()
    return _ACCENTED.sub(
        lambda letter: letter[0] if next(ordinals) in kept else HUNGARIAN.bare_of[letter[0]], text
    )


def _digest(text: str, salt: bytes) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), salt=salt).hexdigest()
