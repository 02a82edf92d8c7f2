"""Plots of stars: on the diagram with their chains, and their distance to the limit."""

from fractions import Fraction
from math import hypot
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.window import Bounds
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.mpl.axes import draw_view, new_axes
from hopeful.draw.palettes import LIGHT
from hopeful.draw.view import View
from hopeful.scaling.stars import Star
from hopeful.scaling.tower import Tower

CHAIN_COLOUR, LIMIT_COLOUR = LIGHT.accent, "#56c4ee"
DEEPEST_PLOTTED = 1000
"""Beyond this level a float cannot hold the distance."""


def plot_stars(
    tower: Tower,
    level: int,
    ax: Axes | None = None,
    *,
    steps: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
) -> list[Artist]:
    """Ring the stars of `level`, join each to its forebears, and mark where it is heading."""
    ax, view = ax or new_axes(), View.of(tower, level, x=x, y=y, steps=steps, stars=True)
    frame = AxisScale.for_scripts(view.window)
    image = draw_view(view, ax, frame=frame)

    def shown(point: tuple[Fraction, Fraction], level: int | None = None) -> list[float]:
        half = 0 if level is None else Fraction(1, 2 ** (level + 1))
        return [frame.shown(axis, value + half) for axis, value in enumerate(point)]

    chains, ends = [], []
    for star in tower.stars(level, x=view.window.x, y=view.window.y):
        if star.limit:
            # A chain's stars lie on one straight line, so a few of them stand for it.
            first = _forebear(star, 8)
            ends.append(shown(star.limit))
            chains.append([shown(first.position, first.level), ends[-1]])
    lines = LineCollection(chains, colors=CHAIN_COLOUR, linewidths=0.6, label="chain")
    ax.add_collection(lines, autolim=False)
    dots: dict[str, Any] = {
        "ls": "",
        "marker": "o",
        "ms": 1.8,
        "mew": 0,
        "color": LIMIT_COLOUR,
        "zorder": 4,
    }
    points = Line2D([x for x, _ in ends], [y for _, y in ends], label="limit point", **dots)
    return [image, lines, ax.add_line(points)]


def plot_convergence(
    tower: Tower, star: Star, depth: int = 12, ax: Axes | None = None
) -> list[Line2D]:
    """The distance to a star's limit point against the level, beside the paper's formula.

    Each level's star is looked up in the tower, and not taken from the formula.
    """
    if star.limit is None:
        raise InputError(f"the star ({star.x},{star.y}) is sterile: it has no limit to approach")
    (x, y), first = star.limit, star.first_level
    if first + depth > DEEPEST_PLOTTED:
        raise InputError(f"distances below 2^-{DEEPEST_PLOTTED} cannot be plotted: lower the level")
    ax, levels, distances = ax or new_axes(), np.arange(first, first + depth + 1), []
    for level in levels.tolist():
        cell = Fraction(1, 2**level)
        near = tower.stars(level, x=(x, x + 4 * cell), y=(y, y + 4 * cell))
        # The paper places a triangle by its right angle, the lower right corner of the cell.
        distances.append(min(hypot((s.x + 1) * cell - x, s.y * cell - y) for s in near))
    formula = r"the paper's $\Vert(2, 3)\Vert/2^{n}$"
    lines = ax.plot(levels, hypot(2, 3) * 0.5**levels, color=LIGHT.ink, lw=0.8, label=formula)
    lines += ax.plot(levels, distances, "o", color=CHAIN_COLOUR, ms=4, label="stars of one chain")
    ax.set_yscale("log", base=2)
    ax.set(xlabel="level $n$", ylabel="distance to the limit point")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend()
    return lines


def plot_both(tower: Tower, figure: Figure, level: int, **window: Any) -> None:
    """`plot_stars`, and under it the convergence of the first fertile star."""
    limits.MARKERS.check(tower.star_count(level, **window))
    stars = tower.stars(level, **window)
    if not stars.fertile.any():
        plot_stars(tower, level, figure.subplots(), **window)
        return
    above, below = figure.subplots(2, 1, height_ratios=(9, 4))
    plot_stars(tower, level, above, **window)
    star = stars[int(stars.fertile.argmax())]
    plot_convergence(tower, star, ax=below)
    above.set_title(f"level {level}: stars (rings), chains (lines), limit points (dots)")
    limit = "({}, {})".format(*star.limit or ())
    below.set_title(f"the chain that tends to {limit}" if len(limit) < 20 else "the first chain")


def _forebear(star: Star, most: int) -> Star:
    for _ in range(most):
        star = star.parent or star
    return star
