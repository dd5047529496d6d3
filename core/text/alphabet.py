"""What a letter and a word are, and which letters take accents. Each model has its own alphabet."""

import re
import unicodedata
from functools import cache

from core.basics.errors import HunaccentError
from core.basics.lazy import computed_once
from core.text.spans import Span

# Combining accents and the soft hyphen: they belong to the letter before them.
ATTACHED = "\u0300-\u036f\u00ad"
# To a pattern's \w, powers, fractions and Roman or circled numbers are letters. Here they are not.
_NUMERALS = "²³¹¼-¾⁰⁴-⁹₀-₉⅐-ↂↅ-↉①-⒛⓪-⓿❶-➓"
LETTER = rf"[^\W\d_{_NUMERALS}]"
WORD = re.compile(rf"(?:{LETTER}++[{ATTACHED}]*+)++")
COMPOUND = f"{WORD.pattern}(?:-{WORD.pattern})*"  # words joined by hyphens
DECOMPOSED = ".[\u0300-\u036f]+"  # a letter with combining accents
LONGEST_WORD = 64  # A longer run of letters is no word.
WORD_MARGIN = 2 * LONGEST_WORD + 2  # Reaches past any word, even if every letter is decomposed.


def is_attached(character: str) -> bool:
    """Whether a character belongs to the one before it."""
    return character == "\u00ad" or unicodedata.category(character) in ("Mn", "Me")


def word_at(text: str, position: int) -> Span | None:
    """The word at or just before an offset.

    >>> word_at("egy kerek²", 9)
    (4, 9)
    """
    for match in WORD.finditer(text, max(position - WORD_MARGIN, 0), position + WORD_MARGIN):
        if match.start() <= position <= match.end():
            return match.span()
    return None


@cache
def base_letter(letter: str) -> str:
    """A letter without its accent, stroke or tail, in any language, and in its own case."""
    match unicodedata.name(letter, "").split():
        case ["LATIN", _, "LETTER", base, *_] if len(base) == 1:
            return base if letter.isupper() else base.lower()
        case _:
            return unicodedata.normalize("NFD", letter)[0]


def fold(text: str) -> str:
    """The text in lower case, with no accent of any language.

    >>> fold("Győző Łódź")
    'gyozo lodz'
    """
    if not text.isascii():
        text = "".join(base_letter(letter) for letter in text if not is_attached(letter))
    return text.lower()


class Alphabet:
    """Groups of lower-case letters that are typed alike; the bare letter leads each group."""

    def __init__(self, groups: "tuple[str, ...] | list[str]") -> None:
        self.groups = tuple(unicodedata.normalize("NFC", group) for group in groups)
        letters = "".join(self.groups)
        if not self.groups or min(map(len, self.groups)) < 2:
            raise HunaccentError("each group needs a bare letter and its accented forms, as in aá")
        if len(set(letters)) < len(letters):
            raise HunaccentError(
                "a letter stands twice in the alphabet {groups}", groups=" ".join(self.groups)
            )
        for letter in letters:
            if not letter.islower() or letter.upper().lower() != letter:
                raise HunaccentError(
                    "{letter!r} is not a lower-case letter with its own capital", letter=letter
                )
        self.most_forms = max(map(len, self.groups))
        self._forms = {
            letter: forms
            for group in self.groups
            for forms in (group, group.upper())
            for letter in forms
        }
        self.bare_of = {
            case(form): case(group[0])
            for group in self.groups
            for form in group[1:]
            for case in (str.lower, str.upper)
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and self.groups == other.groups

    def __hash__(self) -> int:
        return hash(self.groups)

    def __repr__(self) -> str:
        return f"Alphabet({self.groups})"

    def strip(self, text: str) -> str:
        """Remove this alphabet's accents, decomposed ones too, and no others."""
        if text.isascii():
            return text
        for accented, bare in self.bare_of.items():
            text = text.replace(accented, bare)
        return self._decomposed_letter.sub(self._strip_decomposed, text)

    def forms_of(self, letter: str) -> str:
        """The letter's group in the letter's case, or nothing if it takes no accent."""
        return self._forms.get(letter, "")

    @computed_once
    def _decomposed_letter(self) -> re.Pattern[str]:
        return re.compile(DECOMPOSED)

    def _strip_decomposed(self, match: re.Match[str]) -> str:
        return self.bare_of.get(unicodedata.normalize("NFC", match[0]), match[0])


HUNGARIAN = Alphabet(("aá", "eé", "ií", "oóöő", "uúüű"))


def strip(text: str) -> str:
    """The text without its Hungarian accents."""
    return HUNGARIAN.strip(text)
