"""Which of a data file's values are meant for people."""

import re
from dataclasses import dataclass

from core.formats.builder import ProseBuilder
from core.formats.code.comments import take_comments
from core.formats.data import keys
from core.formats.data.phrases import introduce_label, is_phrase, is_text
from core.formats.data.translations import is_other_translation, is_translation
from core.formats.options import FormatOptions
from core.formats.prose import Prose
from core.formats.strings import PLAIN, Quoting, take_string
from core.text.spans import Span

_SETTING_IN_A_COMMENT = re.compile(r"""[^\w\n]*+([\w.-]++)["']?[ \t]*+[:=]""")


@dataclass(slots=True, eq=False)
class Place:
    """Where values stand in a file: under a key, in a list or in an element."""

    key: str
    parent: "Place | None"
    record: "Place | None"  # What holds this key and its neighbours.
    # These hold at any depth below.
    is_secret: bool = False
    is_exact: bool = False  # Nothing here is Hungarian prose.
    # This holds for its own values alone: further down, "hu" may be a country's settings.
    is_hungarian: bool = False

    def inherit(self) -> None:
        if self.parent:
            self.is_secret |= self.parent.is_secret
            self.is_exact |= self.parent.is_exact


class DataFile:
    """Collects a file's keys, values and comments, because a later one may tell of an earlier one.

    >>> settings = DataFile("egy szo, titkos szo", FormatOptions())
    >>> settings.add_value(settings.under(settings.root, "cim"), 0, 7)
    >>> secret = settings.under(settings.root, "password")
    >>> settings.add_value(settings.under(secret, "value"), 9, 19)
    >>> settings.build().text
    'egy szo\\n'
    """

    def __init__(self, source: str, options: FormatOptions) -> None:
        self.prose = ProseBuilder(source)
        self.root = Place("", None, None, is_exact=is_other_translation(options.name, source))
        self.comments: list[Span] = []
        self.is_translation = is_translation(options.name, source)
        self._takes_single_words = options.strings
        self._keys: set[str] = set()
        self._places: list[Place] = []
        self._values: list[tuple[Place, int, int, Quoting]] = []

    def under(self, record: Place, key: str) -> Place:
        """The place of a key's value."""
        self._keys.add(key)
        return self.under_unlisted(record, key)

    def under_unlisted(self, record: Place, key: str) -> Place:
        """The same, for a key that no value can refer to."""
        # Deeper in a translation, "en" and "scripts" are the keys of labels.
        is_label = self.is_translation and record.record is not None
        is_exact = not is_label and keys.holds_no_prose(key)
        place = Place(key, record, record, keys.is_secret(key), is_exact)
        place.is_hungarian = keys.names_hungarian(key)
        return self._added(place)

    def item_at(self, place: Place) -> Place:
        """The place of one value, such as a list's item, so that what it holds marks no other."""
        return self._added(Place(place.key, place, place.record, is_hungarian=place.is_hungarian))

    def add_value(self, place: Place, start: int, end: int, quoting: Quoting = PLAIN) -> None:
        self.notice_value(place, self.prose.source[start:end])
        self._values.append((place, start, end, quoting))

    def notice_value(self, place: Place, value: str) -> None:
        """In {"name": "password", "value": ...}, the value of one key is the key of the others."""
        if place.record and keys.names_its_neighbours(place.key) and keys.names_a_secret(value):
            place.record.is_secret = True

    def settle(self) -> None:
        """Hand down what was learnt late. Call it between the last value and `is_prose`."""
        for place in self._places:
            place.inherit()

    def is_prose(self, place: Place, value: str, quoting: Quoting = PLAIN) -> bool:
        if self.must_stay(place):
            return False
        if self.is_translation:  # There, "login" and "password" are the keys of labels.
            if _is_password(place.key, value):
                return False
            is_reference = keys.names_a_reference(place.key) and value.islower()
            return (is_phrase if is_reference else is_text)(value, quoting)
        if value != place.key and value in self._keys:
            return False
        if keys.needs_exact_value(place.key) and not _is_message(value):
            return False
        if self._takes_single_words or place.is_hungarian:
            return (is_phrase if keys.names_a_choice(place.key) else is_text)(value, quoting)
        return is_phrase(value, quoting)

    def must_stay(self, place: Place) -> bool:
        return place.is_exact or (place.is_secret and not self.is_translation)

    def build(self) -> Prose:
        self.settle()
        source = self.prose.source
        for place, start, end, quoting in self._values:
            if self.is_prose(place, source[start:end], quoting):
                if self.is_translation:
                    introduce_label(self.prose, source[start:end])
                take_string(self.prose, start, end, quoting)
                self.prose.part()
        comments = [span for span in self.comments if not _is_old_secret(source, span)]
        take_comments(self.prose, comments, self._keys)
        return self.prose.build()

    def _added(self, place: Place) -> Place:
        place.inherit()
        self._places.append(place)
        return place


def _is_message(value: str) -> bool:
    """A file of messages may well have "login": "Jelentkezz be elobb!"."""
    return value[:1].isupper() and value.endswith(tuple(".!?:")) and value.count(" ") > 1


def _is_password(key: str, value: str) -> bool:
    """Among labels too, "smtp.password" is a secret's key if its one word is not "Jelszó"."""
    is_lone_word = " " not in value and not value.endswith(tuple("?:"))
    return is_lone_word and keys.ends_in_password(key) and not keys.is_secret(value)


def _is_old_secret(source: str, comment: Span) -> bool:
    setting = _SETTING_IN_A_COMMENT.match(source, *comment)
    return setting is not None and keys.is_secret(setting[1])
