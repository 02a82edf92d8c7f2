from collections.abc import Sequence

from matplotlib.figure import Figure

from hopeful.draw.mpl.axes import plot
from hopeful.draw.mpl.style import page
from hopeful.paper.names import ca_name
from hopeful.scaling.tower import Tower

TITLE = "Two towers"
NOTES = """Levels 0 to 3 of (L,R) = (0,1) and (1,2), in the same normalized frame of 24 rows. The
start has ones at x ≥ 0, as the text says: the caption's x ≥ 1 is not fixed by doubling, and moves
each picture by one cell."""


def draw(
    rules: Sequence[str] = ("0,1", "1,2"),
    start: str = "step",
    levels: Sequence[int | None] = (0, 1, 2, 3),
    steps: int = 24,
) -> Figure:
    figure = page(0.3 + 1.55 * len(rules))
    axes = figure.subplots(len(rules), len(levels), sharex=True, sharey=True, squeeze=False)
    for row, rule in zip(axes, rules, strict=True):
        tower = Tower(rule, start)
        for ax, level in zip(row, levels, strict=True):
            plot(
                tower,
                ax,
                level=level,
                x=(-1, steps * (tower.rule.gamma - 1) + 2),
                steps=steps,
                vector=True,
            )
            ax.set_title("the limit" if level is None else ca_name(tower.rule.at_level(level)))
            ax.set(xlabel="$x/2^n$", ylabel="$t/2^n$")
            ax.label_outer()
    return figure
