"""Under Pyodide: types a little, and compiles every module that this has imported."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_STAGE = Path("/stage")


def main() -> None:
    sys.dont_write_bytecode = True
    roots = {"standard": next(path for path in sys.path if path.endswith(".zip"))}
    sys.path.append(roots.setdefault("packages", str(_STAGE / "packages")))
    import_module("hunaccent_tui.browser.page.profile").load("log*", {"kör": 1})
    text = "<img> Koszonom, ez jo! Szabo"
    steps = [["open", None, 0, 0, text], ["edit", len(text), len(text), "k"], ["rest"], ["look", 2]]
    for count in range(1, len(steps) + 1):
        import_module("hunaccent_tui.browser.page.writing").apply(steps[:count])

    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        for folder, root in roots.items():
            if spec and (spec.origin or "").startswith(root) and spec.origin.endswith(".py"):
                name = spec.origin.removeprefix(root + "/")
                # Level 2 leaves out docstrings, which are half of NumPy.
                code = compile(spec.loader.get_source(spec.name), name, "exec", optimize=2)
                path = _STAGE / "compiled" / folder / f"{name}c"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


if __name__ == "__main__":
    main()
