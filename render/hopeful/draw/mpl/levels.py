"""How the levels settle: their distances, densities and stars."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from hopeful.core.errors import InputError, instance_of, one_of
from hopeful.core.table import Table
from hopeful.draw.mpl.axes import axes_or_new
from hopeful.draw.mpl.level_axes import LogScale, exact_log2, level_axis
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.scaling.levels import COLUMNS
from hopeful.scaling.tower import Tower

LABELS = {"distance": "distance to level $n+1$", "density": "density of ones", "stars": "stars"}
MOST_PLAIN_STARS = 1000
MOST_DOTS = 30


def plot_levels(table: Table, ax: Axes | None = None, column: str = "distance") -> list[Line2D]:
    """Plot one column of `levels` against the level.

    Distances have a logarithmic scale, and beside them a line that halves at each level, as they
    do when the levels settle. A distance of 0 is a triangle on the axis.

    Parameters
    ----------
    table : Table
        What `levels` returned.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, on a new pyplot figure.
    column : {"distance", "density", "stars"}, optional
        What to plot.

    Returns
    -------
    list of matplotlib.lines.Line2D
        The column first, and then any line to compare it with.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from hopeful import levels
    >>> (stars,) = plot_levels(levels(Tower(), "0..3"), Figure().subplots(), "stars")
    >>> stars.get_ydata().tolist()
    [0.0, 30.0, 72.0, 72.0]
    """
    if instance_of("table", table, Table, "the table of levels").names != COLUMNS:
        raise InputError("table must be the one that levels returns")
    column, columns = one_of("column", column, LABELS), table.columns()
    values = dict(zip(columns["level"], columns[column], strict=True))
    limit = values.pop("limit", None)
    if not values or None in values.values():
        raise InputError(f"no finite level of this table has {column} to plot")
    ax = axes_or_new(ax)
    inks, largest = inks_of(ax), max(values.values())
    look: dict[str, Any] = {
        "color": inks.ink,
        "lw": 0.8,
        "ms": 3.5,
        "marker": "o" * (len(values) <= MOST_DOTS),
    }
    if largest > (0 if column == "distance" else MOST_PLAIN_STARS):
        exponents = {level: exact_log2(value) for level, value in values.items() if value}
        first, last = min(exponents), max(exponents)
        halving = [exponents[first], exponents[first] - (last - first)] * (column == "distance")
        scale = LogScale.on(ax, [*exponents.values(), *halving])
        lines = ax.plot(list(exponents), scale.heights(exponents.values()), **look)
        if halving and first < last:
            heights = scale.heights(halving)
            lines += ax.plot([first, last], heights, "--", c=inks.accent, lw=0.8, label="halving")
        if zeros := [level for level in values if level not in exponents]:
            on_axis: dict[str, Any] = {
                "transform": ax.get_xaxis_transform(),
                "clip_on": False,
                "ms": 4,
            }
            lines += ax.plot(zeros, [0] * len(zeros), "v", c=inks.ink, label="zero", **on_axis)
    else:
        lines = ax.plot(list(values), list(map(float, values.values())), **look)
        if column == "stars":
            ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        if limit is not None:
            lines.append(ax.axhline(float(limit), ls="--", c=inks.accent, lw=0.8, label="limit"))
    level_axis(ax)
    ax.set_ylabel(LABELS[column])
    if len(lines) > 1:
        ax.legend(handlelength=1.6)
    return lines


def draw_levels(page: Page, tower: Tower, table: Table) -> None:
    """A panel for each column: in a row where they fit, and otherwise one under another."""
    shown = [column for column in LABELS if column != "stars" or tower.rule.has_tiles]
    in_row = page.columns(len(shown), 16) == len(shown)
    axes = page.subplots(1, len(shown)) if in_row else page.subplots(len(shown), sharex=True)
    for column, ax in zip(shown, axes, strict=True):
        plot_levels(table, ax, column)
        if not in_row:
            ax.label_outer()
    rule = f"rule {tower.rule}" + ", $B$ scaled" * tower.scale_blocking
    page.suptitle(rule if tower.has_limit else f"{rule}: numerical evidence")
    page.set_figheight(page.em * (19 if in_row else 5 + 11.5 * len(shown)))
