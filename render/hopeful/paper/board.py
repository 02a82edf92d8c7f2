"""The game board that Figures 3 to 6 share."""

from matplotlib.axes import Axes

from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.cells import (
    BLUE,
    GREEN,
    INK,
    PALE_GREEN,
    border,
    cross,
    fill,
    row_cells,
    squared_paper,
)
from hopeful.game.moves import Move, Referee


def draw_board(
    ax: Axes,
    game: Referee,
    triangle: Triangle,
    *,
    support: bool = True,
    move: Move | None = None,
    lowest: int = 0,
    margin: int = 2,
) -> None:
    """The triangle in green, its support in blue, the window in white and the blocks crossed."""
    gamma, below, cells = game.rule.gamma, triangle.y - 1, game.support(triangle)
    x = range(cells.start - margin, cells.stop + margin)
    squared_paper(ax, x, range(lowest, triangle.top[1] + 2), ticks=lowest == 0)
    fill(ax, triangle.cells(gamma), GREEN)
    if support:
        fill(ax, row_cells(cells, below), BLUE)
    if move:
        fill(ax, row_cells(move.window, below), "white")
        border(ax, row_cells(move.window, below), "black")
        cross(ax, row_cells(move.blocked, below))
    if move and move.triangle:
        fill(ax, move.triangle.cells(gamma), PALE_GREEN)
        border(ax, move.triangle.cells(gamma), GREEN, 1.0)
    if lowest == 0:
        obstacles = [column for column, one in zip(x, game.start.cells(x), strict=True) if one]
        fill(ax, row_cells(obstacles, 0), INK)
        ax.set(xticks=sorted({0, *obstacles} & set(x)), yticks=sorted({0, triangle.y}))
