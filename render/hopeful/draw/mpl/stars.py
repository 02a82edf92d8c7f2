"""The stars of a level on the diagram: with their chains, or as a family tree."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from hopeful.core import limits
from hopeful.core.errors import instance_of
from hopeful.core.window import Bounds, Point, Window
from hopeful.draw.mpl.axes import axes_or_new
from hopeful.draw.mpl.convergence import plot_convergence
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.draw.mpl.star_map import StarMap, dot_size, map_height
from hopeful.scaling.family import Member, family_tree
from hopeful.scaling.stars import along_chain, star_position
from hopeful.scaling.tower import Tower


def plot_stars(
    tower: Tower,
    level: int,
    ax: Axes | None = None,
    *,
    steps: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
    tree: bool = False,
) -> list[Artist]:
    """Ring the stars of a level, and draw each one's chain from its beginning to its limit.

    Parameters
    ----------
    tower : Tower
        A tower with Γ=2 and B=0.
    level : int
        The level to draw.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.
    steps : int, optional
        Short for ``y=(0, steps)``. It is 32 if neither is given.
    x, y : (low, high), "low:high" or range, optional
        The normalized window. `x` is fitted to the activity.
    tree : bool, optional
        Draw the family tree instead: each star joined to the one whose child it is.

    Returns
    -------
    list of matplotlib.artist.Artist
        The diagram, the lines and the dots.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> image, chains, ends = plot_stars(Tower(), 2, Figure().subplots(), x=(0, 2), y=(0, 2))
    >>> chains.get_segments()[0].tolist()
    [[2.0, 2.5], [1.0, 1.0]]
    """
    window = instance_of("tower", tower, Tower).window(x, y, steps)
    limits.MARKERS.check(tower.star_count(level, x=window.x, y=window.y))
    draw = _draw_tree if tree else _draw_chains
    return draw(axes_or_new(ax), tower, tower.checked_level(level) or 0, window)


def draw_stars(page: Page, tower: Tower, level: int, window: Window) -> None:
    """`plot_stars`, and under it the convergence of the first fertile star."""
    limits.MARKERS.check(tower.star_count(level, x=window.x, y=window.y))
    stars = tower.stars(level, x=window.x, y=window.y)
    fertile = stars[stars.fertile]
    heights = [map_height(page, window), *[15 * page.em] * bool(fertile)]
    above, *below = page.subplots(len(heights), height_ratios=heights, squeeze=False).flat
    _draw_chains(above, tower, level, window)
    above.set_title(f"level {level}: stars (rings), chains, limits (dots)")
    for ax in below:
        plot_convergence(tower, fertile[0], ax=ax)
        limit = "({}, {})".format(*fertile[0].limit or ())
        ax.set_title(f"the chain that tends to {limit}" if len(limit) < 20 else "the first chain")
    page.set_figheight(sum(heights))


def draw_family(page: Page, tower: Tower, level: int, window: Window) -> None:
    ax = page.subplots()
    _, *lines, dots = plot_stars(tower, level, ax, x=window.x, y=window.y, tree=True)
    ax.set_title(f"the stars of level {level} and their forebears")
    shown = [artist for artist in (*lines, dots) if not str(artist.get_label()).startswith("_")]
    spacing = {"handlelength": 1.2, "handletextpad": 0.4, "columnspacing": 1}
    page.legend(handles=shown, loc="outside lower center", ncols=3, **spacing)
    page.set_figheight(map_height(page, window) + 2.2 * page.em)


def _draw_chains(ax: Axes, tower: Tower, level: int, window: Window) -> list[Artist]:
    stars, inks = tower.stars(level, x=window.x, y=window.y), inks_of(ax)
    on = StarMap.draw(ax, tower, level, window, rings=True)
    chains = [(star.first.position, limit) for star in stars if (limit := star.limit)]
    lines = on.lines(chains, colors=inks.accent, linewidths=0.6, label="chain")
    size = dot_size(ax, len(chains), 2.6)
    dots = on.dots((limit for _, limit in chains), color=inks.blue, ms=size, label="limit point")
    return [on.image, lines, dots]


def _draw_tree(ax: Axes, tower: Tower, level: int, window: Window) -> list[Artist]:
    family, inks = family_tree(tower, level, window), inks_of(ax)
    on = StarMap.draw(ax, tower, level, window)

    def position(star: Member) -> Point:
        return star_position(star.level, star.x, star.y)

    links, branches = list[tuple[Point, Point]](), list[tuple[Point, Point]]()
    for star, parent in family.parents.items():
        if parent:
            follows = (star.x, star.y) == along_chain(parent.x, parent.y, 1)
            (links if follows else branches).append((position(parent), position(star)))
    youngest = [star for star in family.parents if star.level == family.level]
    size = dot_size(ax, 2 * len(family.parents), 3)
    width = min(0.7, max(0.25, size / 3))
    drawn: list[Artist] = [on.image, on.lines(links, colors=inks.text, lw=width, label="next link")]
    if branches:
        dashed = {"colors": inks.green, "lw": width, "linestyles": [(0, (2.5, 1))]}
        drawn.append(on.lines(branches, label="new chain", **dashed))
    elders = (position(star) for star in family.parents if star.level < family.level)
    drawn.append(on.dots(elders, color=inks.text, ms=0.8 * size))
    look = {"color": inks.accent, "ms": size, "mec": inks.text, "mew": 0.25, "zorder": 5}
    return [*drawn, on.dots(map(position, youngest), label=f"level {family.level}", **look)]
