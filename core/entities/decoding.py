"""From label scores to phrases: the best sequence of labels in which every name is whole."""

import numpy as np

from core.basics.arrays import Array
from core.entities.labels import ALONE, FIRST, INSIDE, KINDS, LABEL_KINDS, LAST, Phrase

_CLEAR_LEAD = 9.0  # Outside leads every other label by this much: no name can pay for crossing it.

_KIND = np.array(LABEL_KINDS)
_PLACE = np.array([ALONE] + [ALONE, FIRST, INSIDE, LAST] * (len(KINDS) - 1))
_OPENS = (_PLACE == ALONE) | (_PLACE == FIRST)
_CLOSES = (_PLACE == ALONE) | (_PLACE == LAST)
_GOES_ON = (_KIND[:, None] == _KIND) & ~_OPENS[:, None] & ~_CLOSES
_BOTH_OUTSIDE = (_KIND[:, None] == 0) & (_KIND == 0)
# Per label and the label before it: 0 where it may follow. A glued atom cannot start anything.
_APART = np.where(_GOES_ON | _OPENS[:, None] & _CLOSES, 0, -np.inf)
_GLUED = np.where(_GOES_ON | _BOTH_OUTSIDE, 0, -np.inf)


def best_phrases(scores: Array, centres: Array, lines: Array, glued: Array) -> list[Phrase]:
    """Phrases over atoms, given log scores for the sorted `centres`; other atoms are outside.

    `lines` and `glued` hold an item for every atom.

    >>> from core.entities.labels import LAST, label_of
    >>> scores = np.zeros((2, len(LABEL_KINDS)))  # "Nagy Anna": only Anna is plainly a name's end.
    >>> scores[1, label_of(KINDS.index("PER"), LAST)] = 5
    >>> best_phrases(scores, np.arange(2), np.zeros(2, int), np.zeros(2, bool))
    [Phrase(start=0, end=2, kind='PER')]
    """
    open_to_doubt = scores[:, 0] - scores[:, 1:].max(axis=1) < _CLEAR_LEAD
    scores, centres = scores[open_to_doubt], centres[open_to_doubt]
    breaks = ((np.diff(centres) != 1) | (np.diff(lines[centres]) != 0)).nonzero()[0] + 1
    phrases = []
    for run, members in zip(np.split(scores, breaks), np.split(centres, breaks), strict=True):
        if not run.argmax(axis=1).any():
            continue
        start = 0
        for atom, label in zip(members.tolist(), _best_path(run, glued[members]), strict=True):
            if _OPENS[label]:
                start = atom
            if label and _CLOSES[label]:
                phrases.append(Phrase(start, atom + 1, KINDS[LABEL_KINDS[label]]))
    return phrases


def _best_path(scores: Array, glued: Array) -> list[int]:
    best = np.where(_OPENS, scores[0], -np.inf)
    came_from = np.zeros(scores.shape, np.uint8)
    for step in range(1, len(scores)):
        ways = (_GLUED if glued[step] else _APART) + best
        came_from[step] = ways.argmax(axis=1)
        best = ways.max(axis=1) + scores[step]
    path = [int(np.where(_CLOSES, best, -np.inf).argmax())]
    for choices in came_from[:0:-1]:
        path.append(int(choices[path[-1]]))
    return path[::-1]
