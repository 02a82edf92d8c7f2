from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.types import Size
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.colouring import colouring_of
from hopeful.draw.colouring.base import Colouring
from hopeful.draw.layout import natural_size
from hopeful.draw.mpl.axes import label_axes
from hopeful.draw.mpl.grid import arrange, in_rows, label_outer, panels
from hopeful.draw.mpl.keys import page_key
from hopeful.draw.mpl.page import Page
from hopeful.draw.mpl.shapes import collections
from hopeful.draw.vector.layers import MOST_CORNERS, Layer
from hopeful.draw.vector.tracing import TriangleTracer
from hopeful.draw.view import View
from hopeful.paper.diagrams import common_x, view_on
from hopeful.paper.names import start_text
from hopeful.scaling.focus import central_limit_point
from hopeful.scaling.tower import Tower

DETAIL, INSET_DETAIL = 200, 32
"""Triangles are drawn down to half a pixel of pictures so wide."""

INSET = 0.3
"""Its side, as a share of the panel's shorter one."""


def draw(page: Page, rules: Sequence[Rule], start: Start, steps: int) -> str:
    towers, axes = [Tower(rule, start) for rule in rules], panels(page, len(rules))
    left, right = common_x(towers, steps)
    limits.FIGURE_CELLS.check(max(right - left, steps))
    limits.DRAWN_COORDINATE.check(abs(left))
    x = left + Fraction(1, 2), right - Fraction(1, 2)
    for ax, tower in zip(axes, towers, strict=True):
        tower.require_tiles()
        view = view_on(ax, tower, None, x=x, steps=steps, colour="birth")
        size = natural_size(view.window, max(DETAIL, 2 * (right - left), 2 * steps))
        colouring = colouring_of(view, size)
        label_axes(ax, AxisScale(), view.window)
        _draw_triangles(ax, view, size, colouring)
        _enlarge(ax, view, colouring)
        law = ("settle", "double", "triple")[tower.growth - 1]
        ax.set_title(f"$L = {tower.rule.left}$, $R = {tower.rule.right}$: star counts {law}")
    rows = in_rows(axes, page.columns(len(axes), max(12, page.ems / 2.5)))
    label_outer(rows)
    key = colouring.key()
    arrange(page, rows, key=key and page_key(key))
    return f"""{steps} rows from {start_text(start)}, with each triangle coloured by the level at
        which it was born. Those too small to print are left out. Each inset enlarges a unit square
        in which a chain of stars runs down to its limit point, at the lower left corner."""


def _draw_triangles(ax: Axes, view: View, size: Size, colouring: Colouring) -> None:
    """Triangles even for rule 60, whose cells would make a file many times as large."""
    tracer = TriangleTracer(view, size, MOST_CORNERS)
    found = [Layer(c, tracer.trace(bool(part.ones), part.births)) for c, part in colouring.fills()]
    found = [layer for layer in found if layer.corners]
    for shapes in collections(ax, found, AxisScale(), view.window):
        ax.add_collection(shapes, autolim=False)


def _enlarge(ax: Axes, view: View, colouring: Colouring) -> None:
    """An inset at the lower right, joined to its square by one line between their near corners."""
    (x, y), (left, right) = central_limit_point(view.tower, view.window), ax.get_xlim()
    side = INSET * min(right - left, ax.get_ylim()[1])
    inset_left, inset_bottom = right - 1.1 * side, 0.1 * side
    inset = ax.inset_axes((inset_left, inset_bottom, side, side), transform=ax.transData)
    square = view_on(ax, view.tower, None, x=(x, x + 1), y=(y, y + 1))
    inset.set(xlim=(float(x), float(x + 1)), ylim=(float(y), float(y + 1)), xticks=[], yticks=[])
    _draw_triangles(inset, square, (INSET_DETAIL, INSET_DETAIL), colouring)
    colour = "#999999" if view.palette.name == "mono" else "#56a8dc"
    inset.spines[:].set(color=colour, linewidth=0.9)
    ax.add_artist(Rectangle((float(x), float(y)), 1, 1, fill=False, ec=colour, lw=0.9, zorder=3))
    ax.plot([float(x + 1), inset_left], [float(y), inset_bottom + side], color=colour, lw=0.7)
