"""A position in LaTeX, which can pass over a command's arguments."""

import re

from core.formats.builder import ProseBuilder
from core.text.spans import Span

# Groups in groups, to a fixed depth: a look at an unclosed one must not be repeated at each level.
_FLAT_GROUP = r"\{[^{}]*+\}"
_SHALLOW_GROUP = rf"\{{(?:[^{{}}]++|{_FLAT_GROUP})*+\}}"
GROUP = rf"\{{(?:[^{{}}]++|{_SHALLOW_GROUP})*+\}}"
_OPTION = re.compile(rf"\[(?:[^\[\]{{}}]++|{GROUP}|\[[^\[\]]*+\])*+\]")
_BEFORE_ARGUMENT = re.compile(r"[ \t]*+(?:%[^\n]*+)?\n?[ \t]*+(?=[{\[])")
_GROUP_TOKEN = re.compile(r"\\.|(?<!\S)%[^\n]*+|[{}]", re.DOTALL)


class Cursor:
    """Moves through source[start:end]. The spans that it gives are within their brackets."""

    def __init__(self, prose: ProseBuilder, start: int, end: int) -> None:
        self._prose, self._source = prose, prose.source
        self.at, self.end = start, end

    def skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._source, self.at, self.end):
            self.at = found.end()
        return found

    def touches(self, *brackets: str) -> bool:
        return self._source.startswith(brackets, self.at, self.end)

    def next_argument(self) -> str:
        """The bracket that opens the next argument, if one follows."""
        gap = _BEFORE_ARGUMENT.match(self._source, self.at, self.end)
        return self._source[gap.end()] if gap else ""

    def enter_argument(self) -> None:
        self.skip(_BEFORE_ARGUMENT)
        self.at += 1

    def skip_option(self) -> Span | None:
        before = self.at
        if self.skip(_BEFORE_ARGUMENT) and (option := self.skip(_OPTION)):
            return option.start() + 1, option.end() - 1
        self.at = before
        return None

    def skip_group(self) -> Span:
        """The next argument must be in braces."""
        self.skip(_BEFORE_ARGUMENT)
        start, depth = self.at, 0
        for token in _GROUP_TOKEN.finditer(self._source, start, self.end):
            depth += (token[0] == "{") - (token[0] == "}")
            if depth == 0:
                self.at = token.end()
                return start + 1, token.start()
        self.at = self.end
        self._prose.skipped(start, "this brace is never closed: the rest is left alone")
        return self.end, self.end

    def skip_arguments(self, most: int | None = None) -> None:
        """Pass over optional arguments, and so many others. With no number: all that touch."""
        skipped = 0
        while bracket := self.next_argument():
            if skipped == most and (skipped or bracket == "{"):
                return
            if most is None and skipped and not self.touches(bracket):
                return
            if bracket == "{":
                self.skip_group()
                skipped += 1
            elif not self.skip_option():
                return
