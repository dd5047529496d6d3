"""The stretch that the user has typed in one go. Nothing outside it changes unasked."""

from dataclasses import dataclass, field

from core.live.line import Location

_MOST_ROWS = 15


@dataclass
class Run:
    start: Location
    end: Location
    caret: Location  # the end of the latest edit
    # Words whose accents the user has deleted, bare, by their starts. Typed again, they stay.
    taken_back: dict[Location, str] = field(default_factory=dict)

    @classmethod
    def at(cls, place: Location) -> "Run":
        return cls(place, place, place)

    @property
    def rows(self) -> range:
        return range(self.start[0], self.end[0] + 1)

    def holds(self, row: int, start: int, end: int) -> bool:
        """Whether one of a word's letters was typed in it."""
        return self.start < self.end and self.start < (row, end) and (row, start) < self.end

    def take_in(self, start: Location, old_end: Location, new_end: Location) -> None:
        """Grow or shrink with an edit inside it or beside it.

        >>> run = Run((3, 2), (3, 9), (3, 9))
        >>> run.take_in((3, 4), (3, 5), (4, 0))  # a line end in place of a space
        >>> run.start, run.end
        ((3, 2), (4, 4))
        """
        row, column = max(self.end, old_end)
        if row == old_end[0]:
            column += new_end[1] - old_end[1]
        self.end, self.caret = (row + new_end[0] - old_end[0], column), new_end
        self.start = max(min(self.start, start), (new_end[0] - _MOST_ROWS, 0))
        # Deleting on past a word's start is rewriting, and says nothing about that word.
        self.taken_back = {
            place: word for place, word in self.taken_back.items() if not start < place <= old_end
        }
