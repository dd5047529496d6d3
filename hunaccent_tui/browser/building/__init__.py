"""Builds the page and the extensions: `python -m hunaccent_tui.browser DIR`."""

import argparse
import sys
from pathlib import Path

from core import HunaccentError
from core.toolkit import FAILED, describe
from hunaccent_tui.browser.building.extension import build_extensions
from hunaccent_tui.browser.building.page import build_page
from hunaccent_tui.browser.building.runtime import build_runtime


def build(folder: Path) -> None:
    runtime = folder / "page" / "runtime"
    build_runtime(runtime)
    build_page(folder / "page")
    build_extensions(folder)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m hunaccent_tui.browser",
        description="Build the page and the browser extensions. It needs Node.js, npm and pip.",
    )
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to put them")
    folder = parser.parse_args().folder.absolute()
    try:
        build(folder)
    except (HunaccentError, OSError) as error:
        print(f"{parser.prog}: {describe(error)}", file=sys.stderr)
        return FAILED
    print(f"Built in {folder}")
    return 0
