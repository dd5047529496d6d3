"""Reading a package's XML with the place of each text, so that no other byte is rewritten."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from xml.parsers import expat

from core.basics.errors import HunaccentError
from core.basics.messages import later
from core.documents.document import DELETED, Change, Document, Fragment, Paragraph, Role, spliced
from core.documents.tables import TableCollector
from core.files.encoding import MARKED, NotTextError, decode

_DEEPEST = 10_000  # Tables in text boxes in tables stay under a hundred.
MOST_FRAGMENTS = 4_000_000  # More runs than MOST_XML holds; but each line end is a fragment too.
MOST_COPIED = 100_000_000


class Part(NamedTuple):
    data: bytes  # In UTF-8.
    encoding: str  # The one that it is stored in.

    def rewritten(self, changes: list[Change]) -> bytes:
        data = spliced(self.data, changes, as_xml)
        if self.encoding == "utf-8":
            return data
        errors = "strict" if MARKED in self.encoding else "xmlcharrefreplace"
        return data.decode().encode(self.encoding, errors)


def as_xml(_: Fragment, new: str) -> bytes:
    return new.replace(DELETED, "").encode()


class PartReader:
    """Walks one part after another. A subclass says what each element means."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self.tables = TableCollector()
        self.parts: dict[str, Part] = {}
        self._part = ""
        self._fragment_count = self._copied = 0
        self._data = b""
        self._parser = expat.ParserCreate()

    def prefix(self, namespace: str) -> str:
        """The usual prefix of a namespace, whichever the file uses."""
        return ""

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        """An element opens. False passes over all of it, its end too."""
        raise NotImplementedError

    def end(self, tag: str) -> None:
        """An element closes."""

    def text(self, text: str) -> None:
        """Some of the text between two tags."""

    def count_fragments(self, more: int) -> None:
        self._fragment_count += more
        if self._fragment_count > MOST_FRAGMENTS:
            raise HunaccentError(
                "its text is in over {limit:,} fragments, the limit", limit=MOST_FRAGMENTS
            )

    def count_copies(self, characters: int) -> None:
        """A sheet stores a text once, and may show it in any number of cells."""
        self._copied += characters
        if self._copied > MOST_COPIED:
            raise HunaccentError(
                "its cells hold over {limit:,} characters, the limit", limit=MOST_COPIED
            )

    @property
    def position(self) -> int:
        """The byte at which the tag or text that the parser has just met begins."""
        return self._parser.CurrentByteIndex

    def end_of(self, start: int) -> int:
        """The byte after the element that began at `start` and has just closed."""
        opening_end = self._data.index(b">", start) + 1
        is_empty = self._data.startswith(b"/>", opening_end - 2)
        return opening_end if is_empty else self._data.index(b">", self.position) + 1

    def fragment(self, text: str, role: Role) -> Fragment:
        """The text that the parser has just met, with its place."""
        self.count_fragments(1)
        start = self.position
        if self._data.startswith(b"&#", start) and len(text) == 1:
            end = self._data.index(b";", start) + 1
        else:
            end = start + len(text.encode())
        # A line end in XML is white space. The parser gives each on its own.
        return Fragment(" ", role) if text == "\n" else Fragment(text, role, start, end, self._part)

    def read(self, part: str, data: bytes) -> None:
        try:
            text, encoding = decode(data, part or later("its XML"), advice="")
        except NotTextError as error:
            raise HunaccentError("damaged: {reason}", reason=error.message) from None
        self._part, self._data = part, data if encoding == "utf-8" else text.encode()
        del text
        self.parts[part] = Part(self._data, encoding)
        self._parser = expat.ParserCreate("utf-8", " ")
        self._connect()
        try:
            self._parser.Parse(self._data, True)
        except expat.ExpatError as error:
            raise HunaccentError(
                "damaged: {part}: {reason}", part=part or later("its XML"), reason=str(error)
            ) from None

    def document(self, data: bytes, pack: Callable[[dict[str, bytes]], bytes]) -> Document:
        """What has been read. `pack` makes the whole file from the parts that have changed."""
        parts = self.parts

        def write(changes: dict[str, list[Change]]) -> bytes:
            return pack({name: parts[name].rewritten(some) for name, some in changes.items()})

        return Document(data, self.paragraphs, write, self.tables.tables)

    def _connect(self) -> None:
        depth = passed_over = 0

        @cache
        def short(name: str) -> str:
            namespace, _, local = name.rpartition(" ")
            return f"{self.prefix(namespace)}:{local}" if namespace else local

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal depth, passed_over
            depth += 1
            if depth > _DEEPEST:
                raise HunaccentError(
                    "damaged: its elements nest over {limit:,} deep", limit=_DEEPEST
                )
            if not passed_over:
                attributes = attributes and {short(key): text for key, text in attributes.items()}
                if not self.start(short(name), attributes):
                    passed_over = depth

        def end(name: str) -> None:
            nonlocal depth, passed_over
            if not passed_over:
                self.end(short(name))
            elif passed_over == depth:
                passed_over = 0
            depth -= 1

        def text(text: str) -> None:
            if not passed_over:
                self.text(text)

        def refuse_entity(*_: object) -> None:
            raise HunaccentError("its XML declares entities, which no office program writes")

        self._parser.StartElementHandler = start
        self._parser.EndElementHandler = end
        self._parser.CharacterDataHandler = text
        self._parser.EntityDeclHandler = refuse_entity
