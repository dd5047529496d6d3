"""YAML, read as the events of PyYAML's parser."""

import re
from dataclasses import dataclass

import yaml

from core.basics.messages import later
from core.formats.data.settings import DataFile, Place
from core.formats.excerpts import with_plain_line_ends
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, PLAIN, Quoting

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_QUOTINGS = {'"': ESCAPED, "'": Quoting(quote="'")}
_COMMENT = re.compile(r"(?<!\S)#.*")
_ANCHOR = re.compile(r"&\S++(?:\s|#.*+)*+")
_BLOCK_HEADER = re.compile(r".*+\s*+")
_DEEPEST = 200  # The parser's time grows with the square of the depth.
# A block under a file's name, as in a Kubernetes ConfigMap, is that file.
_FILE_NAME = re.compile(r"\.(?:ya?ml|json|toml|ini|conf|cfg|properties|env|sh|py|js|sql|xml)$")


@dataclass
class _Collection:
    is_mapping: bool
    place: Place
    current: Place  # Where its next value stands: under the last key, or in the sequence.
    items: int = 0  # A mapping's keys and values alternate.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    reader = _NodeReader(settings)
    read = 0
    try:
        for event in yaml.parse(source, _LOADER):
            assert event.start_mark and event.end_mark
            start, end = event.start_mark.index, event.end_mark.index
            if isinstance(event, yaml.ScalarEvent | yaml.StreamEndEvent):
                settings.comments += (
                    found.span() for found in _COMMENT.finditer(source, read, start)
                )
                read = max(read, end)
            if isinstance(event, yaml.CollectionEndEvent):
                reader.open.pop()
            elif isinstance(event, yaml.NodeEvent):
                reader.add(event, start, end)
            if len(reader.open) > _DEEPEST:
                message = later("nested over {limit} deep: the rest is left alone", limit=_DEEPEST)
                settings.prose.skipped(start, message)
                break
    except (yaml.YAMLError, UnicodeEncodeError) as error:
        mark = getattr(error, "problem_mark", None)
        # What came just before an error may be a key that lost its colon, so nothing is trusted.
        settings = DataFile(source, options)
        settings.prose.skipped(
            min(mark.index, len(source) - 1) if mark else read,
            "this is not valid YAML: the file is left alone",
        )
    return settings.build()


class _NodeReader:
    """Gives each node its place in the file."""

    def __init__(self, settings: DataFile) -> None:
        self._settings = settings
        self.open = [_Collection(False, settings.root, settings.root)]
        self._anchored: dict[str | None, tuple[Place, str]] = {}  # With a scalar's text.

    def add(self, event: yaml.NodeEvent, start: int, end: int) -> None:
        settings, inner = self._settings, self.open[-1]
        is_key = inner.is_mapping and inner.items % 2 == 0
        inner.items += 1
        place = settings.item_at(inner.place if is_key else inner.current)
        text = getattr(event, "value", "")
        if isinstance(event, yaml.AliasEvent):
            original, text = self._anchored.get(event.anchor, (place, ""))
            original.is_secret |= place.is_secret
            place = original
        elif event.anchor:
            self._anchored[event.anchor] = place, text
        place.is_exact |= is_key or getattr(event, "tag", None) is not None
        if isinstance(event, yaml.CollectionStartEvent):
            self.open.append(_Collection(isinstance(event, yaml.MappingStartEvent), place, place))
        if is_key:
            inner.current = settings.under(inner.place, text)
        elif isinstance(event, yaml.ScalarEvent):
            _add_scalar(settings, place, event.style or "", start, end)


def _add_scalar(settings: DataFile, place: Place, style: str, start: int, end: int) -> None:
    source = settings.prose.source
    if anchor := _ANCHOR.match(source, start, end):
        start = anchor.end()
    if style in _QUOTINGS:
        settings.add_value(place, start + 1, end - 1, _QUOTINGS[style])
    elif not style:
        settings.add_value(place, start, end, PLAIN)
    elif not _FILE_NAME.search(place.key) and (header := _BLOCK_HEADER.match(source, start, end)):
        settings.add_value(place, header.end(), end, PLAIN)
