"""An XML file's elements and the text between their tags. Broken markup is read as far as it goes.

The standard library's parser refuses fragments and templates, and gives no offsets in characters.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from core.formats.builder import ProseBuilder
from core.formats.markup.tags import Tag
from core.text.protected.blocks import UNCLOSED_CODE, UNCLOSED_COMMENT
from core.text.protected.parts import TAG

_MARKUP = re.compile(
    rf"(?=<) (?: (?P<tag> {TAG} ) | (?P<opener> <!-- | <!\[CDATA\[ | <\? ) | <![A-Za-z][^<>]*+>? )",
    re.VERBOSE,
)
_CLOSERS = {"<!--": "-->", "<?": "?>", "<![CDATA[": "]]>"}
_ATTRIBUTE = re.compile(r"""\s([\w:.-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")


@dataclass(slots=True, eq=False)
class Element:
    name: str
    parent: "Element | None" = None
    attributes: dict[str, str] = field(default_factory=dict)  # Their names are in lower case.
    text: str = ""  # The first that stands directly in it, and is not blank.


class Stretch(NamedTuple):
    """What stands between two tags. An element's own tags stand at its empty stretches."""

    element: Element
    start: int
    end: int
    is_cdata: bool = False


def read_elements(prose: ProseBuilder) -> tuple[list[Element], list[Stretch]]:
    """Both in the file's order. The first element has no name, and holds all the others."""
    source = prose.source
    inner = Element("")
    elements, stretches = [inner], []
    open_names: Counter[str] = Counter()

    def add_text(start: int, end: int, is_cdata: bool = False) -> None:
        if start < end:
            stretches.append(Stretch(inner, start, end, is_cdata))
            inner.text = inner.text or source[start:end].strip()

    at = 0
    while found := _MARKUP.search(source, at):
        add_text(at, found.start())
        at = found.end()
        if opener := found["opener"]:
            end = source.find(_CLOSERS[opener], at)
            if end < 0:
                prose.skipped(
                    found.start(), UNCLOSED_COMMENT if opener == "<!--" else UNCLOSED_CODE
                )
                return elements, stretches
            if opener == "<![CDATA[":
                add_text(at, end, is_cdata=True)
            at = end + len(_CLOSERS[opener])
        elif found["tag"] and not (tag := Tag.of(found)).closes:
            element = Element(tag.name, inner, _attributes(found[0]))
            elements.append(element)
            stretches.append(Stretch(element, at, at))
            if not tag.is_empty:
                inner = element
                open_names[tag.name] += 1
        elif found["tag"] and open_names[tag.name]:
            while inner.parent:  # Elements that were left open end here too.
                closed, inner = inner, inner.parent
                stretches.append(Stretch(closed, at, at))
                open_names[closed.name] -= 1
                if closed.name == tag.name:
                    break
    add_text(at, len(source))
    return elements, stretches


def _attributes(tag: str) -> dict[str, str]:
    return {name.lower(): "".join(values) for name, *values in _ATTRIBUTE.findall(tag)}
