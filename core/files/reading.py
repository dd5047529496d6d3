"""Whole files."""

import importlib
from pathlib import Path

from core.files.encoding import CONVERT_IT, NotTextError, decode

_DECOMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def read_text(
    path: Path | str,
    encoding: str | None = None,
    decompress: bool = False,
    advice: str = CONVERT_IT,
) -> tuple[str, str]:
    """A file's text and encoding: `text.encode(encoding)` gives its bytes back.

    With `decompress`, files named .gz, .bz2 or .xz are unpacked first.
    """
    path = Path(path)
    data = path.read_bytes()
    if decompress and (module := _DECOMPRESSORS.get(path.suffix.lower())):
        try:
            data = importlib.import_module(module).decompress(data)
        except Exception as error:  # The three modules share no class of errors.
            raise NotTextError(
                "{path}: cannot be unpacked: {reason}", path=path, reason=str(error)
            ) from error
    return decode(data, str(path), encoding, advice)
