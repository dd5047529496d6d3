"""YAML, read as the events of PyYAML's parser."""

import re
from dataclasses import dataclass

import yaml

from core.formats.data.keys import holds_no_prose
from core.formats.data.settings import DataFile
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
    is_exact: bool  # Nothing in it is prose.
    key: str
    items: int = 0  # A mapping's keys and values alternate.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    settings = DataFile(source, options)
    open_ = [_Collection(is_mapping=False, is_exact=False, key="")]
    anchored: dict[str, str] = {}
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
                open_.pop()
            if not isinstance(event, yaml.NodeEvent):
                continue
            inner = open_[-1]
            is_key = inner.is_mapping and inner.items % 2 == 0
            inner.items += 1
            is_exact = is_key or inner.is_exact or getattr(event, "tag", None) is not None
            if isinstance(event, yaml.CollectionStartEvent):
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                is_exact = is_exact or holds_no_prose(inner.key)
                open_.append(_Collection(is_mapping, is_exact, inner.key))
                if len(open_) > _DEEPEST:
                    settings.prose.skipped(
                        start, f"nested over {_DEEPEST} deep: the rest is left alone"
                    )
                    break
            elif is_key:
                inner.key = getattr(event, "value", None) or anchored.get(event.anchor or "", "")
                settings.keys.add(inner.key)
            elif isinstance(event, yaml.ScalarEvent) and not is_exact:
                _add_scalar(settings, inner.key, event.style or "", start, end)
            if isinstance(event, yaml.ScalarEvent) and event.anchor:
                anchored[event.anchor] = event.value
    except (yaml.YAMLError, UnicodeEncodeError) as error:
        mark = getattr(error, "problem_mark", None)
        # What came just before an error may be a key that lost its colon, so nothing is trusted.
        settings = DataFile(source, options)
        settings.prose.skipped(
            min(mark.index, len(source) - 1) if mark else read,
            "this is not valid YAML: the file is left alone",
        )
    return settings.build()


def _add_scalar(settings: DataFile, key: str, style: str, start: int, end: int) -> None:
    source = settings.prose.source
    if anchor := _ANCHOR.match(source, start, end):
        start = anchor.end()
    if style in _QUOTINGS:
        settings.add_value(key, start + 1, end - 1, _QUOTINGS[style])
    elif not style:
        settings.add_value(key, start, end, PLAIN)
    elif not _FILE_NAME.search(key) and (header := _BLOCK_HEADER.match(source, start, end)):
        settings.add_value(key, header.end(), end, PLAIN)
