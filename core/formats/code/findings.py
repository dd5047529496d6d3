"""What a lexer finds in source code."""

from dataclasses import dataclass, field

from core.text.spans import Span


@dataclass
class Findings:
    comments: list[Span] = field(default_factory=list)  # With their marks.
    docstrings: list[Span] = field(default_factory=list)  # With their prefixes and quotes,
    strings: list[Span] = field(default_factory=list)  # as these are.
    names: set[str] = field(default_factory=set)
    # Tokens from which the rest could be read as a file of its own, where they open a line.
    fresh_starts: set[int] = field(default_factory=set)
    stopped_at: int | None = None  # Where the lexer lost its way.
