"""The pinned releases of Pyodide and NumPy. npm and pip fetch each once, into the user's cache."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from core import HunaccentError


class Release(NamedTuple):
    file_name: str
    sha256: str
    command: list[str]  # It puts the file in the current folder.


PYODIDE = Release(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    ["npm", "pack", "--ignore-scripts", "pyodide@314.0.8"],
)
NUMPY = Release(
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    [
        *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "numpy==2.6.0"),
    ],
)


def fetched(release: Release) -> Path:
    cache = user_cache_path("hunaccent", appauthor=False, ensure_exists=True)
    path = cache / release.file_name
    if not _is_genuine(path, release):
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            run(release.command, Path(folder))
            new = Path(folder, release.file_name)
            if not _is_genuine(new, release):
                raise HunaccentError(f"{release.file_name} does not have its pinned checksum")
            new.replace(path)
    return path


def run(command: list[str], folder: Path) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise HunaccentError(f"building needs {command[0]}: install Node.js, which brings npm")
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True)
    if done.returncode:
        said = done.stderr.decode(errors="replace")[-2000:]
        raise HunaccentError(f"`{' '.join(command)}` failed:\n{said}")


def _is_genuine(path: Path, release: Release) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == release.sha256
