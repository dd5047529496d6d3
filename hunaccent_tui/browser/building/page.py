"""The page's own files, beside the runtime."""

import hashlib
import json
import shutil
from pathlib import Path

from hunaccent_tui.browser.building.contents import SOURCES


def build_page(folder: Path) -> None:
    ignored = shutil.ignore_patterns("*.py", "__pycache__")
    shutil.copytree(SOURCES / "page", folder, ignore=ignored, dirs_exist_ok=True)
    # A browser updates the page when this script changes, so it holds a digest of all the files.
    offline = folder / "offline.js"
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path != offline)
    release = {
        "digest": hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12],
        "files": [path.relative_to(folder).as_posix() for path in paths],
    }
    script = offline.read_text("utf-8").replace('{ digest: "", files: [""] }', json.dumps(release))
    offline.write_text(script, "utf-8")
