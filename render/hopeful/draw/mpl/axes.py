"""Drawing a view on matplotlib axes."""

from typing import Any, Unpack

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import EllipseCollection, PathCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.types import Size
from hopeful.core.window import Window, checked_size
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.key import BIRTH_HEADING, birth_key, overlay_key
from hopeful.draw.mpl.live_image import LiveImage
from hopeful.draw.mpl.style import PAGE_WIDTH, house_style
from hopeful.draw.raster.marks import ring_radius
from hopeful.draw.vector.layers import layers
from hopeful.draw.vector.outline import Polygons
from hopeful.draw.view import Look, Source, View

SMALLEST_WITH_TEXT = 100


def plot(
    source: Source, ax: Axes | None = None, *, vector: bool = False, **look: Unpack[Look]
) -> Artist:
    """Draw a diagram, or a level of a tower, on `ax` or on a new pyplot figure.

    The image is drawn afresh at the resolution of each screen or file. With `vector` it is
    polygons instead. The axes are in normalized coordinates wherever floats can hold them, and
    otherwise as their labels say. `View.of` lists the keywords.

    >>> from matplotlib.figure import Figure
    >>> from hopeful import Tower
    >>> plot(Tower(), Figure().subplots(), level=None, x=(0, 48)).axes.get_xlim()
    (np.float64(0.0), np.float64(48.0))
    """
    view = View.of(source, **look)
    return draw_view(
        view, ax or new_axes(), vector=vector, frame=AxisScale.for_scripts(view.window)
    )


def new_axes() -> Axes:
    import matplotlib.pyplot as plt

    return plt.figure(layout="constrained").add_subplot()


def draw_view(
    view: View,
    ax: Axes,
    size: Size | None = None,
    vector: bool = False,
    frame: AxisScale | None = None,
) -> Artist:
    """`size` sets the finest detail of polygons, and the size of rings."""
    frame, size = frame or AxisScale.of(view.window), size or view.natural_size()
    label_axes(ax, frame, view.window)
    (left, right), (bottom, top) = frame.limits(view.window)
    corner, extent = np.array([left, bottom]), np.array([right - left, top - bottom])
    drawn: Artist
    if vector:
        colours, shapes = zip(*layers(view, size), strict=True)
        paths = [as_path(Polygons(corner + points * extent, sizes)) for points, sizes in shapes]
        drawn = PathCollection(paths, facecolors=colours, linewidths=0, snap=False)
        ax.add_collection(drawn, autolim=False)
    else:
        drawn = ax.add_image(LiveImage(ax, view, frame))
    if len(marks := view.marks()):
        radius = ring_radius(size, view.cell_pixels(size), len(marks)) * extent[0] / size[0]
        _ring(ax, corner + marks * extent, radius, view.palette.accent)
    if view.title:
        ax.set_title(view.title, parse_math=False, usetex=False, wrap=False)
    return drawn


def label_axes(ax: Axes, frame: AxisScale, window: Window) -> None:
    across, up = frame.limits(window)
    ax.set(xlim=across, ylim=up, aspect="equal")
    for index, axis in enumerate((ax.xaxis, ax.yaxis)):
        axis.set_label_text(frame.label(index))
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    ax.ticklabel_format(useOffset=frame != AxisScale.of(window))


def _ring(ax: Axes, centres: Any, radius: float, colour: str) -> None:
    rings = EllipseCollection(
        2 * radius, 2 * radius, 0, units="xy", offsets=centres, offset_transform=ax.transData
    )
    rings.set(facecolor="none", edgecolor=colour, linewidth=0.7, zorder=3)
    ax.add_collection(rings, autolim=False)


def as_path(polygons: Polygons) -> Path:
    points, sizes = polygons
    ends = np.cumsum(sizes)
    codes = np.full(len(points), Path.LINETO, np.uint8)
    codes[ends - sizes] = Path.MOVETO
    closed = np.insert(points, ends, points[ends - sizes], axis=0)
    return Path(closed, np.insert(codes, ends, Path.CLOSEPOLY))


def birth_bar(figure: Figure, axes: Any, view: View, size: Size, **placing: Any) -> None:
    colours, labels = zip(*birth_key(view, size), strict=True)
    bands = ScalarMappable(Normalize(-0.5, len(labels) - 0.5), ListedColormap(colours))
    bar = figure.colorbar(bands, ax=axes, label=BIRTH_HEADING, aspect=30, **placing)
    bar.set_ticks(range(len(labels)), labels=labels)


def view_figure(view: View, size: Size, axes: bool, vector: bool) -> Figure:
    """A figure of `size` pixels with the view on it."""
    width, height = checked_size(size)
    limits.PIXELS.check(0 if vector else width * height)
    if (axes or view.title) and min(size) < max(SMALLEST_WITH_TEXT, max(size) / 8):
        raise InputError(f"{width}x{height} leaves no room for text: give a larger or squarer size")
    dpi = max(width, height) / PAGE_WIDTH
    with house_style(view.palette):
        # A hair over, since matplotlib rounds the number of pixels down.
        inches = (width + 1e-6) / dpi, (height + 1e-6) / dpi
        figure = Figure(inches, dpi, layout="compressed" if axes or view.title else None)
        ax = figure.add_subplot() if axes or view.title else figure.add_axes((0, 0, 1, 1))
        inner = view.fitted(size)
        draw_view(view, ax, inner, vector)
        if not axes:
            ax.set_axis_off()
        elif view.colour == "birth":
            birth_bar(figure, ax, view, inner)
        elif view.overlay is not None:
            key = [
                Patch(color=colour, label=f"ones of {name}") for colour, name in overlay_key(view)
            ]
            figure.legend(handles=key, loc="outside lower center", ncols=3)
    return figure
