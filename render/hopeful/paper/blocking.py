from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.errors import InputError
from hopeful.draw.mpl.axes import RoomyTicks, draw_view
from hopeful.draw.mpl.grid import arrange, in_rows, label_outer, panels
from hopeful.draw.mpl.keys import PageKey
from hopeful.draw.mpl.page import Page, inks_of
from hopeful.paper.diagrams import view_on
from hopeful.paper.names import ca_name, start_text
from hopeful.scaling.tower import Tower


def draw(page: Page, rule: Rule, start: Start, levels: Sequence[int | None], steps: int) -> str:
    if not rule.blocking or None in levels:
        raise InputError("it compares levels with blocking: give a rule with B > 0, and no limit")
    towers = {"fixed": Tower(rule, start), "scaled": Tower(rule, start, scale_blocking=True)}
    finite, x = [level or 0 for level in levels], towers["fixed"].window(steps=steps).x
    distances = {
        kind: [float(tower.distance(n, n + 1, x=x, steps=steps)) for n in range(max(finite) + 1)]
        for kind, tower in towers.items()
    }
    columns, rows = page.columns(len(levels), 9), list[Sequence[Axes]]()
    for tower in towers.values():
        axes = panels(page, len(levels))
        for ax, level in zip(axes, finite, strict=True):
            # Deep levels with blocking have too many corners for polygons.
            draw_view(view_on(ax, tower, level, x=x, steps=steps), ax).set_rasterized(level > 2)
            ax.set_title(f"$n = {level}$, $B = {tower.rule_at(level).blocking}$")
        rows += in_rows(axes, columns)
    label_outer(rows)
    (plot,) = panels(page, 1)
    plot.set_box_aspect(max(0.22, 9 / page.ems))
    heading = f"{ca_name(rule)}: $B$ fixed, and then $B$ doubled at each level $n$"
    arrange(page, [*rows, [plot] * columns], heading, PageKey(_plot(plot, distances)))
    fixed, scaled = (f"{each[-1]:.1%}" for each in distances.values())
    return f"""Rule ({rule}), for {steps} rows from {start_text(start)}. Above, B stays
        {rule.blocking}; below, it doubles with L and R (`--scale-blocking`). The plot gives the
        share of the window on which a level differs from the next: at level {max(finite)} it is
        {fixed} with B fixed, and {scaled} with B scaled. This is numerical evidence: no limit is
        known for any rule with blocking."""


def _plot(ax: Axes, distances: dict[str, list[float]]) -> list[Line2D]:
    inks, lines = inks_of(ax), []
    for (kind, shares), style in zip(distances.items(), ("s--", "o-"), strict=True):
        colour = inks.ink if kind == "scaled" else inks.accent
        percents = [100 * share for share in shares]
        lines += ax.plot(percents, style, color=colour, lw=0.8, ms=3.5, label=f"$B$ {kind}")
    RoomyTicks.put_on(ax)
    ax.set(xlabel="level $n$", ylabel="% of area")
    ax.set_title("numerical evidence: where levels $n$ and $n + 1$ differ")
    ax.set_ylim(0, 1.15 * ax.dataLim.y1 or 1)
    ax.spines[["top", "right"]].set_visible(False)
    return lines
