"""Pictures of the game: best play over the diagram, and where the two disagree."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from hopeful.automaton.evolution import evolve, fitted_window
from hopeful.core import limits
from hopeful.core.errors import instance_of
from hopeful.core.triangle import TriangleLike, as_triangle
from hopeful.core.window import Bounds, length
from hopeful.draw.mpl.axes import axes_or_new
from hopeful.draw.mpl.cells import border, cross, fill, fill_mask, label, row_cells, squared_paper
from hopeful.draw.mpl.grid import arrange
from hopeful.draw.mpl.keys import PageKey, swatch, symbol
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.game.solver import Game


def plot_game(game: Game, triangle: TriangleLike, ax: Axes | None = None) -> list[Artist]:
    """Draw a position, numbered 0, and a line of best play from it, over the automaton's diagram.

    Parameters
    ----------
    game : Game
        The rule and the obstacles.
    triangle : Triangle, tuple or str
        The position: its right angle and height.
    ax : matplotlib.axes.Axes
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    list of matplotlib.artist.Artist
        The diagram, and then each triangle in the order played.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> drawn = plot_game(Game("2,1,1,2", "ones:2,6,9"), (8, 1, 5), ax)
    >>> ax.get_title()
    'T(8,1,5) is N under rule 2,1,1,2'
    """
    game, triangle = instance_of("game", game, Game), as_triangle(triangle)
    limits.PLAYED_ROWS.check(triangle.top[1])
    line, gamma = game.best_line(triangle), game.rule.gamma
    placed = [triangle, *(move.triangle for move in line if move.triangle)]
    supports = [game.support(each) for each in placed]
    y = range(triangle.top[1] + 2)
    left, right = min(s.start for s in supports), max(s.stop for s in supports)
    spare = max(2, (len(y) - (right - left)) // 2)
    x, ax = range(left - spare, right + spare), axes_or_new(ax)
    drawn, inks = [_diagram(game, ax, x, y)], inks_of(ax)
    colours = {"P": inks.green, "N": inks.purple}
    ax.set_title(f"{triangle} is {game.outcome(triangle)} under rule {game.rule}")
    _key(
        ax,
        *(swatch(f"{outcome}-position", colour) for outcome, colour in colours.items()),
        swatch("window", "none", edgecolor=inks.text, linewidth=1),
        symbol("blocked", "x", inks.cross),
    )
    cell_points = 72 * ax.bbox.width / ax.figure.dpi / len(x)
    for number, each in enumerate(placed):
        colour, base = colours[game.outcome(each)], each.base(gamma)
        mask = np.array(
            [np.array(base) >= each.row(row, gamma).start for row in y[each.y :][: each.h]]
        )
        drawn.append(fill_mask(ax, mask, (base.start, each.y), colour, zorder=3))
        # A number wider than its cell could run into the next.
        if cell_points > 0.9 * ax.xaxis.label.get_fontproperties().get_size_in_points():
            label(ax, each, str(number), gamma, color=inks.on(colour), size="small")
    stroke = float(np.clip(cell_points / 10, 0.25, 1.1))
    for before, move in zip(placed, line, strict=False):
        border(ax, row_cells(move.window, before.y - 1), inks.text, stroke)
        cross(ax, row_cells(move.blocked, before.y - 1), stroke)
    return drawn


def plot_disagreement(
    game: Game,
    ax: Axes | None = None,
    *,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
) -> list[Artist]:
    """Mark the cells where "tops a P-position" and "is a zero of the automaton" differ.

    Parameters
    ----------
    game : Game
        The rule and the obstacles.
    ax : matplotlib.axes.Axes
        Where to draw. By default, on a new pyplot figure.
    x, y : pair, range or str
        The window, in cells. By default it fits the activity.
    steps : int
        Rows: the same as y from 0 to `steps`. By default 32.

    Returns
    -------
    list of matplotlib.artist.Artist
        The diagram, the zeros that top no P-position, and the ones that top one.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> ax = Figure().subplots()
    >>> drawn = plot_disagreement(Game("1,1", "single"), ax, steps=8)
    >>> ax.get_title()
    'rule 2,1,1,0: game and automaton differ in 0 cells'
    """
    instance_of("game", game, Game)
    x, y = fitted_window(game.rule, game.start, x, y, steps).cells(0)
    ax, corner = axes_or_new(ax), (x.start, y.start)
    drawn, inks = [_diagram(game, ax, x, y)], inks_of(ax)
    ones, tops = evolve(game.rule, game.start, x, y).cells, game.tops(x, y).cells
    kinds = (
        (ones < tops, inks.accent, "a zero that tops no P-position"),
        (ones > tops, inks.purple, "a one that tops a P-position"),
    )
    drawn += [fill_mask(ax, mask, corner, colour) for mask, colour, _ in kinds]
    ax.set_title(f"rule {game.rule}: game and automaton differ in {(ones != tops).sum():,} cells")
    _key(ax, *(swatch(text, colour) for _, colour, text in kinds))
    return drawn


def _diagram(game: Game, ax: Axes, x: range, y: range) -> Artist:
    limits.DETAILED_CELLS.check(length(x) * length(y))
    limits.DRAWN_COORDINATE.check(max(-x.start, x.stop))
    squared_paper(ax, x, y, ticks=True)
    cells, inks = evolve(game.rule, game.start, x, y).cells, inks_of(ax)
    drawn = fill_mask(ax, cells, (x.start, y.start), inks.pale_ink)
    if y.start == 0:
        fill(ax, row_cells(np.flatnonzero(cells[0]) + x.start, 0), inks.ink)
    ax.set(xlabel="$x$", ylabel="$y$")
    return drawn


def _key(ax: Axes, *entries: Artist) -> None:
    """Under the diagram on a page of ours, which it lays out; beside it on any other figure."""
    inks = inks_of(ax)
    entries += swatch("a one of the automaton", inks.pale_ink), swatch("obstacle", inks.ink)
    if isinstance(ax.figure, Page):
        arrange(ax.figure, [[ax]], key=PageKey(entries))
    else:
        ax.legend(handles=entries, loc="upper left", bbox_to_anchor=(1.01, 1))
    ax.apply_aspect()
