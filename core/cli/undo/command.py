"""Takes back the last run of `--in-place`, file by file."""

import argparse
import hashlib
import io
import os
import struct
import zlib
from gzip import BadGzipFile
from pathlib import Path

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.cli.undo.record import Entry, as_record, checksum, entries, records
from core.cli.undo.reversal import old_bytes
from core.files.atomic import replacing, write_atomically
from core.files.source import Source
from core.programs import console
from core.programs.options import PathsAction
from core.programs.translation import _

_DAMAGED = later("its undo record is damaged, so it is left as it is")
_CHANGED_SINCE = later("changed since, so it is left as it is")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        action=PathsAction,
        metavar="FILE",
        help="take back only these files or folders",
    )


def run(args: argparse.Namespace) -> int:
    with console.termination_as_exit():
        for record in reversed(records()):
            if (status := _take_back_run(record, args.files)) is not None:
                return status
    raise HunaccentError("there is nothing to undo")


def _take_back_run(record: Path, chosen: list[Path]) -> int | None:
    """The exit status; None if that run failed or was stopped before it had changed anything."""
    with record.open("rb") as file:
        recorded = list(entries(file))
    places = {Path(os.path.realpath(path)): path for path in chosen}
    unused = dict(places)
    left, status = [], None
    for entry, steps in recorded:
        within = [place for place in places if Path(entry.path).is_relative_to(place)]
        for place in within:
            unused.pop(place, None)
        if places and not within:
            left.append((entry, steps))
            continue
        try:
            if _take_back(entry, steps):
                print(_("{name}: taken back", name=_shown(entry.path)))
                status = status or 0
        except console.FAILURES as error:
            reason = console.describe(error).removeprefix(f"{entry.path}: ")
            console.report("{name}: {reason}", name=_shown(entry.path), reason=reason)
            left.append((entry, steps))
            status = console.FAILED
    for path in unused.values():
        console.report("{path}: the last run did not change it", path=path)
        status = console.FAILED
    # What is left stays, for when the file is as the run left it again.
    write_atomically(record, as_record(left), mode=0o600) if left else record.unlink()
    return status


def _take_back(entry: Entry, steps: bytes) -> bool:
    """False if the file is as it was already."""
    source = Source(entry.path)
    if source.status and not source.is_file:
        raise HunaccentError(_CHANGED_SINCE)
    path = Path(entry.path)
    now = checksum(path)
    if now == entry.before:
        return False
    if now != entry.after:
        raise HunaccentError(_CHANGED_SINCE)
    with replacing(path) as old, path.open("rb") as file:
        written = hashlib.sha256()
        try:
            for block in old_bytes(file, io.BytesIO(steps), entry.codec):
                written.update(block)
                old.write(block)
        except (ValueError, LookupError, EOFError, struct.error, zlib.error, BadGzipFile):
            raise HunaccentError(_DAMAGED) from None
        if source.changed_on_disk():
            raise HunaccentError(_CHANGED_SINCE)
        if written.hexdigest() != entry.before:
            raise HunaccentError(_DAMAGED)
    return True


def _shown(path: str) -> str:
    return path.removeprefix(os.path.join(os.path.realpath(os.curdir), ""))  # noqa: PTH118
