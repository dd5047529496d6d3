"""Where rewritten text goes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from core.cli.filter.pipeline import Part
from core.errors import HunaccentError
from core.files.atomic import replacing
from core.files.encoding import Encoder
from core.files.source import Source

# Turns one input's parts into the bytes to write.
Format = Callable[[Source, Iterator[Part]], Iterable[bytes]]

CHANGED_MEANWHILE = "changed by another program meanwhile, and left as it is"
_COPY_BLOCK = 1 << 20


class JoinedText:
    """The inputs' text, one after another: in their own encoding if they share it, else UTF-8."""

    def __init__(self, sources: Sequence[Source], for_terminal: bool) -> None:
        self._encoder = Encoder()
        self._forced = "utf-8" if for_terminal or _encodings_differ(sources) else None

    def __call__(self, source: Source, parts: Iterator[Part]) -> Iterator[bytes]:
        # The empty text at the end writes the mark of a file that holds nothing else.
        for part in chain(parts, [Part("", "")]):
            yield self._encoder.encode(part.text, self._forced or source.encoding)

    @property
    def encoding(self) -> str:
        return self._encoder.encoding or "utf-8"


def _encodings_differ(sources: Sequence[Source]) -> bool:
    if len(sources) == 1:
        return False
    encodings = set()
    for source in sources:
        with suppress(HunaccentError, OSError):  # Reported in the file's own turn.
            if source.is_file:
                source.survey()
            if source.is_file or source.size is None:
                encodings.add(source.encoding)
    return len(encodings) > 1


def write_in_place(source: Source, parts: Iterator[Part]) -> None:
    """Replace a file with its rewritten text. Nothing is written until something changes."""
    if source.status and not source.is_file:
        raise HunaccentError("not a regular file")
    encoder = Encoder()
    unchanged_bytes = 0
    for part in parts:
        if part.text != part.typed:
            break
        unchanged_bytes += len(encoder.encode(part.text, source.encoding))
    else:
        return
    assert source.path is not None
    with replacing(source.path) as new:
        with source.path.open("rb") as old:
            while block := old.read(min(unchanged_bytes, _COPY_BLOCK)):
                unchanged_bytes -= new.write(block)
        for later in chain([part], parts):
            new.write(encoder.encode(later.text, source.encoding))
        if source.changed_on_disk():
            raise HunaccentError(CHANGED_MEANWHILE)
