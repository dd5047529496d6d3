"""Invented lists of names and addresses, from the names that the training data holds."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random

from core.files import read_text
from core.text.hungarian import LENGTHENED
from core.training.corpus import CorpusFile

_NAME = "[A-ZÁÉÍÓÖŐÚÜŰ][a-záéíóöőúüű]+"
_NAME_PAIR = re.compile(rf"(?<=[a-z,] )({_NAME}) ({_NAME})\b(?! [A-Z])")
_STREET = re.compile(rf"\b({_NAME}) (?:utc[aá]|út\b|úton|tér\b|téren|körút)")
_FOREIGN_LOOK = re.compile("[qwx]|ch|ck|ph|oo|ee|ou|^Th")
_RARER_STREET_KINDS = """
    u. u. tér tér körút krt. köz sor útja dűlő sétány tanya lakótelep park rakpart fasor telep
"""
_STREET_KINDS = ["utca"] * 16 + ["út"] * 8 + _RARER_STREET_KINDS.split()
_FLATS = ["2. emelet 5.", "fszt. 1.", "II/4.", "B épület", "3. em. 12. ajtó", "A lépcsőház"]
_LAYOUTS = [
    *["{person}{gap}{code} {town}, {street}"] * 5,
    "{person}{gap}{town}{gap}{street}{gap}{code}",
    "{person}{gap}{street}{gap}{town}",
    "{person}{gap}{person2}{gap}{town}",
    "{code} {town}, {street}",
    "{person}",
    "{person} ({town})",
    "város: {town}",  # As a table's column of places is read.
    "Kedves {given}!",
    "Üdvözlettel: {person}",
]


def wife_of(name: str) -> str:
    """
    >>> wife_of("Béla"), wife_of("Bence"), wife_of("Kovács")
    ('Béláné', 'Bencéné', 'Kovácsné')
    """
    return name[:-1] + LENGTHENED.get(name[-1], name[-1]) + "né"


class _Urn:
    """Draws names, the common ones more often, but not so much that the rare never come."""

    def __init__(self, counts: Counter[str], random: Random) -> None:
        self._names, self._random = list(counts), random
        self._weights = list(accumulate(count**0.6 for count in counts.values()))

    def __call__(self) -> str:
        return self._random.choices(self._names, cum_weights=self._weights)[0]


class AddressBook:
    def __init__(
        self, data: Path, sources: Sequence[CorpusFile], nouns: Sequence[str], random: Random
    ) -> None:
        def listed(pattern: str) -> list[str]:
            paths = sorted(data.glob(f"names/{pattern}"))
            lines = (line for path in paths for line in read_text(path)[0].splitlines())
            return [line for line in lines if re.fullmatch(_NAME, line)]

        given, towns = set(listed("*given-names*")), listed("*settlements-counties*")
        known = set(listed("*person-names*") + listed("*surnames*"))
        text = "\n".join(source.text for source in sources if source.weight > 0.5)
        # A name that stands second is in Hungarian order, which makes both halves Hungarian.
        pairs = sorted({pair for pair in _NAME_PAIR.findall(text) if pair[1] in given})
        surnames = Counter(first for first, _ in pairs if first in known or first not in given)
        surnames = Counter({name: n for name, n in surnames.items() if n > 1 or name in known})
        for name in given - set(listed("*surnames*")):
            del surnames[name]
        seconds = Counter(second for first, second in pairs if first in surnames)
        givens = Counter({name: 5 * count for name, count in seconds.items()})
        givens.update(name for name in sorted(given) if not name.isascii())
        givens.update(listed("magyar-*given-names*") * 20)
        surnames = Counter({name: 5 * count for name, count in surnames.items()})
        surnames.update(listed("*surnames*") * 30)
        surnames.update(name for name in sorted(known) if not _FOREIGN_LOOK.search(name))
        mentions = Counter(re.findall(_NAME, text))
        streets = Counter(name for source in sources for name in _STREET.findall(source.text))

        self._random = random
        self.given_name, self._surname = _Urn(givens, random), _Urn(surnames, random)
        self._town = _Urn(Counter({name: 1 + mentions[name] for name in towns}), random)
        self._known_street = _Urn(streets or surnames, random)
        self._noun = _Urn(Counter(map(str.capitalize, nouns)) or surnames, random)

    def line(self, street_name: str = "") -> str:
        random = self._random
        line = random.choice(_LAYOUTS).format(
            person=self._person(),
            person2=self._person(),
            given=self.given_name(),
            gap=random.choice([", ", ", ", ";", "; ", "\t", ",", " - ", " "]),
            code=random.randint(1011, 9985),
            town="Budapest" if random.random() < 0.15 else self._town(),
            street=self._street(street_name),
        )
        return line.upper() if random.random() < 0.25 else line

    def _person(self) -> str:
        forms = ["{0} {1}"] * 16 + ["Dr. {0} {1}", "{0} {1} {3}", "{0}-{2} {1}", "{0};{1}"]
        form = self._random.choice([*forms, "{4} {2} {1}", "{0} {5}"])
        surname, given = self._any_surname(), self.given_name()
        others = (self._any_surname(), self.given_name(), wife_of(surname), wife_of(given))
        return form.format(surname, given, *others)

    def _any_surname(self) -> str:
        """Many a surname is a trade, a trait or a home town."""
        kinds: list[Callable[[], str]] = [self._surname, self._noun, self._of_a_town]
        return self._random.choices(kinds, (16, 1, 1))[0]()

    def _of_a_town(self) -> str:
        return self._town().removesuffix("i") + "i"

    def _street(self, name: str) -> str:
        random = self._random
        name = name or random.choice(
            [
                self._known_street(),
                self._known_street(),
                self._noun(),
                self._of_a_town(),
                f"{self._surname()} {self.given_name()}",
            ]
        )
        flat = " " + random.choice(_FLATS) if random.random() < 0.15 else ""
        return f"{name} {random.choice(_STREET_KINDS)} {random.randint(1, 140)}.{flat}"
