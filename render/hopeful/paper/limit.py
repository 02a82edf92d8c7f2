from collections.abc import Sequence
from fractions import Fraction

from matplotlib.figure import Figure

from hopeful.draw.layout import natural_size
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.keys import draw_key
from hopeful.draw.mpl.style import page
from hopeful.draw.view import View
from hopeful.scaling.focus import central_limit_point
from hopeful.scaling.tower import Tower

TITLE = "The limit diagram in its four cases"
NOTES = """Ones at x ≥ 0 and 8 rows, with each triangle coloured by the level at which it was born,
down to level 6. The insets enlarge the unit square in which a chain of stars runs down to its limit
point, at the lower left corner."""


def draw(
    rules: Sequence[str] = ("1,1", "0,1", "1,0", "0,0"), start: str = "step", steps: int = 8
) -> Figure:
    figure, depth = page(6.0), 6
    axes = figure.subplots(2, -(-len(rules) // 2), sharex=True, sharey=True, squeeze=False)
    for ax, rule in zip(axes.flat, rules, strict=False):
        tower = Tower(rule, start)
        x = (-Fraction(1, 2), steps + Fraction(3, 2))
        view = View.of(tower, None, x=x, steps=steps, colour="birth")
        size = natural_size(view.window, (steps + 2) << depth - 1)
        draw_view(view, ax, size, vector=True)
        law = ("stay fixed", "double", "triple")[tower.growth - 1]
        ax.set_title(f"$L = {tower.rule.left}$, $R = {tower.rule.right}$: star counts {law}")
        ax.label_outer()

        px, py = central_limit_point(tower, view.window)
        inset = ax.inset_axes((0.66, 0.04, 0.31, 0.31 * (steps + 2) / steps))
        square = View.of(tower, None, x=(px, px + 1), y=(py, py + 1), colour="birth")
        draw_view(square, inset, (1 << depth - 1,) * 2, vector=True)
        inset.set(xticks=[], yticks=[], xlabel="", ylabel="")
        inset.spines[:].set(color="#56a8dc", linewidth=0.9)
        ax.indicate_inset_zoom(inset, edgecolor="#56a8dc", alpha=1, linewidth=0.9)
    draw_key(figure, axes, view, size, location="bottom", shrink=0.45, pad=0.02)
    return figure
