"""What the runtime is made of, by its path in Pyodide's file system."""

import io
import tarfile
import zipfile
from importlib import metadata
from pathlib import Path

import core
from core.toolkit import SHIPPED_MODELS
from hunaccent_tui.browser.building.bundles import Files
from hunaccent_tui.browser.building.releases import NUMPY, PYODIDE, fetched

SOURCES = Path(__file__).parents[1]
_MODEL_PARTS = ("trees", "lexicon", "speller", "ranker", "labels", "languages")
# Pure Python, taken as installed here, so that the browser reads a file as the command does.
_FORMAT_LIBRARIES = ("markdown-it-py", "mdurl", "pygments", "pyyaml", "tomli")
# Folders and modules that nothing in a browser imports.
_UNUSED_OWN = "building careful cli entities evaluation node_modules training"
_UNUSED_NUMPY = "f2py fft polynomial random testing tests"
_UNUSED_STANDARD = """_pydatetime.py _pydecimal.py _pyrepl doctest.py email http imaplib.py
    mailbox.py multiprocessing pdb.py pickletools.py pydoc.py smtplib.py unittest wsgiref xmlrpc"""
_PYODIDE_NOTICE = """Pyodide is under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide. It holds CPython, under the Python Software Foundation
License (https://docs.python.org/3/license.html), which is given here less some modules."""


def pyodide() -> Files:
    with tarfile.open(fetched(PYODIDE)) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive)
        return {Path(name).name: file.read() for name, file in opened if file}


def standard_library(zipped: bytes) -> Files:
    return _without(_unzipped(zipped), _UNUSED_STANDARD)


def packages() -> Files:
    numpy = _without(_unzipped(fetched(NUMPY).read_bytes()), _UNUSED_NUMPY)
    return (
        {path: data for path, data in numpy.items() if path.endswith((".py", ".so"))}
        | _installed("platformdirs")
        | _without(_own_code(), _UNUSED_OWN)
    )


def format_libraries() -> Files:
    return _installed(*_FORMAT_LIBRARIES)


def models() -> Files:
    return {
        f"models/{part}/{path.name}": path.read_bytes()
        for part in _MODEL_PARTS
        for path in sorted((SHIPPED_MODELS / part).iterdir())
    }


def licences() -> str:
    texts = {"Pyodide": _PYODIDE_NOTICE.encode()} | _unzipped(fetched(NUMPY).read_bytes())
    for name in ("hunaccent", "platformdirs", *_FORMAT_LIBRARIES):
        paths = metadata.files(name) or []
        texts |= {str(path): path.read_binary() for path in paths if "LICENSE" in path.name}
    texts = {name: text for name, text in texts.items() if "LICENSE" in name or name == "Pyodide"}
    texts["The models"] = (SHIPPED_MODELS / "README.md").read_bytes()
    return "\n\n".join(f"==== {name}\n\n{text.decode()}" for name, text in texts.items())


def _installed(*names: str) -> Files:
    paths = (path for name in names for path in metadata.files(name) or [])
    return {path.as_posix(): path.read_binary() for path in paths if path.suffix == ".py"}


def _own_code() -> Files:
    root = Path(core.__file__).parents[1]
    paths = [*root.glob("core/**/*"), SOURCES.parent / "__init__.py", *SOURCES.glob("**/*.py")]
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.suffix in (".py", ".pyi", ".mo")
    }


def _unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _without(files: Files, unused: str) -> Files:
    names = set(unused.split())
    return {path: data for path, data in files.items() if names.isdisjoint(path.split("/")[:3])}
