"""Models on disk: a folder per part, holding plain arrays and a versioned manifest.

Each part counts its own format versions. A new feature comes with a setting that switches it on,
so that one code path reads old and new parts. Nothing here is a pickle, so loading runs no code.
"""

import json
import math
import mmap
import os
import sys
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from core.basics.arrays import Array
from core.basics.errors import ModelError

if sys.platform == "win32":
    from core.files import windows

    _opener, move_file = windows.open_renamable, windows.rename
else:
    _opener, move_file = os.open, Path.replace

MANIFEST = "manifest.json"
_RETIRED = ".retired"

_PACKAGE = Path(__file__).parents[1]
# The wheel carries the models inside the package; a checkout keeps them beside it.
SHIPPED_MODELS = (
    _PACKAGE / "models" if (_PACKAGE / "models").is_dir() else _PACKAGE.parent / "models"
)


class ModelPart(NamedTuple):
    """One part of a model, such as the trees or the lexicon."""

    settings: dict[str, Any]
    arrays: dict[str, Array]


def save_part(
    folder: Path, settings: Mapping[str, Any], arrays: Mapping[str, Array], version: int = 1
) -> None:
    """Write a part. The manifest goes last, so an interrupted write reads as damaged."""
    folder.mkdir(parents=True, exist_ok=True)
    checksums = {}
    for name, array in arrays.items():
        path = folder / f"{name}.npy"
        # A running program may have the old file mapped; writing into it would crash that program.
        if path.exists():
            move_file(path, retired_name(path))
        np.save(path, np.ascontiguousarray(array), allow_pickle=False)
        with path.open("rb", buffering=0) as file:
            checksums[name] = _checksum_of(file)
    manifest = {"format": version, "settings": settings, "arrays": checksums}
    manifest["checksum"] = _manifest_checksum(manifest)
    text = json.dumps(manifest, ensure_ascii=False, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8", newline="\n")
    remove_retired(folder)


def retired_name(path: Path) -> Path:
    """Where an outdated file waits: Windows does not delete it while a program has it mapped."""
    return path.with_name(f"{path.name}.{os.urandom(4).hex()}{_RETIRED}")


def remove_retired(folder: Path) -> None:
    for path in folder.glob(f"*{_RETIRED}"):
        with suppress(OSError):
            path.unlink()


def load_part(folder: Path, newest_version: int = 1) -> ModelPart:
    """Check a part and map its arrays into memory, read-only."""
    if not (folder / MANIFEST).is_file():
        raise ModelError("no model in {folder}: {name} is missing", folder=folder, name=MANIFEST)
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > newest_version:
            raise ModelError(
                "the model in {folder} has format {format}, newer than this "
                "release's {newest_version}: upgrade Hunaccent",
                folder=folder,
                format=manifest["format"],
                newest_version=newest_version,
            )
        if _manifest_checksum(manifest) != manifest["checksum"]:
            raise ValueError(f"{MANIFEST} fails its checksum")
        checksums = manifest["arrays"].items()
        arrays = {name: _mapped(folder / f"{name}.npy", checksum) for name, checksum in checksums}
        return ModelPart(manifest["settings"], arrays)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelError(
            "the model in {folder} is damaged ({reason}): reinstall it or train it again",
            folder=folder,
            reason=str(error),
        ) from error


def _mapped(path: Path, checksum: int) -> Array:
    """As np.load would map it, which cannot be told how to open the file."""
    with open(path, "rb", buffering=0, opener=_opener) as file:
        if _checksum_of(file) != checksum:
            raise ValueError(f"{path.name} fails its checksum")
        np.lib.format.read_magic(file)
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        start = file.tell()
        memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return np.frombuffer(memory, dtype, math.prod(shape), start).reshape(shape)


def _manifest_checksum(manifest: Mapping[str, Any]) -> int:
    contents = [manifest["settings"], manifest["arrays"]]
    return zlib.crc32(json.dumps(contents, sort_keys=True).encode())


def _checksum_of(file: BinaryIO) -> int:
    # A mapping of its own, so that the pages do not stay in this process's resident memory.
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as memory:
        return zlib.crc32(memory)
