"""Drawing a view on matplotlib axes."""

from collections.abc import Iterable, Sequence
from math import ceil, log10

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.ticker import MaxNLocator

from hopeful.core.errors import InputError, instance_of
from hopeful.core.keywords import takes
from hopeful.core.types import Level, Size
from hopeful.core.window import Bounds, Window
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.layout import natural_size
from hopeful.draw.mpl.live_image import LiveImage
from hopeful.draw.mpl.shapes import collections, draw_marks
from hopeful.draw.mpl.true_type import keep_from_type_3
from hopeful.draw.options import MarkLike, Options, one_level
from hopeful.draw.palettes import Palette
from hopeful.draw.vector.layers import layers
from hopeful.draw.view import Source, View


@takes(Options, level=one_level('A level, or "limit".'))
def plot(
    source: Source,
    ax: Axes | None = None,
    *,
    level: Level = 0,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    palette: Palette | str = "light",
    colour: str = "plain",
    overlay: int | None = None,
    stars: bool = False,
    mark: Iterable[MarkLike] = (),
    title: str = "",
    math: bool = False,
    transparent: bool = False,
    vector: bool = False,
) -> Artist:
    """Draw a diagram, or a level of a tower, on matplotlib axes.

    It is drawn afresh for each screen or file: as pixels of that resolution, or in a PDF, SVG or
    EPS as polygons. The axes count cells of level 0 wherever floats can, and otherwise as their
    labels say.

    Parameters
    ----------
    source : Tower or Diagram
        What to draw.
    ax : matplotlib.axes.Axes
        Where to draw. By default, on a new pyplot figure.
    {options}
    vector : bool
        Polygons on screen too, unless there would be too many.

    Returns
    -------
    matplotlib.artist.Artist
        The image, or the polygons.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from hopeful import Tower
    >>> plot(Tower(), Figure().subplots(), level="limit", x=(0, 48)).axes.get_xlim()
    (np.float64(0.0), np.float64(48.0))
    """
    view = View.showing(source, Options.of(locals()))
    ax = axes_or_new(ax)
    return draw_view(view, ax, vector=vector, frame=AxisScale.for_scripts(view.window))


def axes_or_new(ax: Axes | None) -> Axes:
    """Axes to draw on, whose figure will from now on be saved without Type 3 fonts."""
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.figure(layout="constrained").add_subplot()
    elif instance_of("ax", ax, Axes, "matplotlib axes").name != "rectilinear":
        raise InputError(f"ax must be plain matplotlib axes, not {ax.name} ones")
    keep_from_type_3(ax.figure.figure)
    return ax


def draw_view(
    view: View,
    ax: Axes,
    size: Size | None = None,
    vector: bool = False,
    frame: AxisScale | None = None,
) -> Artist:
    """`size` sets the finest detail of polygons, and the size of rings."""
    frame = frame or AxisScale.of(view.window)
    label_axes(ax, frame, view.window)
    if view.options.title:
        ax.set_title(view.options.title, parse_math=view.options.math, usetex=False, wrap=False)
    return draw_diagram(view, ax, size, frame, vector)


def draw_diagram(
    view: View, ax: Axes, size: Size | None, frame: AxisScale, vector: bool = False
) -> Artist:
    """The view and its marks, on axes that are ready for it."""
    detail = size or natural_size(view.window)
    drawn: Artist
    if vector and (found := layers(view, detail)) is not None:
        drawn, *_ = (
            ax.add_collection(shapes, autolim=False)
            for shapes in collections(ax, found, frame, view.window)
        )
    else:
        drawn = ax.add_image(LiveImage(ax, view, frame, size))
    draw_marks(ax, view, detail, frame)
    return drawn


def label_axes(ax: Axes, frame: AxisScale, window: Window) -> None:
    across, up = frame.limits(window)
    ax.set(xlim=across, ylim=up, aspect="equal")
    RoomyTicks.put_on(ax)
    ax.set_ylabel(frame.label(1))
    ax.set_xlabel("\n".join([frame.label(0), *frame.notes()]))
    if frame != AxisScale.of(window):
        ax.ticklabel_format(useOffset=True)


class RoomyTicks(MaxNLocator):
    """Round numbers, written in full, and few enough that they keep apart."""

    def __init__(self) -> None:
        super().__init__("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)

    @classmethod
    def put_on(cls, ax: Axes) -> None:
        ax.xaxis.set_major_locator(cls())
        ax.yaxis.set_major_locator(cls())
        ax.ticklabel_format(style="plain", useOffset=False)

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        assert isinstance(self.axis, Axis)
        # matplotlib allows three ems for a label across, and two for one up.
        room, span = self.axis.get_tick_space(), abs(vmax - vmin)
        if isinstance(self.axis, XAxis):
            letters = len(f"{max(abs(vmin), abs(vmax)):.0f}") + (min(vmin, vmax) < -span / 9)
            letters += 2 + ceil(-log10(span)) if 0 < span < 2 else 0
            room = int(3 * room / max(2.2, 0.64 * letters + 0.8))
        self.set_params(nbins=min(9, max(1, room)), integer=span >= 2)
        ticks, (low, high) = super().tick_values(vmin, vmax), sorted((vmin, vmax))
        # An axis with no room for two labels keeps one.
        return ticks if room else [tick for tick in ticks if low <= tick <= high][:1]
