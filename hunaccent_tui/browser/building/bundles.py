"""Many files as one download, which `runtime/worker.js` unpacks.

A bundle is a line of JSON with each file's path, size and packing, and then the files. We gzip it
ourselves, since a server may not.
"""

import gzip
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

Files = dict[str, bytes]  # By their path.
_ARRAY_OF_32_BITS = re.compile(rb"\x93NUMPY.{4}\{'descr': '<[iu]4'", re.S)


def write_bundle(
    folder: Path, name: str, files: Files, prepare: Callable[[Files], Files] = dict
) -> Path:
    """It is named after its sources, so neither a build nor a browser handles the same twice."""
    digest = hashlib.sha256()
    for builder in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(builder.read_bytes())
    for file, data in files.items():
        digest.update(file.encode() + data)
    path = folder / f"{name}-{digest.hexdigest()[:12]}.bundle"
    if not path.exists():
        index, packed = [], []
        for file, data in prepare(files).items():
            in_steps = bool(_ARRAY_OF_32_BITS.match(data))
            index.append((file, len(data), in_steps))
            packed.append(as_steps(data) if in_steps else data)
        whole = b"".join([json.dumps(index).encode(), b"\n", *packed])
        path.write_bytes(gzip.compress(whole, 7, mtime=0))
    return path


def as_steps(data: bytes) -> bytes:
    """The steps between 32-bit numbers: all their lowest bytes, then the next ones, and so on.

    Sorted keys have small steps, so most of these bytes are zero, and compress to nearly nothing.

    >>> list(as_steps(np.array([1000, 1003, 1004], "<u4").tobytes()))
    [232, 3, 1, 3, 0, 0, 0, 0, 0, 0, 0, 0]
    """
    steps = np.diff(np.frombuffer(data, "<u4"), prepend=np.uint32(0))
    return steps.view(np.uint8).reshape(-1, 4).T.tobytes()
