"""The runtime that the page and the extensions share: Pyodide, NumPy, core and the models."""

import io
import json
import shutil
import tempfile
import zipfile
from pathlib import Path

from hunaccent_tui.browser.building import contents
from hunaccent_tui.browser.building.bundles import Files, write_bundle
from hunaccent_tui.browser.building.contents import SOURCES
from hunaccent_tui.browser.building.releases import run

_STANDARD_LIBRARY = "python_stdlib.zip"
_RUN_BYTECODE_PY = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/stage", process.cwd());
try {
  pyodide.runPython(pyodide.FS.readFile("/stage/bytecode.py", { encoding: "utf8" }));
} catch (error) {
  console.error(error.message);  // Node.js would print all of Pyodide's source line.
  process.exitCode = 1;
}
"""


def build_runtime(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pyodide, models = contents.pyodide(), contents.models()
    for script in ("pyodide.mjs", "pyodide.asm.mjs"):
        (folder / script).write_bytes(pyodide[script])
    for path in (SOURCES / "runtime").glob("*.js"):
        shutil.copy(path, folder)
    (folder / "licences.txt").write_text(contents.licences(), "utf-8-sig")
    bundles = [
        write_bundle(
            folder, "program", contents.packages(), lambda it: _program(it, pyodide, models)
        ),
        write_bundle(folder, "models", models),
        write_bundle(folder, "formats", contents.format_libraries()),
    ]
    listed = [{"file": path.name, "size": path.stat().st_size} for path in bundles]
    (folder / "contents.json").write_text(json.dumps(listed))
    for outdated in set(folder.glob("*.bundle")) - set(bundles):
        outdated.unlink()


def _program(packages: Files, pyodide: Files, models: Files) -> Files:
    """Python and the packages, with bytecode in place of the modules that every start imports."""
    standard = contents.standard_library(pyodide[_STANDARD_LIBRARY])
    with tempfile.TemporaryDirectory() as name:
        stage = Path(name)
        _write(stage, pyodide | {_STANDARD_LIBRARY: _zipped(standard)})
        _write(stage / "packages", packages | models)
        # Only the browser's own Python can write bytecode for it.
        shutil.copy(Path(__file__).with_name("bytecode.py"), stage)
        (stage / "run.mjs").write_text(_RUN_BYTECODE_PY)
        run(["node", "run.mjs"], stage)
        for files, folder in ((standard, "standard"), (packages, "packages")):
            for path in sorted((compiled := stage / "compiled" / folder).rglob("*.pyc")):
                file = path.relative_to(compiled).as_posix()
                del files[file.removesuffix("c")]
                files[file] = path.read_bytes()
    return packages | {
        "pyodide/pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide/pyodide-lock.json": pyodide["pyodide-lock.json"],
        f"pyodide/{_STANDARD_LIBRARY}": _zipped(standard),
    }


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _zipped(files: Files) -> bytes:
    """Not compressed: the bundle's gzip does better on all the files together."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return data.getvalue()
