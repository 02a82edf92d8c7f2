"""Polygons and marks as matplotlib artists."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PathCollection
from matplotlib.path import Path

from hopeful.core.arrays import Shares
from hopeful.core.types import Size
from hopeful.core.window import Window
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.marks import Marks
from hopeful.draw.vector.layers import Layer
from hopeful.draw.vector.outline import Polygons
from hopeful.draw.view import View


def as_path(polygons: Polygons) -> Path:
    points, sizes = polygons
    ends = np.cumsum(sizes)
    codes = np.full(len(points), Path.LINETO, np.uint8)
    codes[ends - sizes] = Path.MOVETO
    path = Path(
        np.insert(points, ends, points[ends - sizes], axis=0),
        np.insert(codes, ends, Path.CLOSEPOLY),
    )
    path.should_simplify = False
    return path


def collections(
    ax: Axes, found: list[Layer], scale: AxisScale, window: Window
) -> list[PathCollection]:
    """One collection for the layers, and one more for each that is clipped."""

    def placed(polygons: Polygons) -> Path:
        return as_path(Polygons(_on_axes(polygons.points, scale, window), polygons.sizes))

    def collection(some: list[Layer]) -> PathCollection:
        paths, colours = [placed(each.polygons) for each in some], [each.colour for each in some]
        return PathCollection(paths, facecolors=colours, lw=0, snap=False, transform=ax.transData)

    made = [collection([layer for layer in found if not layer.clip])]
    for layer in found:
        if layer.clip and len(layer.clip.sizes):
            made.append(collection([layer]))
            made[-1].set_clip_path(placed(layer.clip), ax.transData)
    return made


def draw_marks(ax: Axes, view: View, size: Size, scale: AxisScale) -> None:
    marks, window, colour = Marks.of(view, size), view.window, view.palette.accent
    if len(marks.rings):
        across = 2 * marks.radius / size[0] * np.ptp(scale.limits(window)[0])
        centres = _on_axes(marks.rings, scale, window)
        rings = EllipseCollection(
            across, across, 0, units="xy", offsets=centres, offset_transform=ax.transData
        )
        rings.set(facecolor="none", edgecolor=colour, linewidth=0.7, zorder=3)
        ax.add_collection(rings, autolim=False)
    if len(marks.lines):
        ends = list(_on_axes(marks.lines, scale, window))
        lines = LineCollection(ends, colors=colour, linewidths=1, capstyle="round", zorder=3)
        ax.add_collection(lines, autolim=False)


def _on_axes(shares: Shares, scale: AxisScale, window: Window) -> Shares:
    low, high = np.transpose(scale.limits(window))
    return np.asarray(low + shares * (high - low))
