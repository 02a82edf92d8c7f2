from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule, as_rule
from hopeful.automaton.start import Start
from hopeful.draw.mpl.cells import INK, ORANGE, fill, ones_of, squared_paper
from hopeful.draw.mpl.style import page
from hopeful.paper.names import ca_name
from hopeful.scaling.tower import Tower

TITLE = "When a star is born"
NOTES = """Runs of Δ-2, Δ-1 and Δ ones under (L,R) = (1,1), each with the next row, and below them
their doubles under (2,2). Only the middle run bears a star, in orange. The zeros over the longest
run are the base of a triangle that was there before."""


def draw(rule: Rule | str = "1,1") -> Figure:
    rule, figure = as_rule(rule), page(1.45)
    axes = figure.subplots(2, 3, height_ratios=(4, 3))
    for (coarse, fine), shortfall in zip(axes.T, (2, 1, 0), strict=True):
        tower = Tower(rule, Start.ones([range(rule.delta - shortfall)]))
        for level, ax in enumerate((coarse, fine)):
            x, y = range(-1 << level, rule.delta + 2 << level), range(2 + level)
            squared_paper(ax, x, y)
            fill(ax, ones_of(tower.cells(level, x, y)), INK)
        fill(fine, [(star.x, star.y) for star in tower.stars(1, steps=1)], ORANGE)
        coarse.set_title(rf"$\Delta{f' - {shortfall}' if shortfall else ''}$ ones")
    for level, ax in enumerate(axes[:, 0]):
        ax.set_ylabel(ca_name(rule.at_level(level)), labelpad=4)
    return figure
