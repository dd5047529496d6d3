"""Putting newly trained parts in the place of ones that a running program may be reading.

Windows neither deletes a file that is mapped into memory nor renames the folder that holds it.
It does rename the file itself. So the files move one by one, on every system.
"""

from contextlib import ExitStack
from pathlib import Path

from core.parts.store import MANIFEST, move_file, remove_retired, retired_name


def put_in_place(trained: Path, model: Path) -> None:
    """Move each part of `trained` into `model`. After a failure, both are as they were."""
    parts = sorted(filter(Path.is_dir, trained.iterdir()))
    with ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            move_file(source, target)
            undo.callback(move_file, target, source)

        for part in parts:
            folder = model / part.name
            if not folder.exists():
                folder.mkdir()
                undo.callback(folder.rmdir)
            # The manifests change over last: till then the part reads as damaged, never as mixed.
            for old in _arrays(folder):
                move(old, retired_name(old))
            for new in _arrays(part):
                move(new, folder / new.name)
            if (folder / MANIFEST).exists():
                move(folder / MANIFEST, retired_name(folder / MANIFEST))
            move(part / MANIFEST, folder / MANIFEST)
        undo.pop_all()
    for part in parts:
        remove_retired(model / part.name)


def _arrays(part: Path) -> list[Path]:
    return sorted(part.glob("*.npy"))
