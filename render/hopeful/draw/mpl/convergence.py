"""Chains as they were found, against the paper's formula."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, quoted
from hopeful.core.table_formats import counted
from hopeful.core.window import Point, Window
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.mpl.axes import axes_or_new
from hopeful.draw.mpl.level_axes import LogScale, exact_log2, level_axis
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.draw.mpl.star_map import StarMap, dot_size, map_height
from hopeful.scaling.chains import Chain, find_chains
from hopeful.scaling.stars import Star, limit_point, star_position
from hopeful.scaling.tower import Tower

MAPPED_LINKS = 10
"""Of each chain. The rest lie within a thousandth of its length of the limit."""
NAMED_LINKS = 3
MOST_DOTS = 30
"""Along the formula's curve, which more would hide."""
FORMULA = r"formula, $√\overline{13}/2^n$"
"""Not \\sqrt, whose sign is a smaller letter in some fonts."""
ABOVE_LIMIT = Fraction(7, 4)
"""The close-up's reach, in cells of the level before the chain's first."""


def plot_chains(chains: Iterable[Chain], ax: Axes | None = None) -> list[Line2D]:
    """Plot each link's distance from its limit against its level, beside the paper's formula.

    The scale is logarithmic, and true at any depth. Chains that keep to the formula coincide.

    Parameters
    ----------
    chains : Convergence, or a list of Chain
        What `convergence` found.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    list of matplotlib.lines.Line2D
        The formula, the links that were found, and crosses at the departures if there are any.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from hopeful import convergence
    >>> formula, found = plot_chains(convergence(Tower(), depth=2), Figure().subplots())
    >>> found.get_ydata().round(3).tolist()
    [1.803, 0.901, 0.451]
    """
    listed = list(chains) if isinstance(chains, Iterable) else []
    if not listed or not all(isinstance(chain, Chain) for chain in listed):
        raise InputError(f"chains must be what convergence returns, not {quoted(chains)}")
    fertile = [(chain, limit) for chain in listed if (limit := chain.limit)]
    if not fertile:
        raise InputError("every star here is sterile: it has no limit to approach")
    formula, found, simulated, departures = (set[tuple[int, float]]() for _ in range(4))
    for chain, limit in fertile:
        first = chain.star.level
        expected = [_distance(n, *cell, limit) for n, cell in enumerate(chain.predicted, first)]
        seen = [_distance(link.level, link.x, link.y, limit) for link in chain.links]
        formula.update(expected)
        found.update(seen)
        simulated.update(d for d, k in zip(seen, chain.links, strict=True) if k.found != "tiles")
        departures.update(_distance(*cell, limit) for cell in _departure(chain))
    ax = axes_or_new(ax)
    inks, scale = inks_of(ax), LogScale.on(ax, [exponent for _, exponent in formula | found])

    def places(points: set[tuple[int, float]]) -> tuple[list[int], list[float]]:
        return [n for n, _ in sorted(points)], scale.heights(e for _, e in sorted(points))

    every = 1 + len(found) // MOST_DOTS if not departures else 1
    rings: dict[str, Any] = {"mfc": "none", "mew": 0.7, "ms": 4.5, "markevery": every}
    lines = ax.plot(*places(formula), color=inks.text, lw=0.6, label=FORMULA)
    lines += ax.plot(*places(found), "o", color=inks.accent, label="found", **rings)
    shown = simulated.intersection(sorted(found)[::every])
    if shown:
        ax.scatter(*places(shown), 7, inks.text, lw=0, zorder=3, label="by simulation")
    if departures:
        lines += ax.plot(*places(departures), "x", color=inks.purple, ms=7, label="departs")
    level_axis(ax)
    ax.set_ylabel("distance to the limit")
    ax.legend(loc="upper right", handlelength=1.2, handletextpad=0.4, borderaxespad=0, borderpad=0)
    return lines


def plot_convergence(
    tower: Tower, star: Star, depth: int = 12, ax: Axes | None = None
) -> list[Line2D]:
    """Follow one star's chain from its beginning, and draw it as `plot_chains` does.

    Parameters
    ----------
    tower : Tower
        The tower that it is a star of.
    star : Star
        A fertile star, at any level of its chain.
    depth : int, optional
        How many levels to follow the chain for.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.

    Returns
    -------
    list of matplotlib.lines.Line2D
        The formula, and the links that were found.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> tower = Tower()
    >>> formula, found = plot_convergence(tower, tower.stars(3)[0], 4, Figure().subplots())
    >>> found.get_xdata().tolist()
    [1, 2, 3, 4, 5]
    """
    instance_of("tower", tower, Tower, "a Tower (plot_chains takes a Convergence)")
    instance_of("star", star, Star, "a Star, from tower.stars")
    (chain,) = find_chains(tower, [star.first], depth)
    if not chain.links:
        raise InputError(f"{star} is no star of this tower: take one from tower.stars")
    return plot_chains([chain], ax)


def draw_chains(page: Page, tower: Tower, window: Window, chains: Sequence[Chain]) -> None:
    """All the chains on the limit diagram; under it one of them closely, and their distances."""
    limits.MARKERS.check(len(chains))
    fertile = sorted((chain for chain in chains if chain.limit), key=lambda chain: chain.ok)
    heights = [map_height(page, window), *(chain_heights(page, fertile[0]) if fertile else ())]
    grid = page.add_gridspec(len(heights), 2, height_ratios=heights)
    above = StarMap.draw(page.add_subplot(grid[0, :]), tower, None, window)
    _map_chains(above, chains, dot_size(above.ax, 2 * len(chains), 2.5))
    level, sterile = chains[0].star.level, len(chains) - len(fertile)
    title = f"{counted(len(fertile), 'chain')} from level {level}"
    above.ax.set_title(title + f"; {sterile:,} sterile (squares)" * bool(sterile))
    if fertile:
        places = (grid[1, 0], grid[1, 1]) if len(heights) == 2 else (grid[1, :], grid[2, :])
        draw_close_up(page.add_subplot(places[0]), tower, fertile[0])
        plot_chains(chains, page.add_subplot(places[1]))
    page.set_figheight(sum(heights))


def chain_heights(page: Page, chain: Chain) -> list[float]:
    """Inches for the close-up and the distances: in one row if they fit, and otherwise in two."""
    notes = len(AxisScale.of(_close_window(chain)).notes())
    if page.ems >= 40 and not notes:
        return [page.get_figwidth() * 0.46]
    side = min(page.get_figwidth() * 0.7, 24 * page.em)
    return [side + 1.2 * notes * page.em, min(side, 16 * page.em)]


def draw_close_up(ax: Axes, tower: Tower, chain: Chain) -> None:
    """A fertile chain on the limit diagram, with its first links named."""
    close = StarMap.draw(ax, tower, None, _close_window(chain))
    _map_chains(close, [chain], 4)
    named = [(f"level {link.level}", link.position) for link in chain.links[:NAMED_LINKS]]
    for text, point in [*named, ("limit", _limit(chain))]:
        rise = 3 if point[1] == close.window.y.low else -5
        ax.annotate(text, close.place(point), (5, rise), textcoords="offset points", size="small")


def _map_chains(on: StarMap, chains: Sequence[Chain], size: float) -> None:
    inks, fertile = inks_of(on.ax), [chain for chain in chains if chain.limit]
    curves = ([*_predicted(chain), _limit(chain)] for chain in fertile)
    on.lines(curves, colors=inks.text, linewidths=0.5, zorder=3)
    found = (link.position for chain in fertile for link in chain.links[:MAPPED_LINKS])
    on.dots(found, color=inks.accent, ms=size, mec=inks.text, mew=0.25)
    on.dots(map(_limit, fertile), color=inks.text, ms=0.9 * size, zorder=5)
    sterile = (chain.star.position for chain in chains if not chain.limit)
    on.dots(sterile, marker="s", color=inks.paper, ms=1.3 * size, mec=inks.text, mew=0.5)
    departing = (star_position(*cell) for chain in chains for cell in _departure(chain))
    on.dots(departing, marker="x", color=inks.purple, ms=7, mew=1, zorder=6)


def _predicted(chain: Chain) -> list[Point]:
    cells = enumerate(chain.predicted[:MAPPED_LINKS], chain.star.level)
    return [star_position(level, *cell) for level, cell in cells]


def _departure(chain: Chain) -> list[tuple[int, int, int]]:
    """The level and cell of the first link that is out of place or missing, if there is one."""
    if chain.departure is None:
        return []
    cells = [*((link.x, link.y) for link in chain.links), *chain.predicted[len(chain.links) :]]
    return [(chain.departure, *cells[chain.departure - chain.star.level])]


def _limit(chain: Chain) -> Point:
    return limit_point(chain.star.level, chain.star.x, chain.star.y)


def _close_window(chain: Chain) -> Window:
    (x, y), unit = _limit(chain), Fraction(2, 1 << chain.star.level)
    bottom = max(Fraction(0), y - unit / 4)
    return Window.of((x - unit / 4, x + ABOVE_LIMIT * unit), (bottom, bottom + 2 * unit))


def _distance(level: int, x: int, y: int, limit: Point) -> tuple[int, float]:
    """The level, and the logarithm of the distance from the star in that cell to `limit`."""
    across, up = (a - b for a, b in zip(star_position(level, x, y), limit, strict=True))
    # A misplaced star might stand on the limit itself, which a logarithm cannot show.
    return level, exact_log2(across**2 + up**2 or Fraction(1, 4 ** (level + 1))) / 2
