"""The runtime that the page and the extensions share: Pyodide, NumPy, core and the models."""

import gzip
import hashlib
import json
import shutil
import tarfile
import zipfile
from importlib import metadata
from pathlib import Path

import core
from core.toolkit import SHIPPED_MODELS
from hunaccent_tui.browser.building.releases import NUMPY, PYODIDE, fetched

SOURCES = Path(__file__).parents[1]
_MODEL_PARTS = ("trees", "lexicon", "speller", "ranker", "labels", "languages")
# Pure Python, taken as installed here, so that the browser reads a file as the command does.
_LIBRARIES = ("markdown-it-py", "mdurl", "platformdirs", "pygments", "pyyaml", "tomli")
_UNUSED_NUMPY = ("tests", "f2py", "fft", "polynomial", "random", "testing")

Files = dict[str, bytes]  # By their path in Pyodide's file system.


def build_runtime(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(fetched(PYODIDE)) as archive:
        pyodide = {
            Path(member.name).name: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
    for script in ("pyodide.mjs", "pyodide.asm.mjs"):
        (folder / script).write_bytes(pyodide[script])
    for path in (SOURCES / "runtime").glob("*.js"):
        shutil.copy(path, folder)
    own_files = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
    bundles = {
        "python": {f"pyodide/{name}": pyodide[name] for name in own_files},
        "code": _numpy() | _own_code() | _libraries(),
        "models": _models(),
    }
    contents = [_write_bundle(folder, name, files) for name, files in bundles.items()]
    (folder / "contents.json").write_text(json.dumps(contents))
    for path in set(folder.glob("*.bundle")) - {folder / str(it["file"]) for it in contents}:
        path.unlink()


def _write_bundle(folder: Path, name: str, files: Files) -> dict[str, object]:
    """A line of JSON with each file's size, then the files, all gzipped: servers may not do it."""
    sizes = json.dumps({path: len(data) for path, data in files.items()})
    whole = b"".join([sizes.encode(), b"\n", *files.values()])
    path = folder / f"{name}-{hashlib.sha256(whole).hexdigest()[:12]}.bundle"
    if not path.exists():
        path.write_bytes(gzip.compress(whole, 6, mtime=0))
    return {"file": path.name, "size": path.stat().st_size}


def _numpy() -> Files:
    with zipfile.ZipFile(fetched(NUMPY)) as wheel:
        return {
            name: wheel.read(name)
            for name in wheel.namelist()
            if name.endswith((".py", ".so")) and not set(name.split("/")) & set(_UNUSED_NUMPY)
        }


def _own_code() -> Files:
    root = Path(core.__file__).parents[1]
    paths = [*root.glob("core/**/*"), *root.glob("hunaccent_tui/*.py"), *SOURCES.glob("**/*.py")]
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted([*paths, *root.glob("hunaccent_tui/locale/**/*")])
        if path.suffix in (".py", ".pyi", ".po", ".mo") and "node_modules" not in path.parts
    }


def _libraries() -> Files:
    return {
        path.as_posix(): path.read_binary()
        for name in _LIBRARIES
        for path in metadata.files(name) or []
        if path.suffix == ".py"
    }


def _models() -> Files:
    return {
        f"core/models/{part}/{path.name}": path.read_bytes()
        for part in _MODEL_PARTS
        for path in sorted((SHIPPED_MODELS / part).iterdir())
    }
