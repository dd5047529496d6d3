"""The files that a command line names, each a text or a document."""

import argparse
import os
from pathlib import Path

from core.basics.errors import HunaccentError
from core.documents import document_kind, open_document
from core.documents.document import Document
from core.documents.kinds import LARGEST_DOCUMENT, ZIP_START, kind_by_name
from core.files.encoding import MARKED, BinaryError
from core.files.source import STANDARD_INPUT, Source
from core.files.walking import IgnoredFolderError, expand_wildcards, walk
from core.programs import console
from core.programs.translation import _


class Input(Source):
    """A source that may turn out to be a document. `found` says that a folder's walk found it."""

    def __init__(
        self, path: str, encoding: str | None = None, format: str | None = None, found: bool = False
    ) -> None:
        super().__init__(path, encoding)
        self.label = self.name if self.path else _(self.name)  # Its name in a message.
        self.format = format
        self.format_path = self.path  # The name that picks its format; a pipe may be given one.
        self.found = found
        self.wants_mark = (encoding or "").endswith(MARKED)  # A byte order mark, once written.
        self.is_document = False
        self.document: Document | None = None  # From `open` until the input is done with.

    def open(self, block_size: int) -> None:
        """Look at the first bytes: read a document, and refuse what cannot be restored."""
        start = self.start(block_size)
        if self.found and start.startswith(ZIP_START) and not kind_by_name(self.name):
            raise BinaryError("an archive")
        if kind := document_kind(start, self.format, self.format_path):
            self.is_document = True
            self.document = open_document(self.read_bytes(LARGEST_DOCUMENT), kind)

    @property
    def gains_mark(self) -> bool:
        return self.wants_mark and not self.encoding.endswith(MARKED)

    @property
    def written_encoding(self) -> str:
        return self.encoding + MARKED * self.gains_mark

    @property
    def may_be_typed_text(self) -> bool:
        """Whether the user seems to have given the words themselves, in place of a file's name."""
        if self.path is None or self.status is not None:
            return False
        ending = self.path.suffix[1:]
        return not ending.isalnum() and (" " in self.name or len(self.path.parts) == 1)


def inputs_from(args: argparse.Namespace) -> tuple[list[Input], int]:
    """The inputs, and how many of the folders' files are not among them."""
    inputs: list[Input] = []
    passed_over: set[str] = set()
    for name in expand_wildcards(args.files) or [STANDARD_INPUT]:
        if name != STANDARD_INPUT and os.path.isdir(name):  # noqa: PTH112
            from core.cli.filter.folders import is_taken  # `strip` starts without NumPy.

            for path in _files_in(name):
                # A folder that cannot be listed is taken, so that opening it tells why.
                if is_taken(path, args.format) or os.path.isdir(path):  # noqa: PTH112
                    inputs.append(Input(path, args.encoding, args.format, found=True))
                else:
                    passed_over.add(os.path.realpath(path))
        else:
            inputs.append(Input(name, args.encoding, args.format))
    if args.stdin_name is not None:
        _name_standard_input(inputs, args.stdin_name)
    passed_over -= {os.path.realpath(source.name) for source in inputs if not source.found}
    return _each_once(inputs) if args.in_place else inputs, len(passed_over)


def _name_standard_input(inputs: list[Input], name: str) -> None:
    piped = [source for source in inputs if source.path is None]
    if not piped:
        raise HunaccentError("--stdin-name is for standard input, which is not read here")
    # An editor gives an empty name for a buffer that was never saved.
    for source in piped if name else ():
        source.format_path, source.label = Path(name), name


def _files_in(folder: str) -> list[str]:
    try:
        return list(walk(folder))
    except IgnoredFolderError as error:
        console.report(error.message)
        return []


def _each_once(inputs: list[Input]) -> list[Input]:
    if any(source.path is None for source in inputs):
        raise HunaccentError("--in-place needs the names of files")
    # Under two names, a file would be rewritten twice.
    unique: dict[str, Input] = {}
    for source in inputs:
        unique.setdefault(os.path.realpath(source.name), source)
    return list(unique.values())
