from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from hopeful.automaton.rule import Rule
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.style import page
from hopeful.draw.view import View
from hopeful.paper.names import ca_name
from hopeful.scaling.tower import Tower

TITLE = "One doubling"
NOTES = """CA(1,1), scaled, in yellow over CA(2,2) in blue, for 32 rows; cells that are ones in both
are dark blue. The newborn stars are ringed. The second start is the first one doubled: 0, 1,
10..19, 22, 23, where the caption prints 5..19."""


def draw(
    rule: Rule | str = "1,1", start: str = "ones:0,5..9,11", level: int = 0, steps: int = 32
) -> Figure:
    view = View.of(Tower(rule, start), level + 1, steps=steps, overlay=level, stars=True)
    figure = page(4.6)
    ax = figure.subplots()
    draw_view(view, ax, vector=True)
    coarse, fine = (ca_name(view.tower.rule.at_level(n)) for n in (level, level + 1))
    star = Line2D([], [], ls="", marker="o", mfc="none", ms=7, color=view.palette.accent)
    labels = [f"ones of {coarse} only", f"ones of {fine} only", "ones of both", "a newborn star"]
    handles = [*(Patch(color=colour) for colour in view.palette.overlay), star]
    ax.legend(handles, labels, loc="lower right", frameon=True, framealpha=1, edgecolor="none")
    ax.set_ylabel("$t$")
    return figure
