"""`hunaccent strip`: take the accents off."""

import argparse
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from core.cli.filter.command import add_filter_arguments, run_filter
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.documents.document import Document
from core.programs.options import add_model_option
from core.text.alphabet import HUNGARIAN, Alphabet

# A letter with this many combining marks is in no alphabet.
_MOST_MARKS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_filter_arguments(parser)
    add_model_option(parser)


def run(args: argparse.Namespace) -> int:
    alphabet = HUNGARIAN
    if args.model:
        from core.restorer import Restorer  # Only a model needs NumPy.

        alphabet = Restorer("trees", args.model, personal_words=False).alphabet
    return run_filter(args, Strip(alphabet))


class _Task(NamedTuple):
    text: str
    protected: Sequence[tuple[int, int]] = ()


class Strip:
    block_size = 1 << 20

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet

    def plan(self, blocks: Iterable[str], source: Input | None = None) -> Iterator[_Task]:
        """Hold each block's last letter back: its combining accent may open the next."""
        held = ""
        for block in blocks:
            text = held + block
            cut = len(text)
            for index in reversed(range(max(cut - _MOST_MARKS, 0), cut)):
                if not unicodedata.combining(text[index]):
                    cut = index if text[index].isalpha() else cut
                    break
            held = text[cut:]
            yield _Task(text[:cut])
        if held:
            yield _Task(held)

    def plan_document(self, document: Document, source: Input) -> _Task:
        return _Task(document.text, document.protected)

    def run(self, prepared: Sequence[Part]) -> list[Part]:
        return list(prepared)

    def finisher(self, sources: Sequence[Input], in_place: bool) -> Callable[[Input, Part], Part]:
        return lambda source, part: part

    def prepare(self, task: _Task) -> Part:
        stripped: list[str] = []
        done = 0
        for start, end in task.protected:
            stripped += self._alphabet.strip(task.text[done:start]), task.text[start:end]
            done = end
        return Part(task.text, "".join([*stripped, self._alphabet.strip(task.text[done:])]))
