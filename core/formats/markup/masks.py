"""Hides a template's code, so that what remains can be read as plain HTML or Markdown.

Each hidden character becomes a control character. So offsets stay, and no quote or bracket of the
code can be taken for the page's own.
"""

import re
from collections import defaultdict

from core.formats.builder import ProseBuilder
from core.formats.code.documentation import take_documentation
from core.formats.lines import lines_of
from core.formats.prose import Prose
from core.text.protected.blocks import UNCLOSED_CODE
from core.text.spans import Span

VALUE = "\x01"  # Code that prints something: a word of its sentence.
STATEMENT = "\x02"  # Code that prints nothing.
HIDDEN = f"{VALUE}++|{STATEMENT}++"

# In the languages of the C family. A quote that is not closed in its line is an apostrophe.
STRING_OF_CODE = r"""
    "{3} (?s:.*?) (?:"{3}|\Z) | @\$?" (?: [^"] | "" )*+ "? | ` (?: [^`\\] | \\[\s\S] )*+ `?
  | " (?: [^"\\\n] | \\. )*+ "? | (?<!\w) ' (?: [^'\\\n] | \\. ){0,500}+ '
"""
COMMENT_OF_CODE = r"(?<![:\w]) // .* | /\* (?s:.*?) (?:\*/|\Z)"
_IN_BRACKETS = re.compile(rf"[()\[\]{{}}] | {STRING_OF_CODE} | {COMMENT_OF_CODE}", re.VERBOSE)
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_SIGN_OF_MARKUP = re.compile(r"[<{@$=#]|^\s*/?ko\b|svelte-ignore")


class MaskedSource:
    """Collects the code that is found in a source, in order.

    >>> masked = MaskedSource("Szia @nev!")
    >>> masked.hide(5, 9, VALUE)
    >>> masked.text()
    'Szia \\x01\\x01\\x01\\x01!'
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.scripts: defaultdict[str, list[Span]] = defaultdict(list)  # By their language.
        self._hidden: list[tuple[int, int, str]] = []
        self._comments: list[Span] = []
        self._unclosed_at: int | None = None

    def hide(self, start: int, end: int, mask: str = STATEMENT) -> None:
        self._hidden.append((start, end, mask))

    def hide_unclosed(self, start: int) -> None:
        """Where code has no end, none of the rest can be told from it."""
        self._hidden = [hidden for hidden in self._hidden if hidden[0] < start]
        self._comments = [comment for comment in self._comments if comment[0] < start]
        self.hide(start, len(self.source))
        self._unclosed_at = start

    def add_comment(self, start: int, end: int) -> None:
        """The words between a comment's marks. Markup that is commented out stays."""
        if not _SIGN_OF_MARKUP.search(self.source[start:end]):
            self._comments.append((start, end))

    def text(self) -> str:
        parts: list[str] = []
        at = 0
        for start, end, mask in self._hidden:
            parts += self.source[at:start], mask * (end - start)
            at = end
        return "".join([*parts, self.source[at:]])

    def finish(self, prose: ProseBuilder) -> Prose:
        """Give a builder that has read `text` the real source, and the code's comments."""
        prose.source = self.source
        for start, end in self._comments:
            prose.part()
            take_documentation(prose, list(lines_of(self.source, start, end)), ())
        if self._unclosed_at is not None:
            prose.skipped(self._unclosed_at, UNCLOSED_CODE)
        return prose.build()


def take_hidden(prose: ProseBuilder, start: int, end: int) -> None:
    prose.keep(start, end, "X") if prose.source[start] == VALUE else prose.space()


def end_of_brackets(source: str, start: int) -> int | None:
    """Where the code in the bracket at `start` ends.

    >>> end_of_brackets("(f(1), ')') x", 0)
    11
    """
    opening, depth = source[start], 0
    for token in _IN_BRACKETS.finditer(source, start):
        depth += (token[0] == opening) - (token[0] == _CLOSING_BRACKETS[opening])
        if depth == 0:
            return token.end()
    return None


class Closers:
    """Finds what closes an opener. Many openers without one cost a single search."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._missing: dict[str, int] = {}  # Those that do not occur again before an offset.

    def find(self, closer: str, start: int, end: int) -> re.Match[str] | None:
        if self._missing.get(closer) == end:
            return None
        found = re.compile(closer).search(self._source, start, end)
        if found is None:
            self._missing[closer] = end
        return found
