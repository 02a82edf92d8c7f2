"""Drawing a few cells large, as in a textbook: grids, coloured patches and labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import PathPatch

from hopeful.core.diagram import Diagram
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.axes import RoomyTicks
from hopeful.draw.mpl.page import inks_of
from hopeful.draw.mpl.shapes import as_path
from hopeful.draw.vector.outline import Polygons, outline

Cell = tuple[int, int]
MOST_RULED = 70
"""Cells on a side. Rulings any closer would hide them."""


def row_cells(x: Iterable[int], y: int) -> list[Cell]:
    return [(column, y) for column in x]


def ones_of(diagram: Diagram) -> list[Cell]:
    return [(diagram.x[i], diagram.y[j]) for j, i in np.argwhere(diagram.cells).tolist()]


def fill(ax: Axes, cells: Iterable[Cell], colour: str, **style: Any) -> PathPatch | None:
    """Colour the cells as one shape. Cell (x, y) is the unit square centred on that point."""
    places = np.array(list(cells), np.int64).reshape(-1, 2)
    if not len(places):
        return None
    corner = places.min(axis=0)
    mask = np.zeros((places.max(axis=0) - corner + 1)[::-1], bool)
    mask[places[:, 1] - corner[1], places[:, 0] - corner[0]] = True
    return fill_mask(ax, mask, tuple(corner), colour, **style)


def fill_mask(ax: Axes, mask: Any, corner: Cell, colour: str, **style: Any) -> PathPatch:
    points, sizes = outline(mask)
    path = as_path(Polygons(points + corner - 0.5, sizes))
    patch = PathPatch(path, **{"facecolor": colour, "linewidth": 0, "joinstyle": "miter"} | style)
    # add_patch would walk every segment to update limits that the caller sets anyway.
    ax.add_artist(patch)
    return patch


def border(ax: Axes, cells: Iterable[Cell], colour: str, width: float = 1.0, **style: Any) -> None:
    style = {"zorder": 4, "clip_on": False} | style
    fill(ax, cells, "none", edgecolor=colour, linewidth=width, **style)


def cross(ax: Axes, cells: Iterable[Cell], width: float = 1.1) -> None:
    strokes = [
        [(x - 0.26, y - tilt), (x + 0.26, y + tilt)] for x, y in cells for tilt in (-0.26, 0.26)
    ]
    lines = LineCollection(strokes, colors=inks_of(ax).cross, linewidths=width, zorder=5)
    ax.add_collection(lines, autolim=False)


def squared_paper(ax: Axes, x: range, y: range, ticks: bool = False) -> None:
    left, right, bottom, top = x.start - 0.5, x.stop - 0.5, y.start - 0.5, y.stop - 0.5
    grid = inks_of(ax).grid
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    if max(len(x), len(y)) <= MOST_RULED:
        rulings = [[(edge, bottom), (edge, top)] for edge in np.arange(left + 1, right)]
        rulings += [[(left, edge), (right, edge)] for edge in np.arange(bottom + 1, top)]
        ax.add_collection(LineCollection(rulings, colors=grid, linewidths=0.25, zorder=2), False)
    ax.spines[:].set_color(grid)
    ax.tick_params(length=0)
    if ticks:
        RoomyTicks.put_on(ax)
    else:
        ax.set(xticks=[], yticks=[])


def label(ax: Axes, triangle: Triangle, text: str, gamma: int = 2, **style: Any) -> None:
    """Write in the cell at the triangle's centre of mass."""
    rise = (triangle.h - 1) / 3
    x, y = triangle.x - round(rise * (gamma - 1)), triangle.y + round(rise)
    ax.text(x, y, text, ha="center", va="center_baseline", zorder=6, **style)
