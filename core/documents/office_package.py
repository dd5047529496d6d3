"""How an Office package says what each of its parts is, and which part belongs to which."""

import posixpath
import re
from urllib.parse import unquote

from core.documents.package import Package
from core.documents.xml_parts import PartReader

_INDEX = "[Content_Types].xml"
_NUMBER = re.compile(r"[0-9]+")


class OfficePackage(Package):
    """The case of a part's name does not count."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._by_lower_name = {name.lower(): name for name in self.names}
        self._types = {
            (entry.get("PartName") or entry.get("Extension", "")).lower(): entry["ContentType"]
            for entry in self._entries(_INDEX)
            if "ContentType" in entry
        }

    def parts(self, *kinds: str) -> list[str]:
        """The parts whose content types match each pattern in turn: slide2 before slide10."""
        names = sorted(self.names, key=lambda name: _NUMBER.sub(lambda n: n[0].zfill(9), name))
        found = (name for kind in kinds for name in names if re.search(kind, self.type_of(name)))
        return list(dict.fromkeys(found))

    def type_of(self, name: str) -> str:
        by_ending = self._types.get(name.lower().rpartition(".")[2], "")
        # Some libraries make the body's type the default one, for every .xml part.
        return self._types.get(f"/{name.lower()}", by_ending)

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """By their identifiers, the parts that one refers to: the kind of each, and its name."""
        folder, file = posixpath.split(part)
        related = {}
        for entry in self._entries(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = unquote(entry.get("Target", "")).replace("\\", "/")
            path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            if name := self._by_lower_name.get(path.lower()):
                related[entry.get("Id", "")] = entry.get("Type", "").rpartition("/")[2], name
        return related

    def _entries(self, part: str) -> list[dict[str, str]]:
        reader = _AttributeReader()
        if name := self._by_lower_name.get(part.lower()):
            self.admit([name])
            reader.read(name, self.read(name))
        return reader.entries


class _AttributeReader(PartReader):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[dict[str, str]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        if attributes:
            self.entries.append(attributes)
        return True
