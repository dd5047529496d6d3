"""`hunaccent download`: builds the larger reader in the user's data folder, or removes it."""

import argparse
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from core.basics.errors import HunaccentError, ModelError
from core.careful.larger import ADAPTERS_PART, reader_folder
from core.careful.larger.fetching import FILE_NAME, Source, fetch
from core.engines.loading import careful_obstacle
from core.files.settings import load_settings, settings_path
from core.parts.store import MANIFEST, SHIPPED_MODELS, ModelPart, load_part
from core.programs import console
from core.programs.options import add_model_option
from core.programs.translation import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--from",
        dest="folder",
        type=Path,
        metavar="DIR",
        help=_(
            "take {name} of FacebookAI/xlm-roberta-large from DIR, and use no network",
            name=FILE_NAME,
        ),
    )
    mode.add_argument(
        "--remove", action="store_true", help="delete the reader, and an unfinished download"
    )
    add_model_option(parser)


def run(args: argparse.Namespace) -> int:
    reader = reader_folder()
    if args.remove:
        was_there = reader.exists() or _workshop_of(reader).exists()
        if was_there:
            with _workshop(reader):
                _remove(reader)
        print(
            _("Removed {folder}", folder=reader)
            if was_there
            else _("There is no larger reader to remove.")
        )
        return 0
    if obstacle := careful_obstacle():
        raise HunaccentError(obstacle)
    model = args.model or SHIPPED_MODELS
    if not (model / ADAPTERS_PART).exists():
        raise HunaccentError(
            "the model in {model} has no adapters for a larger reader", model=model
        )
    adapters = load_part(model / ADAPTERS_PART)
    if not _is_built(adapters, reader):
        _install(adapters, args.folder, reader)
    print(_("The larger reader is in {folder}", folder=reader))
    if load_settings().larger_reader:
        print(_("The careful engine asks it in programs that start from now on."))
    else:
        print(_("It is left out, by larger_reader = false in {path}", path=settings_path()))
    return 0


def _is_built(adapters: ModelPart, reader: Path) -> bool:
    try:
        return load_part(reader).settings == adapters.settings
    except ModelError:
        return False


def _install(adapters: ModelPart, folder: Path | None, reader: Path) -> None:
    # Its library is installed only where the careful engine can run.
    from core.careful.larger.building import build_reader

    source, built_size = Source(**adapters.settings["source"]), adapters.settings["built_size"]
    if folder and not source.is_in(folder / FILE_NAME):
        raise HunaccentError(
            "{path} is not that of {name}: wrong checksum",
            path=folder / FILE_NAME,
            name=source.name,
        )
    with console.termination_as_exit(), _workshop(reader) as workshop:
        pretrained, part = (folder or workshop) / FILE_NAME, workshop / "part"
        missing = source.size - (pretrained.stat().st_size if pretrained.exists() else 0)
        if not folder:
            print(
                _("{name}: {size} to download.", name=source.name, size=_megabytes(missing)),
                end=" ",
            )
        print(_("The reader takes {size}.", size=_megabytes(built_size)), flush=True)
        if shutil.disk_usage(workshop).free < missing + built_size:
            raise HunaccentError(
                "{folder} needs {size} free",
                folder=reader.parent,
                size=_megabytes(missing + built_size),
            )
        if not folder:
            _download(source, pretrained)
        try:
            with Progress(console=Console(stderr=True)) as progress:
                task = progress.add_task(_("Building"), total=len(adapters.settings["matrices"]))
                build_reader(adapters, pretrained, part, lambda: progress.advance(task))
            _remove(reader)
            part.rename(reader)
        finally:
            shutil.rmtree(part, ignore_errors=True)


def _download(source: Source, path: Path) -> None:
    columns = (*Progress.get_default_columns(), DownloadColumn())
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task(_("Downloading"), total=source.size)
        fetch(source, path, lambda done: progress.update(task, completed=done))
    if not source.is_in(path):
        path.unlink()
        raise HunaccentError(
            "{url} came with a wrong checksum, and was deleted: try again", url=source.url
        )


@contextmanager
def _workshop(reader: Path) -> Iterator[Path]:
    """A folder for this run alone. After a failure it keeps the download, to go on from."""
    workshop = _workshop_of(reader)
    workshop.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(workshop / "lock", timeout=0):
            yield workshop
    except Timeout:
        raise HunaccentError("another hunaccent download is running") from None
    shutil.rmtree(workshop)


def _workshop_of(reader: Path) -> Path:
    return reader.with_suffix(".unfinished")


def _remove(reader: Path) -> None:
    (reader / MANIFEST).unlink(missing_ok=True)  # From here on no engine tries to load it.
    with suppress(FileNotFoundError):
        shutil.rmtree(reader)


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"
