"""The board in characters. It stays where it is for as long as the game fits on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.line import light_cone
from hopeful.core.triangle import Triangle
from hopeful.core.window import contains, length
from hopeful.game.moves import Referee

LINE_LENGTH, MOST_ROWS = 79, 16
LEGEND = "▲ triangle  △ earlier triangle  ~ support  ○ window  × blocked  █ obstacle"
SHADE = "░"


class Position(NamedTuple):
    """The triangles so far, and how far the move from the last of them has got."""

    triangles: tuple[Triangle, ...]
    window: range = range(0)
    blocked: tuple[int, ...] = ()
    is_stuck: bool = False
    """Whether the computer, after the blocking, has no triangle to place."""

    @property
    def triangle(self) -> Triangle:
        return self.triangles[-1]


class TextBoard(NamedTuple):
    """The cells `x` by `y`, and always row 0."""

    game: Referee
    x: range
    y: range

    @classmethod
    def round(cls, game: Referee, triangle: Triangle) -> "TextBoard":
        """All that a game from `triangle` can reach, or as much of it as a terminal shows."""
        base, support = triangle.base(game.rule.gamma), game.support(triangle)
        x = light_cone(game.rule, base, max(1, triangle.y))
        room = (LINE_LENGTH - len(f"{triangle.top[1]:>3} │")) // _cell_width(x)
        if (spare := max(0, room - length(support))) < length(x) - length(support):
            first = min(max(x.start, support.start - spare // 2), x.stop - length(support) - spare)
            x = range(first, first + length(support) + spare)
        top = min(triangle.top[1], triangle.y + MOST_ROWS // 4)
        return cls(game, x, range(max(0, top + 1 - MOST_ROWS), top + 1))

    def following(self, triangles: Sequence[Triangle]) -> "TextBoard":
        """This board, moved only for those of `triangles` whose support leaves it."""
        board = self
        for triangle in triangles:
            gamma, row = self.game.rule.gamma, max(0, triangle.y - 1)
            needed = self.game.support(triangle) if triangle.y else triangle.base(gamma)
            if not (contains(board.x, needed) and row in board.y):
                board = TextBoard.round(self.game, triangle)
        return board

    def text(self, position: Position, shaded: NDArray[np.uint8] | None = None) -> str:
        """`shaded` is laid under the marks, as a Diagram's cells are indexed."""
        width, gamma, triangle = _cell_width(self.x), self.game.rule.gamma, position.triangle
        obstacles, support = self.game.start.cells(self.x), self.game.support(triangle)

        def cell(x: int, y: int) -> str:
            if y == 0 and obstacles[x - self.x.start]:
                fill = "█"
            elif shaded is not None and y in self.y and shaded[y - self.y.start, x - self.x.start]:
                fill = SHADE
            else:
                fill = " "
            return (mark(x, y) or fill.strip() or "·").center(width, fill)

        def mark(x: int, y: int) -> str:
            if y == triangle.y - 1 and x in support:
                return "×" if x in position.blocked else "○" if x in position.window else "~"
            for each in position.triangles:
                if each.y <= y <= each.top[1] and x in each.row(y, gamma):
                    return "▲" if each is triangle else "△"
            return ""

        margin = max(3, len(str(self.y[-1])))
        lines = [
            f"{y:>{margin}} │" + "".join(cell(x, y) for x in self.x)
            for y in sorted({0, *self.y}, reverse=True)
        ]
        if self.y.start > 1:
            lines.insert(-1, f"{'⋮':>{margin}} │")
        axis = f"{'x':>{margin}} └" + "".join(f"{x:>2} ".center(width) for x in self.x)
        return "\n".join(line.rstrip() for line in ["", *lines, axis, f"  {LEGEND}", ""])


def _cell_width(x: range) -> int:
    """Odd, so that a mark has a middle to stand in."""
    return (1 + max(2, len(str(x[0])), len(str(x[-1])))) | 1
