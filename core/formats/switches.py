"""`hunaccent: off` and `hunaccent: on`, in a comment of any format, spare what stands between."""

from dataclasses import replace

import numpy as np

from core.answers.results import Notice
from core.formats.prose import Prose
from core.text.protected.blocks import NEVER_SWITCHED_ON
from core.text.protected.rules.openers import SWITCH_OFF, SWITCH_ON, SWITCHED_OFF, is_in_comment
from core.text.protected.skeleton import skeleton_of
from core.text.protected.steps import compiled
from core.text.runs import runs_of
from core.text.spans import NamedSpan, Span, merged


def with_switches(prose: Prose) -> Prose:
    """A format hands over no comments, or only some, so the switches are sought in its source."""
    if "hunaccent:" not in prose.source or prose.offsets is None:
        return prose
    skeleton = skeleton_of(prose.source)
    stretches = switched_off(skeleton)
    is_off = np.searchsorted(np.ravel(stretches), prose.offsets, "right") % 2 == 1
    starts, ends, _ = runs_of(is_off)
    bounds = zip(starts.tolist(), ends.tolist(), strict=True)
    spans = [NamedSpan(start, end, SWITCHED_OFF) for start, end in bounds]
    notices = list(prose.notices)
    if stretches and stretches[-1][1] > len(skeleton):
        notices.append(Notice(skeleton.count(b"\n", 0, stretches[-1][0]) + 1, NEVER_SWITCHED_ON))
    return replace(prose, protected=merged([*prose.protected, *spans]), notices=notices)


def switched_off(skeleton: bytes) -> list[Span]:
    """The last stretch ends past the text's end if nothing switches restoring on again."""
    stretches, at = [], 0
    while off := compiled(SWITCH_OFF).search(skeleton, at):
        at = off.end()
        if is_in_comment(skeleton, off.start()):
            on = compiled(SWITCH_ON).search(skeleton, at)
            at = on.end() if on else len(skeleton) + 1
            stretches.append((off.start(), at))
    return stretches
