"""Remembers how to take a fix back, in a file that is of no use without the fix's result.

The typed text is enciphered with a key stream drawn from the restored text and a random salt, and
each other format with one drawn from its own restored content. Once the clipboard has moved on,
the keys are gone.
"""

import base64
import hashlib
import itertools
import json
import os
import re
from collections.abc import Set

from core.toolkit import HUNGARIAN
from hunaccent_tui.desktop.copies import Copy
from hunaccent_tui.desktop.errors import LeftAloneError
from hunaccent_tui.desktop.messages import _
from hunaccent_tui.desktop.session import UNDO_RECORD, runtime_file

FORMAT_VERSION = 2


def remember(typed: Copy, fixed: Copy) -> None:
    record = {
        "format": FORMAT_VERSION,
        "text": _seal(typed.text.encode(), fixed.text.encode()),
        "others": {
            format: _seal(typed.others[format], data) for format, data in fixed.others.items()
        },
    }
    path = runtime_file(UNDO_RECORD)
    path.touch(mode=0o600)
    path.write_text(json.dumps(record), encoding="ascii")


def copy_before_fix(current: Copy) -> Copy:
    """The copy that the last fix turned into `current`."""
    try:
        record = json.loads(runtime_file(UNDO_RECORD).read_bytes())
        if record["format"] == 1:
            _check(record, current.text.encode())
            return Copy(_strip_except(current.text, set(record["typed_accents"])), {}, False)
        if record["format"] != FORMAT_VERSION:
            raise LeftAloneError(_("another release of Hunaccent made the last fix"))
        text = _unseal(record["text"], current.text.encode()).decode()
        others = {
            format: _unseal(record["others"][format], data)
            for format, data in current.others.items()
            if format in record["others"]
        }
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise LeftAloneError(_("there is no fix to undo")) from None
    return Copy(text, others, False)


def forget() -> None:
    runtime_file(UNDO_RECORD).unlink(missing_ok=True)


def _seal(data: bytes, result: bytes) -> dict[str, str]:
    salt = os.urandom(16)
    return {
        "salt": salt.hex(),
        "digest": _digest(result, salt),
        "sealed": base64.b64encode(_mix(data, result, salt)).decode(),
    }


def _unseal(box: dict[str, str], result: bytes) -> bytes:
    _check(box, result)
    return _mix(base64.b64decode(box["sealed"]), result, bytes.fromhex(box["salt"]))


def _check(box: dict[str, str], result: bytes) -> None:
    if box["digest"] != _digest(result, bytes.fromhex(box["salt"])):
        raise LeftAloneError(_("the clipboard no longer holds the result of the last fix"))


def _digest(result: bytes, salt: bytes) -> str:
    # Windows may pad what it keeps.
    return hashlib.blake2b(result.rstrip(b"\0"), salt=salt).hexdigest()


def _mix(data: bytes, result: bytes, salt: bytes) -> bytes:
    """Encipher, or decipher."""
    stream = hashlib.shake_256(salt + result.rstrip(b"\0")).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


def _strip_except(text: str, kept: Set[int]) -> str:
    """Version 1 noted which of the result's accents had been typed."""
    ordinals = itertools.count()
    return re.sub(
        f"[{''.join(HUNGARIAN.bare_of)}]",
        lambda letter: letter[0] if next(ordinals) in kept else HUNGARIAN.bare_of[letter[0]],
        text,
    )
