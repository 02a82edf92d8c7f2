"""Pictures of the game: best play over the diagram, and where the two disagree."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from hopeful.automaton.evolution import evolve, fitted_window
from hopeful.core import limits
from hopeful.core.triangle import Triangle
from hopeful.core.window import Bounds, length
from hopeful.draw.mpl.axes import new_axes
from hopeful.draw.mpl.cells import (
    GREEN,
    INK,
    ORANGE,
    PALE_INK,
    border,
    cross,
    fill,
    fill_mask,
    label,
    row_cells,
    squared_paper,
)
from hopeful.game.solver import Game

PURPLE = "#5e3c99"
MOST_RULED = 70


def plot_game(game: Game, triangle: Triangle, ax: Axes | None = None) -> list[Artist]:
    """The position, numbered 0, and a line of best play from it, over the automaton's diagram."""
    limits.PLAYED_ROWS.check(triangle.top[1])
    line, gamma = game.best_line(triangle), game.rule.gamma
    placed = [triangle, *(move.triangle for move in line if move.triangle)]
    supports = [game.support(each) for each in placed]
    y = range(triangle.top[1] + 2)
    left, right = min(s.start for s in supports), max(s.stop for s in supports)
    spare = max(2, (len(y) - (right - left)) // 2)
    x = range(left - spare, right + spare)
    ax = ax or new_axes()
    drawn = [_diagram(game, ax, x, y)]
    scale = min(1.0, 25 / max(len(x), len(y)))
    for number, each in enumerate(placed):
        colour = GREEN if game.outcome(each) == "P" else PURPLE
        mask = [
            [column in each.row(row, gamma) for column in each.base(gamma)]
            for row in y[each.y :][: each.h]
        ]
        drawn.append(
            fill_mask(ax, np.array(mask), (each.base(gamma).start, each.y), colour, zorder=3)
        )
        if scale > 0.4:
            label(ax, each, str(number), gamma, color="white", size=8 * scale)
    for before, move in zip(placed, line, strict=False):
        border(ax, row_cells(move.window, before.y - 1), "black", max(0.2, scale))
        cross(ax, row_cells(move.blocked, before.y - 1), width=max(0.2, 1.4 * scale))
    _key(
        ax,
        Patch(color=GREEN, label="P-position"),
        Patch(color=PURPLE, label="N-position"),
        Patch(facecolor="none", edgecolor="black", label="window"),
        Line2D([], [], ls="", marker="x", color=ORANGE, label="blocked"),
    )
    ax.set_title(f"{triangle} is {game.outcome(triangle)} under rule {game.rule}")
    return drawn


def plot_disagreement(
    game: Game,
    ax: Axes | None = None,
    *,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
) -> list[Artist]:
    """Mark the cells where "tops a P-position" and "is a zero of the automaton" differ."""
    x, y = fitted_window(game.rule, game.start, x, y, steps).cells(0)
    ax, corner = ax or new_axes(), (x.start, y.start)
    drawn = [_diagram(game, ax, x, y)]
    ones, tops = evolve(game.rule, game.start, x, y).cells, game.tops(x, y).cells
    kinds = (
        (ones < tops, ORANGE, "a zero that tops no P-position"),
        (ones > tops, PURPLE, "a one that tops a P-position"),
    )
    drawn += [fill_mask(ax, mask, corner, colour) for mask, colour, _ in kinds]
    _key(ax, *(Patch(color=colour, label=text) for _, colour, text in kinds))
    ax.set_title(f"rule {game.rule}: game and automaton differ in {(ones != tops).sum():,} cells")
    return drawn


def _diagram(game: Game, ax: Axes, x: range, y: range) -> Artist:
    limits.DETAILED_CELLS.check(length(x) * length(y))
    limits.DRAWN_COORDINATE.check(max(-x.start, x.stop))
    squared_paper(ax, x, y, ticks=True, lines=max(len(x), len(y)) <= MOST_RULED)
    cells = evolve(game.rule, game.start, x, y).cells
    drawn = fill_mask(ax, cells, (x.start, y.start), PALE_INK)
    if y.start == 0:
        fill(ax, row_cells(np.flatnonzero(cells[0]) + x.start, 0), INK)
    ax.set(xlabel="$x$", ylabel="$y$")
    return drawn


def _key(ax: Axes, *handles: Artist) -> None:
    shared = (
        Patch(color=PALE_INK, label="a one of the automaton"),
        Patch(color=INK, label="obstacle"),
    )
    ax.legend(handles=[*handles, *shared], loc="upper left", bbox_to_anchor=(1.01, 1))
