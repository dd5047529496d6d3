"""XML. It often holds data, so an element's text is judged as a JSON value is, under its key."""

import re
from dataclasses import dataclass
from itertools import groupby

from core.basics.messages import later
from core.formats.data import keys
from core.formats.data.phrases import introduce_label
from core.formats.data.settings import DataFile, Place
from core.formats.data.xml_elements import Element, Stretch, read_elements
from core.formats.excerpts import with_plain_line_ends
from core.formats.markup.tags import TaggedText
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import ESCAPED, PLAIN, take_string
from core.text.protected.parts import CODE_ELEMENTS, TAG

# Qt's files and XLIFF hold the original too. By their root: where the translation stands.
_BILINGUAL = {"TS": "translation", "xliff": "target"}
_LANGUAGE_ATTRIBUTES = ("language", "target-language", "trglang")
_NAMING_ATTRIBUTES = ("name", "key", "x:key")
_SECRET_FLAGS = ("protected", "sensitive", "encrypted", "secure")
# These say nothing of their text, so the key is their parent's.
_WRAPPERS = ("value", "item", "seg")
_INSIDE_WORDS = frozenset(
    "b i u em strong span font emphasis hi tspan bold italic underline".split()
)
_CODE = CODE_ELEMENTS | frozenset(
    "math literal varname codeph codeblock programlisting screen xliff:g".split()
)
_NEVER_INLINE = frozenset("p para br li td th div title".split())
# What XLIFF puts the original's markup in.
_NATIVE_CODE = frozenset(("ph", "bpt", "ept", "it"))
_TAG = re.compile(TAG, re.VERBOSE)


@dataclass(slots=True)
class _Role:
    """What an element is to the text."""

    place: Place
    block: Element  # Itself, or the element in whose sentence it stands.
    is_original: bool  # In a file that holds both the original and the translation.


@with_plain_line_ends
def find_prose(source: str, options: FormatOptions) -> Prose:
    return _XmlReader(source, options).read()


class _XmlReader:
    def __init__(self, source: str, options: FormatOptions) -> None:
        self._settings = DataFile(source, options)
        self._prose = self._settings.prose
        (self._top, *self._elements), self._stretches = read_elements(self._prose)
        root = self._elements[0].name if self._elements else ""
        self._translated_in = _BILINGUAL.get(root)
        self._roles = {self._top: _Role(self._settings.root, self._top, bool(self._translated_in))}
        self._quoting = ESCAPED if root == "resources" else PLAIN  # Android's.
        self._html = TaggedText(self._prose)

    def read(self) -> Prose:
        if self._translated_in:
            if language := self._other_language():
                self._prose.skipped(
                    0,
                    later(
                        "the language is {language}, not hu: the file is left alone",
                        language=language,
                    ),
                )
                return self._prose.build()
            self._settings.is_translation = True
        self._find_roles()
        for block, some in groupby(self._stretches, lambda one: self._roles[one.element].block):
            if block.text and not self._roles[block].is_original:
                self._take_if_prose(self._roles[block].place, list(some))
        return self._prose.build()

    def _other_language(self) -> str | None:
        for element in self._elements[:2]:
            for attribute in _LANGUAGE_ATTRIBUTES:
                language = element.attributes.get(attribute)
                if language and not keys.names_hungarian(language):
                    return language
        return None

    def _find_roles(self) -> None:
        last_keys: dict[Element, str] = {}
        for element in self._elements:
            assert element.parent
            parent = self._roles[element.parent]
            # A property list has each value after its <key>.
            if element.parent.name == "dict" and element.name == "key":
                place = Place(element.name, None, None, is_exact=True)
                last_keys[element.parent] = element.text
            else:
                place = self._place_of(element, parent.place, last_keys.pop(element.parent, ""))
            self._roles[element] = _Role(
                place,
                parent.block if self._is_inline(element, element.parent) else element,
                parent.is_original and element.name != self._translated_in,
            )
        self._settings.settle()

    def _is_inline(self, element: Element, parent: Element) -> bool:
        """An element stands in a sentence if there is text beside it."""
        name = element.name.lower()
        if name in _NEVER_INLINE or parent is self._top:
            return False
        return bool(parent.text) or (
            self._roles[parent].block is not parent and name in _INSIDE_WORDS
        )

    def _place_of(self, element: Element, record: Place, key: str) -> Place:
        """An element stands under its own name, and under any that an attribute gives it."""
        settings, attributes = self._settings, element.attributes
        if element.name in _WRAPPERS:
            place = settings.item_at(record)
        else:
            place = settings.under_unlisted(record, element.name)
            settings.notice_value(place, element.text)
        for name in filter(None, (key, *map(attributes.get, _NAMING_ATTRIBUTES))):
            is_exact = keys.needs_exact_value(place.key) and bool(element.text)
            place = settings.under_unlisted(place, name)
            place.is_exact |= is_exact and not settings.is_translation
        # The root's language is often a template's default.
        if (language := attributes.get("xml:lang")) and element.parent is not self._top:
            place.is_hungarian = keys.names_hungarian(language)
            place.is_exact |= not place.is_hungarian
        place.is_secret |= any(_marks_a_secret(*pair) for pair in attributes.items())
        place.is_exact |= _is_for_programs(element)
        place.is_exact |= bool(self._translated_in) and element.name in _NATIVE_CODE
        return place

    def _take_if_prose(self, place: Place, stretches: list[Stretch]) -> None:
        text = "".join(map(self._shown, stretches)).strip()
        if self._settings.is_prose(place, text, self._quoting):
            if self._settings.is_translation:
                introduce_label(self._prose, text)
            for stretch in stretches:
                self._take(stretch)
            self._prose.part()

    def _shown(self, stretch: Stretch) -> str:
        if stretch.start == stretch.end:
            element = stretch.element
            is_inline = self._roles[element].block is not element
            return " " if is_inline and element.name.lower() not in _INSIDE_WORDS else ""
        return "1" if self._stays(stretch) else self._prose.source[stretch.start : stretch.end]

    def _stays(self, stretch: Stretch) -> bool:
        """Whether it is a name, a secret or code within a sentence."""
        role = self._roles[stretch.element]
        if role.block is stretch.element:
            return False
        return self._settings.must_stay(role.place) or keys.needs_exact_value(stretch.element.name)

    def _take(self, stretch: Stretch) -> None:
        _, start, end, is_cdata = stretch
        if start == end:
            if self._shown(stretch):
                self._prose.space()
        elif self._stays(stretch):
            self._prose.keep(start, end)
        elif is_cdata and _TAG.search(self._prose.source, start, end):
            self._html.read(start, end)
        else:
            take_string(self._prose, start, end, self._quoting, ["&" if is_cdata else "&amp;"])


def _marks_a_secret(attribute: str, value: str) -> bool:
    """As name="password" does, and secret="true"."""
    if value.lower() in ("true", "yes", "1"):
        return keys.is_secret(attribute) or attribute in _SECRET_FLAGS
    return not attribute.startswith(("xmlns", "xsi:", "href")) and keys.names_a_secret(value)


def _is_for_programs(element: Element) -> bool:
    attributes = element.attributes
    if attributes.get("translate", attributes.get("translatable")) in ("no", "false"):
        return True
    # A .resx file keeps pictures, fonts and the names of a form's controls among its texts.
    if element.name == "data" and "name" in attributes:
        is_typed = "mimetype" in attributes or "String" not in attributes.get("type", "String")
        return is_typed or attributes["name"].startswith((">>", "&gt;&gt;"))
    return element.name.lower() in _CODE or element.name == "resheader"
