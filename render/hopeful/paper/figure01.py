from collections.abc import Sequence
from itertools import cycle

from matplotlib.figure import Figure

from hopeful.automaton.start import Start
from hopeful.draw.mpl.axes import plot
from hopeful.draw.mpl.style import page
from hopeful.paper.names import ca_name
from hopeful.scaling.tower import Tower

TITLE = "Four rules with blocking"
NOTES = """The first two start from a single one. The others start from `random:48` with seed 4,
with zeros outside. Each panel has 48 rows. The last rule dies out here, but not from every start:
see `hopeful survey`."""


def draw(
    rules: Sequence[str] = ("2,0,1,1", "2,1,1,1", "2,3,3,3", "2,4,4,5"),
    starts: Sequence[str] = ("single", "single", "random:48", "random:48"),
    seed: int = 4,
    steps: int = 48,
) -> Figure:
    figure = page(1.95)
    axes = figure.subplots(1, len(rules), sharey=True, squeeze=False)[0]
    for ax, rule, start in zip(axes, rules, cycle(starts)):
        tower = Tower(rule, Start.parse(start, seed))
        plot(tower, ax, x=(-2, steps * (tower.rule.gamma - 1) + 2), steps=steps, vector=True)
        ax.set(title=ca_name(tower.rule, in_full=True), ylabel="$t$")
        ax.label_outer()
    return figure
