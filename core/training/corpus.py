"""Finds and reads the training text, and says how much each file counts."""

from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from core.basics.errors import HunaccentError
from core.files import read_text


class CorpusFile(NamedTuple):
    name: str
    text: str
    weight: float = 1.0


def read_corpus(
    paths: Sequence[Path], weights: Mapping[str, float] | None = None
) -> list[CorpusFile]:
    """Read files and folders. A file weighs what the first pattern matching its name says, or 1."""
    sources = []
    for path in find_files(paths):
        matches = (weight for name, weight in (weights or {}).items() if fnmatch(path.name, name))
        sources.append(
            CorpusFile(path.name, read_text(path, decompress=True)[0], next(matches, 1.0))
        )
    if not any(source.text.strip() for source in sources):
        raise HunaccentError("no text to train on in {names}", names=", ".join(map(str, paths)))
    return sources


def find_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from find_files(sorted(p for p in path.iterdir() if not p.name.startswith(".")))
        else:
            yield path
