"""Cuts text into the encoder's subwords."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.careful.passage import UNKNOWN, Fragment

# Typing slips and CoNLL's tokens have spaces here; the text that the encoder grew up on has none.
_NEEDLESS_SPACE = re.compile(r"\s+(?=[\s,.!?:;)”])")


class Spelt(NamedTuple):
    """A stretch of a text that makes a fragment of its own, and the ways to spell it."""

    start: int
    end: int
    spellings: Sequence[str]


class Vocabulary:
    def __init__(self, model: bytes) -> None:
        from sentencepiece import SentencePieceProcessor

        self.model = model
        self._processor = SentencePieceProcessor(model_proto=model)

    def fragments(self, text: str, stretches: Sequence[Spelt]) -> list[Fragment]:
        """The context before each stretch, then the stretch; last comes the remaining context."""
        shouted = text.isupper()
        fragments: list[Fragment] = []
        done = 0
        for start, end, spellings in stretches:
            before = " " * (done == 0) + text[done:start]
            context = before.rstrip()
            space = " " * (context != before)
            fragments.append([self._subwords(context, shouted)])
            fragments.append([self._subwords(space + s, shouted) or [UNKNOWN] for s in spellings])
            done = end
        return [*fragments, [self._subwords((" " * (done == 0) + text[done:]).rstrip(), shouted)]]

    def _subwords(self, text: str, shouted: bool) -> list[int]:
        # Words in capitals fall apart into single letters.
        text = _NEEDLESS_SPACE.sub("", text.title() if shouted else text)
        return self._processor.encode(text.encode(errors="replace"))
