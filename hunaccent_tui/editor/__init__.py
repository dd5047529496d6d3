"""`hunaccent-tui`: a text box in which Hungarian gets its accents as it is typed."""

import argparse
import gc
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from core import __version__
from core.toolkit import (
    FAILED,
    HunaccentError,
    add_encoding_option,
    add_engine_options,
    describe,
    parse_arguments,
    prepare,
    restorer_from,
    start_blas_with_one_thread,
)
from hunaccent_tui.editor.keyboard import keep_text_plain, recognise_alt_letters
from hunaccent_tui.editor.messages import _
from hunaccent_tui.editor.open_file import OpenFile
from hunaccent_tui.editor.settings import load_editor_settings

if TYPE_CHECKING:
    from core.toolkit import Restorer


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="hunaccent-tui",
        description=_("Type Hungarian without accents and see it with them. F1 lists the keys."),
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=_("to open or to start"))
    parser.add_argument(
        "--format",
        metavar="NAME",
        help=_("read the text as this format (default: by the file's name)"),
    )
    add_engine_options(parser, default="careful")
    add_encoding_option(parser)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    prepare()
    args = parse_arguments(parser, arguments)
    start_blas_with_one_thread()
    # At Textual's 60 frames a second, a key that closely follows a paint waits up to 17 ms.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    try:
        settings = load_editor_settings()
        file = (
            OpenFile.open(args.file, args.encoding, args.format)
            if args.file
            else OpenFile(format=args.format)
        )
        if not sys.stdin.isatty():
            raise HunaccentError(
                _("the editor needs a terminal; for pipes, use `hunaccent restore`")
            )
    except (HunaccentError, OSError) as error:
        print(f"{parser.prog}: {describe(error)}", file=sys.stderr)
        return FAILED

    gc.disable()  # Loading makes many objects and no garbage. The editor switches it on again.
    from hunaccent_tui.editor.app import Editor

    # A key passes through three threads, and each would wait 5 ms for one that is busy reading.
    sys.setswitchinterval(0.0002)
    keep_text_plain()
    recognise_alt_letters()
    editor = Editor(partial(_restorer, args), file, settings)
    try:
        farewell = editor.run()
    finally:
        kept = editor.files.close()
    for line in filter(None, (farewell, kept)):
        print(f"{parser.prog}: {line}", file=sys.stderr)
    return editor.return_code or 0


def _restorer(args: argparse.Namespace) -> "Restorer":
    from core.toolkit import Restorer

    return restorer_from(args) if args.engine else Restorer.for_writing(args.model)
