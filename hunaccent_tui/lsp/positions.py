"""The protocol counts a line's code units, in an encoding that the editor picks."""

from dataclasses import dataclass

from lsprotocol import types
from pygls.workspace import PositionCodec

from core.toolkit import Location, Respelling


@dataclass(frozen=True)
class Positions:
    lines: list[str]
    codec: PositionCodec

    def location(self, position: types.Position) -> Location:
        if position.line >= len(self.lines):
            return len(self.lines) - 1, len(self.lines[-1])
        line = self.lines[position.line]
        # pygls takes a column that is too far for the one before the line's last character.
        within = types.Position(0, min(position.character, self.codec.client_num_units(line)))
        return position.line, self.codec.position_from_client_units([line], within).character

    def stretch(self, range: types.Range) -> tuple[Location, Location]:
        start, end = sorted((self.location(range.start), self.location(range.end)))
        return start, end

    def range(self, word: Respelling) -> types.Range:
        start = types.Position(word.row, word.start)
        end = types.Position(word.row, word.start + len(word.text))
        return self.codec.range_to_client_units(self.lines, types.Range(start, end))

    def edit(self, word: Respelling) -> types.TextEdit:
        return types.TextEdit(self.range(word), word.text)
