"""The private clipboard format of Lexical, the editor of Meta's chats and many other sites.

A browser packs a page's own formats into one, as UTF-16 names and values with their lengths.
Restoring keeps every length, so a value can be changed where it lies.
"""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from core.toolkit import Prose, ProseBuilder

_NAME = "application/x-lexical-editor"
# Lengths and padding take a few units. Another format's name and value would take more.
_ALONE = re.compile(rf'(?s).{{,6}}{_NAME}.{{,4}}?(\{{".*\}}).{{,3}}')
_IS_CODE = 1 << 4  # Of a text node's `format`.


def respelt_lexical(packed: bytes, respell: Callable[[Prose], str]) -> bytes:
    if not (found := _ALONE.fullmatch(packed.decode("utf-16-le", "replace"))):
        raise ValueError("the page has other formats of its own")
    content = json.loads(old := found[1])
    leaves = list(_leaves(content.get("nodes", [])))
    builder, start = ProseBuilder("".join(leaf.get("text", "") for leaf in leaves)), 0
    for leaf in leaves:
        end = start + len(leaf.get("text", ""))
        if "text" not in leaf:
            builder.part()
        elif leaf.get("type") == "text" and not leaf.get("format", 0) & _IS_CODE:
            builder.take(start, end)
        else:  # A mention, a hashtag or code.
            builder.keep(start, end)
        start = end
    prose = builder.build()
    letters = iter(prose.to_source(respell(prose)))
    for leaf in leaves:
        if "text" in leaf:
            leaf["text"] = "".join(next(letters) for _ in leaf["text"])
    new = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    if len(new) != len(old):
        raise ValueError("it was written in another way")
    return packed.replace(old.encode("utf-16-le"), new.encode("utf-16-le"))


def _leaves(nodes: list[Any]) -> Iterator[Any]:
    """The nodes without children, in reading order, and an empty one at the end of each block."""
    for node in nodes:
        if "children" not in node or node.get("type") in ("code", "autolink"):
            yield node
        else:
            yield from _leaves(node["children"])
            if node.get("type") not in ("link", "mark"):
                yield {}
