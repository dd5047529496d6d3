"""Every spelling of a word, whatever accents it has now."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from core.text.alphabet import DECOMPOSED, Alphabet
from core.text.spans import Span

if TYPE_CHECKING:
    from core.formats import Prose
    from core.restorer import Restorer

LISTED = 12
FILLER = "\u034f"  # It is invisible, and holds the place of a combining accent that has gone.
_LIKELY_ENOUGH = 0.01  # for a name or a compound that the lexicon lacks
_DECOMPOSED = re.compile(DECOMPOSED)


class Spelling(NamedTuple):
    text: str
    probability: float
    real: bool  # False for a form that is only made up, letter by letter


def spellings_of(
    restorer: "Restorer",
    text: "str | Prose",
    word: Span,
    protected: Sequence[Span] = (),
    limit: int = LISTED,
    keep_accents: bool = False,
) -> list[Spelling]:
    """The real words, the likeliest first, and then the other forms. They are composed.

    The text is read without its accents, as they would vouch for the word as it stands.
    """
    from core.formats import Prose

    prose = Prose(text, text, protected) if isinstance(text, str) else text
    written = prose.source[slice(*word)]
    if not keep_accents:
        bare = (without_accents(each, restorer.alphabet) for each in (prose.source, prose.text))
        prose = replace(prose, source=next(bare), text=next(bare))
    found = []
    for rank, (spelling, chance) in enumerate(restorer.alternatives_of(prose, [word], limit)[0]):
        if _DECOMPOSED.search(written):
            spelling = composed(spelling)
        real = rank == 0 or chance >= _LIKELY_ENOUGH or restorer.decider.knows(spelling)
        found.append(Spelling(spelling, chance, real))
    return sorted(found, key=lambda spelling: not spelling.real)


def without_accents(text: str, alphabet: Alphabet) -> str:
    """The bare text, just as long: a combining accent leaves a soft hyphen, which engines skip."""
    if text.isascii():
        return text
    return alphabet.strip(
        _DECOMPOSED.sub(
            lambda letter: alphabet.strip(letter[0]).ljust(len(letter[0]), "\xad"), text
        )
    )


def composed(word: str) -> str:
    """The word with one character for each letter."""
    return unicodedata.normalize("NFC", word.replace("\xad", "").replace(FILLER, ""))
