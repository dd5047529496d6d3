"""New forms of known words, by analogy. Hunspell then rules out those that are no Hungarian.

Since "tanár|aim" and "bútor|aim" are words, "-aim" is proposed for other stems that end as they do.
Most unknown words are such forms, and the spelling model learns the morphology from them.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import compress
from random import Random

from core.text.alphabet import HUNGARIAN
from core.text.hungarian import BACK, FRONT, HARMONY, LENGTHENED
from core.training.words import hunspell
from core.training.words.lists import WordList

_TRIES, _TRIES_A_WORD = 1_500_000, 6  # About one in five is a word.
_LEAST_COUNT = 0.5  # Rarer entries of the lists are often slips.
_SHORTEST_STEM, _LONGEST_STEM, _LONGEST_ENDING = 3, 12, 9
_EVENNESS = 0.3  # The power of a word's count: new forms come from rare stems too.


def derived_forms(
    lists: Iterable[WordList], dictionary: str, jobs: int, random: Random
) -> list[str]:
    counts: dict[str, float] = defaultdict(float)
    for some in lists:
        for word, weight in zip(some.lines, some.weights.tolist(), strict=True):
            if word.isalpha() and word.islower():
                counts[word] += weight
    common = {word: count for word, count in counts.items() if count >= _LEAST_COUNT}
    # A form that is typed like a listed word is far rarer than that word, and would mislead.
    typed = {HUNGARIAN.strip(word) for word in counts}
    proposed = proposed_forms(common, min(_TRIES, _TRIES_A_WORD * len(common)), random)
    new = [form for form in proposed if HUNGARIAN.strip(form) not in typed]
    return list(compress(new, hunspell.accepted(new, dictionary, jobs)))


def proposed_forms(counts: Mapping[str, float], tries: int, random: Random) -> list[str]:
    """Words that `counts` lacks, each one of its words with another one's ending.

    >>> proposed_forms({"tanár": 9, "tanáraim": 1, "vásár": 9, "egér": 9}, 99, Random(0))
    ['vásáraim']
    """
    stems = {
        stem: count**_EVENNESS
        for word, count in counts.items()
        if _SHORTEST_STEM <= len(word) <= _LONGEST_STEM
        for stem in (word, word[:-1] + LENGTHENED.get(word[-1], word[-1]))
    }
    endings = defaultdict(list)  # With repeats, so that a common ending is drawn more often.
    for word in counts:
        for cut in range(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word)):
            if word[:cut] in stems:
                endings[_kind(word[:cut])].append(word[cut:])
    drawn = random.choices(list(stems), list(stems.values()), k=tries)
    forms = {stem + random.choice(some) for stem in drawn if (some := endings[_kind(stem)])}
    return sorted(forms.difference(counts))


def _kind(stem: str) -> tuple[str, int]:
    """Stems with the same last letters and harmony mostly take the same endings."""
    harmonies = [HARMONY[letter] for letter in stem if letter in HARMONY]
    return stem[-2:], harmonies[-1] if harmonies else BACK if "í" in stem else FRONT
