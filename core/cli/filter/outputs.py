"""Where rewritten text goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.cli.filter.inputs import Input
from core.cli.filter.parts import Part
from core.files.encoding import Encoder
from core.programs.console import FAILURES

# Turns one input's parts into the bytes to write.
Rendering = Callable[[Input, Iterator[Part]], Iterable[bytes]]

CHANGED_MEANWHILE = later("changed by another program meanwhile, and left as it is")


class JoinedText:
    """The inputs' text, one after another: in their own encoding if they share it, else UTF-8.

    A document is written whole, so it must be the only input. A terminal is shown its text.
    `for_shell` says that PowerShell will decode the output, whatever it is.
    """

    def __init__(self, sources: Sequence[Input], for_terminal: bool, for_shell: bool) -> None:
        self._encoder = Encoder()
        self._forced = "utf-8" if for_terminal or for_shell or _encodings_differ(sources) else None
        self._for_terminal = for_terminal
        self._for_shell = for_shell
        self._joins = len(sources) > 1

    def __call__(self, source: Input, parts: Iterator[Part]) -> Iterator[bytes]:
        # The empty text at the end writes the mark of a file that holds nothing else.
        for part in chain(parts, [Part("", "")]):
            if source.document and not self._for_terminal:
                if self._for_shell:
                    raise HunaccentError("PowerShell's > and | damage a document: use -o or -i")
                if self._joins:
                    raise HunaccentError("a document cannot be joined to other files: use -i")
                yield source.document.with_text(part.text)
                return  # A document comes as one part.
            yield self._encoder.encode(part.written, self._forced or source.written_encoding)

    @property
    def encoding(self) -> str:
        return self._encoder.encoding or "utf-8"


def _encodings_differ(sources: Sequence[Input]) -> bool:
    if len(sources) == 1:
        return False
    encodings = set()
    for source in sources:
        with suppress(*FAILURES):  # Reported in the file's own turn.
            if source.is_file:
                source.survey()
            if source.is_file or source.size is None:
                encodings.add(source.written_encoding)
    return len(encodings) > 1
