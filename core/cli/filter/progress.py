"""A line on the terminal that shows how far long work has come."""

import sys
import time
from collections.abc import Sequence

from core.files.source import Source
from core.programs.translation import _

_QUIET_SECONDS = 0.5
_REFRESH_SECONDS = 0.1
_TRICKLE_BYTES = 100_000  # Waiting for someone to type is not long work.


class Progress:
    def __init__(self, sources: Sequence[Source], wanted: bool) -> None:
        self._sources = sources
        self._enabled = wanted and sys.stderr.isatty()
        self._due = time.monotonic() + _QUIET_SECONDS
        self._width = 0

    def update(self, source: Source) -> None:
        trickling = source.waiting and source.bytes_read < _TRICKLE_BYTES
        if not self._enabled or trickling or time.monotonic() < self._due:
            return
        done = sum(each.bytes_read for each in self._sources)
        sizes = [each.size for each in self._sources]
        line = _("{done:,.1f} MB", done=done / 1e6)
        if None not in sizes and (total := sum(filter(None, sizes))):
            line = f"{done / total:4.0%}  " + _(
                "{done:,.1f} of {total:,.1f} MB", done=done / 1e6, total=total / 1e6
            )
        self._show(line)
        self._due = time.monotonic() + _REFRESH_SECONDS

    def clear(self) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        print(line.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(line)
