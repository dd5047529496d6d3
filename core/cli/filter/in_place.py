"""`--in-place`: replacing a file with its rewritten text, in a way that can be taken back."""

from collections.abc import Iterator
from itertools import chain
from typing import IO

from core.basics.errors import HunaccentError
from core.cli.filter.inputs import Input
from core.cli.filter.outputs import CHANGED_MEANWHILE
from core.cli.filter.parts import Part
from core.cli.undo.record import Recorder
from core.cli.undo.reversal import BYTES_AS_TEXT, Reversal
from core.files.atomic import replacing
from core.files.encoding import BYTE_ORDER_MARK, MARKED, Encoder

_COPY_BLOCK = 1 << 20


def write_in_place(recorder: Recorder, source: Input, parts: Iterator[Part]) -> None:
    """Nothing is written until something changes."""
    if source.status and not source.is_file:
        raise HunaccentError("not a regular file")
    encoder = Encoder()
    unchanged_bytes = 0
    for part in parts:
        if part.is_changed:
            break
        unchanged_bytes += len(encoder.encode(part.text, source.encoding))
    else:
        return
    unchanged_bytes += len(encoder.encode("", source.encoding))  # The mark, if it is still due.
    assert source.path is not None
    codec = BYTES_AS_TEXT if source.document else source.encoding.removesuffix(MARKED)
    with recorder.attempt(), replacing(source.path) as new:
        with recorder.reversal(source.path, new, codec) as reversal:
            if source.document:
                new.write(data := source.document.with_text(part.text))
                reversal.change(source.path.read_bytes().decode(codec), data.decode(codec))
            else:
                _write_start(source, unchanged_bytes, new, reversal)
                for later in chain([part], parts):
                    new.write(encoder.encode(later.written, source.encoding))
                    reversal.change(later.typed, later.written)
        if source.changed_on_disk():
            raise HunaccentError(CHANGED_MEANWHILE)


def _write_start(source: Input, unchanged_bytes: int, new: IO[bytes], reversal: Reversal) -> None:
    assert source.path is not None
    if source.gains_mark:
        new.write("".encode(source.written_encoding))
        reversal.change("", BYTE_ORDER_MARK)
    reversal.keep(unchanged_bytes)
    with source.path.open("rb") as old:
        while block := old.read(min(unchanged_bytes, _COPY_BLOCK)):
            unchanged_bytes -= new.write(block)
