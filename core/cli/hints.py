"""What to type, for someone who has given `hunaccent` a file or some words but no command."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Collection
from difflib import get_close_matches

from core.basics.messages import later

_FILE_NAME = re.compile(r"\.\w+\Z|\A\S*[/\\]")  # It has an ending, or begins with a folder.
_shell_words = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def what_to_type(argv: list[str], commands: Collection[str]) -> str | None:
    """None where argparse has the better answer."""
    words = [word for word in argv if word == "-" or not word.startswith("-")]
    if not words or {"-h", "--help", "--version"} & set(argv):
        return None
    first, *rest = argv
    if all(map(_is_file, argv)):
        return later(
            "put a command before the name:\n"
            "  hunaccent restore -i {files}\n"
            "gives the text its accents back, and `hunaccent undo` takes that back. "
            "To look first:\n  hunaccent restore --diff {files}",
            files=_shell_words(argv),
        )
    if first == "help":
        meant = [*rest, "--help"]
    elif misplaced := [word for word in words if word in commands]:
        meant = [misplaced[0], *(word for word in argv if word != misplaced[0])]
    elif not _is_file(first) and (close := get_close_matches(first.lower(), commands, 1, 0.8)):
        meant = [*close, *rest]
    elif words != argv or any(map(_is_file, words)) or words == ["-"]:
        meant = ["restore", *argv]
    else:
        return later(
            "to give text its accents back, pipe it in:\n"
            "  echo {text} | hunaccent restore\n"
            "`hunaccent --help` lists the commands.",
            text=_shell_words(argv),
        )
    return later("you may have meant:\n  hunaccent {arguments}", arguments=_shell_words(meant))


def _is_file(word: str) -> bool:
    return not word.startswith("-") and (os.path.exists(word) or bool(_FILE_NAME.search(word)))  # noqa: PTH110
