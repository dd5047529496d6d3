"""Tries the input method and the in-place chord in every program, and prints the docs' table.

    python benchmarks/programs.py [--seeds N] [PROGRAM ...]

Each program gets a display of its own. A cell that loses, doubles, moves or restyles text fails.
"""

import argparse
import sys
import tempfile
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests import displays
from tests.desktop import input_column
from tests.desktop.chord_column import chord_ready
from tests.desktop.hosts import EDITORS, open_host
from tests.desktop.programs import accessibility

NAMES = {
    "gtk3": "GTK 3",
    "gtk4": "GTK 4",
    "textarea": "text area",
    "prosemirror": "ProseMirror",
    "codemirror": "CodeMirror",
}
FAILS = "FAILS"


def tried(cell: Callable[[], str], title: str) -> str:
    try:
        return cell()
    except AssertionError:
        print(title, traceback.format_exc(), file=sys.stderr, flush=True)
        return FAILS


def rows_of(program: str, seeds: int) -> list[str]:
    """The input method is the input source throughout, so the chord has to get on with it."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        display = stack.enter_context(displays.xvfb())
        display.variables |= {"HOME": str(home), "XDG_RUNTIME_DIR": str(home)}
        stack.enter_context(accessibility(display))
        for_typing = stack.enter_context(input_column.input_method(display, home))
        for_the_chord, chord_cell = stack.enter_context(chord_ready(display))
        host = stack.enter_context(open_host(program, display, home, **for_typing | for_the_chord))
        input_column.warm_up(host)
        rows = []
        for editor in EDITORS[program]:
            parts = [program] if editor == "page" else [program, editor]
            title = ", ".join(NAMES.get(part, part.title()) for part in parts)
            cells = []
            typing_cell = partial(input_column.cell, host, editor, range(seeds))
            for cell in (typing_cell, partial(chord_cell, host)):
                host.show(editor)
                cells.append(tried(cell, title))
            rows.append(f"| {title} | {' | '.join(cells)} |")
        return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("programs", nargs="*", default=EDITORS, help=", ".join(EDITORS))
    parser.add_argument("--seeds", type=int, default=3, help="random mixes of keys for each editor")
    args = parser.parse_args()
    with ThreadPoolExecutor(3) as threads:  # They mostly wait between keys.
        found = threads.map(partial(rows_of, seeds=args.seeds), args.programs)
        rows = [row for some in found for row in some]
    print("| Program | Input method | In-place chord |\n|---|---|---|", *rows, sep="\n")
    raise SystemExit(any(FAILS in row for row in rows))


if __name__ == "__main__":
    main()
