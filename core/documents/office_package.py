"""How an Office package says what each of its parts is, and which part belongs to which."""

import posixpath
import re
from urllib.parse import unquote

from core.documents.package import Package
from core.documents.xml_parts import PartReader

_INDEX = "[Content_Types].xml"
_NUMBER = re.compile(r"[0-9]+")


class OfficePackage(Package):
    """Neither the case of a part's name counts, nor which way its slashes lean."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._by_normal_name = {_normal(name): name for name in self.names}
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
        return self._types.get(f"/{_normal(name)}", by_ending)

    def related(self, part: str) -> dict[str, tuple[str, str]]:
        """By their identifiers, the parts that one refers to: the kind of each, and its name."""
        folder, file = posixpath.split(part)
        related = {}
        for entry in self._entries(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = unquote(entry.get("Target", "")).replace("\\", "/")
            path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
            if name := self._by_normal_name.get(_normal(path)):
                related[entry.get("Id", "")] = entry.get("Type", "").rpartition("/")[2], name
        return related

    def _entries(self, part: str) -> list[dict[str, str]]:
        reader = _AttributeReader()
        if name := self._by_normal_name.get(_normal(part)):
            self.admit([name])
            reader.read(name, self.read(name))
        return reader.entries


def _normal(name: str) -> str:
    return name.lower().replace("\\", "/")


class _AttributeReader(PartReader):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[dict[str, str]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> bool:
        if attributes:
            self.entries.append(attributes)
        return True
