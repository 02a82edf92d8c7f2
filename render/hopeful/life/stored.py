"""What a file holds, and where Golly puts that on a bounded grid."""

from typing import NamedTuple

from hopeful.core.errors import InputError
from hopeful.life.pattern import Box, Pattern, fits
from hopeful.life.rules import Board

CONWAYS = "B3/S23"


class Stored(NamedTuple):
    """`rule` stays text, with its grid, because the caller may replace either unread."""

    pattern: Pattern
    rule: str = CONWAYS
    header: Box | None = None
    """The size in an RLE header, if that and no position decides the pattern's place."""

    def on(self, board: Board | None) -> Pattern:
        if board is None:
            return self.pattern
        frame, (x, y) = self.pattern.frame, board.middle
        if frame and self.pattern.population:
            written = frame._replace(width=0, height=0).union(self.pattern.bounds)
            if not fits(written, board):
                raise InputError(
                    f"its runs do not lie within the board {board}, so Golly would drop cells: "
                    "use a larger board"
                )
        if self.header is None:
            return self.pattern.placed(board, x, y)
        # Golly believes the header, however wrong. If it cannot, it takes the top left corner.
        _, _, width, height = self.header
        if width and height and fits(self.header, board):
            return self.pattern.placed(board, x - width // 2, y - height // 2)
        return self.pattern.placed(board, 0, 0)
