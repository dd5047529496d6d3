"""From the names on a command line to files: wildcards and folders."""

import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.basics.errors import HunaccentError

if TYPE_CHECKING:
    from core.files.ignoring import Ignored

# Hidden files, and the lock files of Word.
_UNSEEN = (".", "~$")


class IgnoredFolderError(HunaccentError):
    """Git ignores the whole of a folder that was named."""


def expand_wildcards(names: list[str]) -> list[str]:
    """Do what the shells of Windows leave to each program. A pattern that finds nothing stays."""
    if sys.platform != "win32":
        return names
    return [found for name in names for found in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if "*" not in name and "?" not in name:
        return []
    # Brackets are ordinary characters there.
    found = glob.glob(name.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    return sorted(path for path in found if not _is_unseen(Path(path)))


def _is_unseen(path: Path) -> bool:
    """Whether this is hidden, or a junction: Windows' older kind of link to a folder."""
    if sys.platform == "win32":
        with suppress(OSError):
            status = path.lstat()
            is_junction = status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
            if is_junction or status.st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
                return True
    return path.name.startswith(_UNSEEN)


def walk(folder: str) -> Iterator[str]:
    """A folder's files in order of name, without hidden ones, links and what Git ignores.

    A folder that cannot be listed is given as a file is, so that opening it tells why.
    """
    top = Path(os.path.realpath(folder))
    if (rules := _rules_above(top)) is None:
        raise IgnoredFolderError(
            "{folder}: passed over, as Git ignores it; name its files", folder=folder
        )
    waiting = [(folder, top, rules)]
    while waiting:
        name, place, rules = waiting.pop()
        rules = rules.within(place)
        try:
            entries = sorted(os.scandir(name), key=lambda entry: entry.name)
        except OSError:
            yield name
            continue
        folders = []
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = entry.name if name == os.curdir else entry.path
            full_path = place / entry.name
            if _is_unseen(full_path) or rules.holds(full_path, is_folder):
                continue
            if is_folder:
                folders.append((path, full_path, rules))
            elif entry.is_file(follow_symlinks=False):
                yield entry.path if path == "-" else path
        waiting += reversed(folders)


def _rules_above(folder: Path) -> "Ignored | None":
    """Those from the repository's top down, if it is in one. None if they ignore the folder."""
    from core.files.ignoring import Ignored  # It loads subprocess, which a pipe can do without.

    way_up = [folder, *folder.parents]
    tops = (steps for steps, each in enumerate(way_up) if os.path.exists(each / ".git"))  # noqa: PTH110
    rules = Ignored()
    for below in reversed(way_up[: next(tops, 0)]):
        rules = rules.within(below.parent)
        if rules.holds(below, is_folder=True):
            return None
    return rules
