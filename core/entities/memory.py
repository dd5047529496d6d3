"""What a document says of a name elsewhere: its other mentions, and an acronym's long form."""

from collections.abc import Iterable

import numpy as np

from core.basics.arrays import Array
from core.entities.labels import LABEL_KINDS, Entity
from core.text.alphabet import HUNGARIAN, WORD

# Every kind is credited with a little, so that no number of mentions rules a kind out.
_DOUBT, _DOUBT_PER_MENTION = 0.3, 0.03


def recall_mentions(stems: Array, kinds: Array) -> Array:
    """For each mention, what the other mentions of its stem add to each label's log score."""
    distinct, which = np.unique(stems, return_inverse=True)
    totals = np.zeros((len(distinct), kinds.shape[1]))
    np.add.at(totals, which, kinds)
    others = totals[which] - kinds
    doubt = _DOUBT + _DOUBT_PER_MENTION * others.sum(axis=1, keepdims=True)
    return np.log(others + doubt)[:, LABEL_KINDS]


def follow_long_forms(entities: Iterable[Entity]) -> list[Entity]:
    """Gives an acronym the kind of the latest name before it that has those initials."""
    kinds_by_initials: dict[str, str] = {}
    followed = []
    for entity in entities:
        words = WORD.findall(HUNGARIAN.strip(entity.text))
        if len(entity.text.split()) > 1:
            capitalised = [word for word in words if word[0].isupper()]
            for chosen in (words, capitalised):
                if len(chosen) > 1:
                    kinds_by_initials["".join(word[0] for word in chosen).upper()] = entity.kind
        elif words and words[0] in kinds_by_initials:
            entity = entity._replace(kind=kinds_by_initials[words[0]])
        followed.append(entity)
    return followed
