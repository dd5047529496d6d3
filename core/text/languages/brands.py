"""Brands look like identifiers, but people give them endings with no hyphen: "GitHubról"."""

import re

from core.text.hungarian import HYPHENATED_ENDINGS
from core.text.languages.statistics import LanguageStatistics
from core.text.protected.rules.names import MIXED_CASE
from core.text.protected.skeleton import keys_of
from core.text.spans import Span, moved, rule_of

# A word is known by its first eight letters, so those must reach well into the second part.
_TWO_PARTS = re.compile(rb"(?:[A-Z][a-z]{1,5}|[a-z])[A-Z][a-z]{1,15}")
_SHORTEST_SECOND_PART = 2


def without_inflected_brands(
    statistics: LanguageStatistics, skeleton: bytes, spans: list[Span]
) -> list[Span]:
    """A name in mixed case is prose if it is a common word of foreign parts, with an ending."""
    endings = [
        (place, stem)
        for place, span in enumerate(spans)
        if rule_of(span) == MIXED_CASE
        for stem in _stems(skeleton[slice(*span)])
    ]
    if not endings:
        return spans
    is_common = statistics.are_common(keys_of([stem for _, stem in endings]))
    # "TermekLeiras" begins like a common word too, but is a name in a Hungarian's code.
    costs = statistics.costs(keys_of([part for _, stem in endings for part in _halves(stem)]))
    is_common &= (costs[:, 0] - costs[:, 1:].min(axis=1)).reshape(-1, 2).sum(axis=1) > 0
    stems = dict(ending for ending, common in zip(endings, is_common, strict=True) if common)
    return [
        span if place not in stems else moved(span, span[0], span[0] + len(stems[place]))
        for place, span in enumerate(spans)
        # The engines would lengthen a last e, which is mute in English: not "OneDrivéről".
        if place not in stems or stems[place].endswith(b"e")
    ]


def _halves(name: bytes) -> tuple[bytes, bytes]:
    second = max(place for place, letter in enumerate(name) if letter < ord("a"))
    return name[:second], name[second:]


def _stems(name: bytes) -> list[bytes]:
    """What is left without each ending that the name may have, the shortest last."""
    if not _TWO_PARTS.fullmatch(name):
        return []
    second = len(_halves(name)[0])
    cuts = range(len(name) - 1, second + _SHORTEST_SECOND_PART - 1, -1)
    stems = [name[:cut] for cut in cuts if name[cut:].decode() in HYPHENATED_ENDINGS]
    return [stem for stem in stems if stem.endswith(b"e")] or stems
