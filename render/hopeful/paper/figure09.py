from collections.abc import Iterator
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule
from hopeful.core.errors import InputError
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl import cells
from hopeful.draw.mpl.style import page
from hopeful.paper.names import ca_name
from hopeful.scaling.stars import Star
from hopeful.scaling.tower import Tower

TITLE = "A triangle, its double and their neighbours"
NOTES = """A place in Figure 8's diagram, found by search, where a star E is born below the support
(blue) of a triangle T1. The dashed run of Δ-1 ones lies between C and the top of D, and A ends the
support on the left; the proof names these triangles without placing them, so the letters are our
reading. T2 is the double as printed, and the pale column is what the sharp map adds to it."""


def draw(rule: Rule | str = "1,1", start: str = "ones:0,5..9,11", steps: int = 96) -> Figure:
    tower = Tower(rule, start)
    place = min(
        _places(tower, steps), key=lambda found: sum(t.h for t in found[1].values()), default=None
    )
    if place is None:
        raise InputError("no star lies under a support with A, C and D beside it: try more steps")
    star, named = place
    xs, ys = zip(*(cell for triangle in named.values() for cell in triangle.cells()), strict=True)
    x, y = range(min(xs) - 2, max(xs) + 3), range(max(0, min(ys) - 2), max(ys) + 2)
    figure = page(0.45 + 3.05 * len(y) / len(x))
    for level, ax in enumerate(figure.subplots(1, 2)):
        columns, rows = (range(span.start << level, span.stop << level) for span in (x, y))
        cells.squared_paper(ax, columns, rows, ticks=True)
        cells.fill(ax, cells.ones_of(tower.cells(level, columns, rows)), cells.PALE_INK)
        _annotate(ax, tower, level, star, named)
    return figure


def _annotate(ax: Axes, tower: Tower, level: int, star: Star, named: dict[str, Triangle]) -> None:
    rule = tower.rule.at_level(level)
    for name, first in named.items():
        triangle = _triangle_at(tower, level, first.x, first.y)
        assert triangle is not None
        if name == "T":
            cells.fill(ax, triangle.cells(), cells.PALE_GREEN)
            triangle = Triangle(triangle.x - level, triangle.y, triangle.h - level)
            cells.fill(ax, triangle.cells(), cells.GREEN)
            cells.fill(ax, cells.row_cells(rule.support(triangle), triangle.y - 1), cells.BLUE)
            cells.label(ax, triangle, f"$T_{level + 1}$", color="white", size=11)
        else:
            cells.border(ax, triangle.cells(), cells.INK, 0.7)
            cells.label(ax, triangle, f"${name}$" + "′" * level, size=10)
    left = star.x // 2 - tower.rule.left
    run = range(left << level, left + tower.rule.delta - 1 << level)
    cells.border(ax, cells.row_cells(run, star.y // 2 << level), "black", 0.9, ls=(0, (3, 1.5)))
    if level:
        cells.fill(ax, [(star.x, star.y)], cells.ORANGE)
        ax.text(star.x + 0.7, star.y, "$E$", va="center_baseline", size=7.5)
    ax.set_title(ca_name(rule))


def _places(tower: Tower, steps: int) -> Iterator[tuple[Star, dict[str, Triangle]]]:
    for star in tower.stars(1, steps, x=tower.window(steps=steps).x):
        x, t = star.x // 2, star.y // 2
        above = _triangle_at(tower, 0, x, t + 2)
        if above is None or above.y != t + 2 or above.h < 3:
            continue
        around = {
            "T": above,
            "A": _triangle_at(tower, 0, tower.rule.support(above).start - 1, t + 1),
            "C": _triangle_at(tower, 0, x - tower.rule.left - 1, t),
            "D": _triangle_at(tower, 0, x + tower.rule.right + 1, t),
        }
        named = {name: triangle for name, triangle in around.items() if triangle}
        roomy = {triangle for triangle in named.values() if triangle.h > 1}
        if len(roomy) == len(around) and named["D"].top[1] == t:
            yield star, named


def _triangle_at(tower: Tower, level: int, x: int, y: int) -> Triangle | None:
    """The bounded triangle of `level` at the lower left corner of cell (x, y) of level 0."""
    side = Fraction(1, 2**level)
    found = tower.triangles(level, (x, x + side), (y, y + side))
    return found[0].in_cells if found else None
