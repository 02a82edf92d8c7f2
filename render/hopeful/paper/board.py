"""The game board that Figures 3 to 6 share."""

from matplotlib.axes import Axes

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.triangle import Triangle
from hopeful.core.window import length
from hopeful.draw.mpl.cells import border, cross, fill, row_cells, squared_paper
from hopeful.draw.mpl.grid import arrange, in_rows
from hopeful.draw.mpl.keys import PageKey, swatch, symbol
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.game.moves import Move, Referee

NARROWEST_BOARD = 9.5
"""In ems."""


def require_drawable(game: Referee, triangle: Triangle) -> None:
    limits.FIGURE_CELLS.check(max(length(game.support(triangle)), triangle.top[1]))
    limits.DRAWN_COORDINATE.check(abs(triangle.x))
    game.check_position(triangle)


def require_move(game: Referee, triangle: Triangle) -> None:
    require_drawable(game, triangle)
    if triangle.y == 0:
        raise InputError(f"there is no move from {triangle}, on row 0: give a higher position")


def arrange_boards(page: Page, axes: list[Axes], heading: str, key: PageKey) -> None:
    rows = in_rows(axes, page.columns(len(axes), NARROWEST_BOARD))
    for row in rows:
        for ax in row[1:]:
            ax.set_yticks([])
    arrange(page, rows, heading, key)


def draw_board(
    ax: Axes,
    game: Referee,
    triangle: Triangle,
    x: range,
    *,
    support: bool = True,
    move: Move | None = None,
    lowest: int = 0,
) -> None:
    """The triangle in green, its support in blue, the window in white and the blocks crossed."""
    gamma, below, inks = game.rule.gamma, triangle.y - 1, inks_of(ax)
    squared_paper(ax, x, range(lowest, triangle.top[1] + 2))
    fill(ax, triangle.cells(gamma), inks.green)
    if support:
        fill(ax, row_cells(game.support(triangle), below), inks.blue)
    if move:
        fill(ax, row_cells(move.window, below), inks.paper)
        border(ax, row_cells(move.window, below), inks.text)
        cross(ax, row_cells(move.blocked, below))
    if move and move.triangle:
        fill(ax, move.triangle.cells(gamma), inks.pale_green)
        border(ax, move.triangle.cells(gamma), inks.green, 0.8, zorder=3)
    if lowest == 0:
        obstacles = [column for column, one in zip(x, game.start.cells(x), strict=True) if one]
        fill(ax, row_cells(obstacles, 0), inks.ink)
        letters = len(str(max(x[0], x[-1], key=lambda end: len(str(end)))))
        assert isinstance(ax.figure, Page)
        # Cells to the em, on a board that is a third of the page wide.
        crowded = len(x) / max(NARROWEST_BOARD - 1.5, ax.figure.ems / 3.4)
        across = [0] * (0 in x) + obstacles or [triangle.x]
        ax.set_xticks(_apart(across, (0.55 * letters + 0.3) * crowded))
        ax.set_yticks(_apart([triangle.y, 0], crowded * max(1, triangle.top[1] / len(x))))


def columns_round(game: Referee, triangle: Triangle, *moves: Move, margin: int = 2) -> range:
    """They hold the support, and the triangles that the moves place."""
    spans = [game.support(triangle)]
    spans += [move.triangle.base(game.rule.gamma) for move in moves if move.triangle]
    first = min(spans[0].start - margin, *(span.start for span in spans))
    return range(first, spans[0].stop + margin)


def board_key(page: Page, *left_out: str) -> PageKey:
    inks = page.inks
    entries = (
        swatch("triangle", inks.green),
        swatch("support", inks.blue),
        swatch("obstacle", inks.ink),
        swatch("window", inks.paper, linewidth=1),
        symbol("blocked", "x", inks.cross),
        swatch("next triangle", inks.pale_green, edgecolor=inks.green, linewidth=0.8),
    )
    return PageKey([entry for entry in entries if entry.get_label() not in left_out])


def _apart(ticks: list[int], least: float) -> list[int]:
    """As many as keep so far apart, the first ones first."""
    kept: list[int] = []
    for tick in ticks:
        if all(abs(tick - other) >= max(least, 1) for other in kept):
            kept.append(tick)
    return sorted(kept)
