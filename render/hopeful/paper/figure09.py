from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl import cells
from hopeful.draw.mpl.grid import TALLEST, arrange, in_rows, panels
from hopeful.draw.mpl.keys import PageKey, swatch, symbol
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.paper.names import ca_name, listed, start_text
from hopeful.scaling.stars import Star
from hopeful.scaling.tower import Tower

DASHES = (0, (2.5, 1.2))
MOST_TRIED, MOST_COMPARED = 1000, 40
"""Stars, from the lowest row up, and those of them that lie under a support."""
FURTHER_ROWS = 64, 128, 256, 512
"""Under wider rules such stars are rarer, so the search goes on."""
SMALLEST_LABELLED = 4.5
"""The height, in ems, of a triangle that has room for its own letter and the star's."""


class Place(NamedTuple):
    """A star of level 1, and the triangles of level 0 round it, by their letters."""

    star: Star
    named: dict[str, Triangle]


def draw(page: Page, rule: Rule, start: Start, steps: int) -> str:
    tower, inks = Tower(rule, start), page.inks
    searched, place = _search(tower, steps)
    corners = [(t.x - t.h, t.y) for t in place.named.values()]
    xs, ys = zip(*corners, *(triangle.top for triangle in place.named.values()), strict=True)
    support = rule.support(place.named["T"])
    x = range(min(*xs, support.start) - 1, max(*xs, support.stop) + 2)
    y = range(max(0, min(*ys, place.star.y // 2 - 1) - 1), min(searched, max(ys) + 2))
    limits.FIGURE_CELLS.check(2 * max(len(x), len(y)))
    axes, side_by_side = panels(page, 2), page.columns(2, 20)
    cell_ems = min((page.ems / side_by_side - 3) / len(x), 0.4 * TALLEST / page.em / len(y))
    is_small = place.named["T"].h * cell_ems < SMALLEST_LABELLED
    for level, ax in enumerate(axes):
        columns, rows = (range(span.start << level, span.stop << level) for span in (x, y))
        cells.squared_paper(ax, columns, rows, ticks=True)
        cells.fill(ax, cells.ones_of(tower.cells(level, columns, rows)), inks.pale_ink)
        _triangles(ax, tower, level, place, is_small)
        _runs(ax, tower, level, place.star)
        ax.set(title=ca_name(rule.at_level(level)), xlabel="$x$", ylabel="$y$")
    _name_star(axes[1], place, is_small)
    run = 2 * rule.delta - 3
    key = (
        swatch("ones", inks.pale_ink),
        swatch("$T_1$ and $T_2$", inks.green),
        swatch("support", inks.blue),
        swatch("zeros beside $T_2$", inks.pale_green, hatch="//////"),
        swatch(r"run of $\Delta - 1$ ones, and its double", "none", ls=DASHES, linewidth=0.9),
        swatch("the newborn star $E$", inks.accent, linewidth=0.6),
        symbol(f"the {run} cell{'s' * (run > 1)} below the dashed line", ".", inks.text),
    )
    arrange(page, in_rows(axes, side_by_side), key=PageKey(key))
    source = f"Figure 8's {steps} rows" if searched == steps else f"the first {searched} rows"
    parts = {
        "C": "C ends the dashed run of Δ-1 ones on the left",
        "D": "D ends that run on the right" if "C" in place.named else "D ends the dashed run",
        "A": "A ends the support on the left",
    }
    letters = listed([text for name, text in parts.items() if name in place.named] or [""])
    letters += "; the proof names these triangles without placing them, so that is our reading. "
    return f"""A detail of {source} from {start_text(start)}, found by search. The star E, at
        ({place.star.x}, {place.star.y}), is born below the support of T1 = {place.named["T"]}.
        {letters * (len(place.named) > 1)}The {run} dotted ones bear the next level's star. T2 is
        the double as printed, and the hatched column of zeros belongs to the largest triangle
        there."""


def _triangles(ax: Axes, tower: Tower, level: int, place: Place, is_small: bool) -> None:
    rule, inks = tower.rule_at(level), inks_of(ax)
    for name, first in place.named.items():
        triangle = _triangle_at(tower, level, first.x, first.y)
        assert triangle is not None
        if name == "T":
            whole = set(triangle.cells())
            triangle = Triangle(triangle.x - level, triangle.y, triangle.h - level)
            cells.fill(ax, whole - set(triangle.cells()), inks.pale_green, hatch="//////")
            cells.fill(ax, triangle.cells(), inks.green)
            cells.fill(ax, cells.row_cells(rule.support(triangle), triangle.y - 1), inks.blue)
            text = f"$T_{level + 1}$"
            if is_small:
                middle = triangle.x - (triangle.h + 1) / 2, triangle.y + (triangle.h - 1) / 2
                ax.text(*middle, text, ha="right", va="bottom", zorder=6)
            else:
                cells.label(ax, triangle, text, color=inks.on(inks.green))
        else:
            cells.border(ax, triangle.cells(), inks.ink, 0.7)
            cells.label(ax, triangle, f"${name}$" + "′" * level)


def _runs(ax: Axes, tower: Tower, level: int, star: Star) -> None:
    """The run that bears the star; and at level 1 the star, and the run that bears the next."""
    left, ones, inks = star.x // 2 - tower.rule.left, tower.rule.delta - 1, inks_of(ax)
    run = range(left << level, (left + ones) << level)
    cells.border(ax, cells.row_cells(run, (star.y // 2) << level), inks.text, 0.9, ls=DASHES)
    if not level:
        return
    cells.fill(ax, [(star.x, star.y)], inks.accent, edgecolor=inks.text, linewidth=0.6, zorder=5)
    ax.plot(run[:-1], [star.y - 2] * len(run[:-1]), "o", color=inks.text, ms=2, mew=0, zorder=5)


def _name_star(ax: Axes, place: Place, is_small: bool) -> None:
    """Straight above it, or beside a triangle that has no room."""
    star, inks = place.star, inks_of(ax)
    beside = max(star.x, 2 * place.named["T"].x + 1), star.y + 0.5
    anchor, offset = (beside, (0.8, 1.1)) if is_small else ((star.x, star.y + 0.5), (0, 1.25))
    across, up = (ems * ax.title.get_fontproperties().get_size_in_points() for ems in offset)
    ax.annotate(
        "$E$",
        (star.x, star.y + 0.5),
        xytext=anchor,
        textcoords=offset_copy(ax.transData, ax.figure.figure, across, up, units="points"),
        ha="center",
        va="center",
        zorder=7,
        bbox={"boxstyle": "circle,pad=0.08", "facecolor": inks.paper, "linewidth": 0.4},
        arrowprops={"arrowstyle": "-", "linewidth": 0.6, "shrinkA": 0, "shrinkB": 0},
    )


def _search(tower: Tower, steps: int) -> tuple[int, Place]:
    """The rows that had to be searched, and the place."""
    for rows in (steps, *(rows for rows in FURTHER_ROWS if rows > steps)):
        if place := _best_place(tower, rows):
            return rows, place
    raise InputError("no star was found under a triangle's support: try another rule or start")


def _best_place(tower: Tower, steps: int) -> Place | None:
    """One that has all of A, C and D if any does, with the top of D beside the run; and small."""
    stars = tower.stars(1, steps, x=tower.window(steps=steps).x)
    places = (_place(tower, star, steps) for star in stars[stars.fertile][:MOST_TRIED])

    def merit(place: Place) -> tuple[int, bool, bool, int]:
        named, heights = place.named, [triangle.h for triangle in place.named.values()]
        has_top = "D" in named and named["D"].top[1] == place.star.y // 2
        return len(named), has_top, min(heights) > 1, -sum(heights)

    return max(islice(filter(None, places), MOST_COMPARED), key=merit, default=None)


def _place(tower: Tower, star: Star, steps: int) -> Place | None:
    x, y, rule = star.x // 2, star.y // 2, tower.rule
    above = _triangle_at(tower, 0, x, y + 2)
    if above is None or above.y != y + 2 or above.h < 3 or above.top[1] >= steps:
        return None
    named = {"T": above}
    for name, cell in (
        ("C", (x - rule.left - 1, y)),
        ("D", (x + rule.right + 1, y)),
        ("A", (rule.support(above).start - 1, y + 1)),
    ):
        if (triangle := _triangle_at(tower, 0, *cell)) and triangle not in named.values():
            named[name] = triangle
    return Place(star, named)


def _triangle_at(tower: Tower, level: int, x: int, y: int) -> Triangle | None:
    """The bounded triangle of `level` at the lower left corner of cell (x, y) of level 0."""
    side = Fraction(1, 2**level)
    found = tower.triangles(level, (x, x + side), (y, y + side))
    return found[0].in_cells if found else None
