"""XML. It often holds data, so what an element holds must read as prose, as a JSON value must."""

from core.formats.builder import ProseBuilder
from core.formats.excerpts import with_plain_line_ends
from core.formats.markup.tags import TaggedText
from core.formats.options import FormatOptions
from core.formats.prose import Prose


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    prose = ProseBuilder(source)
    TaggedText(prose, is_data=True).read(0, len(source))
    return prose.build()
