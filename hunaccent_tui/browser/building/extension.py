"""An extension for each browser. It holds the page, and so the runtime."""

import json
import re
import shutil
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from core import __version__
from hunaccent_tui.browser.building.contents import SOURCES

_OWN = SOURCES / "extension"
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def build_extensions(folder: Path) -> None:
    """Beside `folder / "page"`, which has been built."""
    for browser, manifest in _manifests().items():
        target = folder / f"extension-{browser}"
        if target.exists():
            shutil.rmtree(target)
        ignored = shutil.ignore_patterns("*.py", "__pycache__", "content")
        shutil.copytree(_OWN, target, ignore=ignored)
        shutil.copytree(folder / "page", target / "page")
        (target / "content.js").write_text(_content_script(), "utf-8")
        (target / "manifest.json").write_text(json.dumps(manifest, indent=2))


def _manifests() -> dict[str, dict[str, Any]]:
    shared = json.loads((_OWN / "manifest.json").read_bytes()) | {"version": __version__}
    chromium = {
        "minimum_chrome_version": "127",
        "permissions": [*shared["permissions"], "offscreen"],
        "background": {"service_worker": "background.js", "type": "module"},
    }
    gecko = {
        "id": "hunaccent@extension",
        "strict_min_version": "140.0",
        "data_collection_permissions": {"required": ["none"]},
    }
    firefox = {
        "background": {"scripts": ["background.js", "engine.js"], "type": "module"},
        "browser_specific_settings": {"gecko": gecko},
    }
    return {"chromium": shared | chromium, "firefox": shared | firefox}


def _content_script() -> str:
    """Browsers put no modules into a page, so these are joined. A frame may get it many times."""
    modules = {path.name: path.read_text("utf-8") for path in sorted(_OWN.glob("content/*.js"))}
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in modules.items()})
    joined = "\n".join(modules[name] for name in order.static_order())
    script = _EXPORT.sub("", _IMPORT.sub("", joined))
    return f'"use strict";\nif (!Object.hasOwn(globalThis, "hunaccent")) {{\n{script}}}\n'
