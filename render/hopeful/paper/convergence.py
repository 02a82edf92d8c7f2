from fractions import Fraction

from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule
from hopeful.core.errors import InputError
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.stars import CHAIN_COLOUR, LIMIT_COLOUR, plot_convergence
from hopeful.draw.mpl.style import page
from hopeful.draw.view import View
from hopeful.scaling.tower import Tower

TITLE = "A star converges"
NOTES = """The first chain of Figure 8's tower that begins at level 1. On the left is the limit
diagram, with the right angle of each star marked where it was born. Its distance to the limit point
halves at each level, as the formula in the proof of Theorem 3 says."""


def draw(rule: Rule | str = "1,1", start: str = "ones:0,5..9,11", depth: int = 11) -> Figure:
    tower, figure = Tower(rule, start), page(3.0)
    star = next((star for star in tower.stars(1, x=tower.window().x) if star.fertile), None)
    if star is None or star.limit is None:
        raise InputError("this tower has no fertile star at level 1 in its first 32 rows")
    (x, y), edge = star.limit, Fraction(1, 4)
    view = View.of(tower, None, x=(x - edge, x + 2), y=(max(Fraction(0), y - edge), y + 2))
    left, right = figure.subplots(1, 2, width_ratios=(1, 1.2))
    draw_view(view, left, vector=True)
    chain = star.chain(depth)
    xs, ys = [(s.x + 1) / 2**s.level for s in chain], [s.y / 2**s.level for s in chain]
    left.plot(xs, ys, "o-", color=CHAIN_COLOUR, ms=3.5, lw=0.6)
    left.plot(float(x), float(y), "o", color=LIMIT_COLOUR, ms=3.5)
    beside = {"xytext": (5, -6), "textcoords": "offset points", "color": "white"}
    for link, place in zip(chain[:4], zip(xs, ys, strict=True), strict=False):
        left.annotate(
            f"$n = {link.level}$", place, **beside, bbox={"fc": view.palette.ink, "lw": 0, "pad": 1}
        )
    left.annotate(f"limit $({x}, {y})$", (float(x), float(y)), **beside | {"xytext": (5, -10)})
    plot_convergence(tower, star, depth, right)
    return figure
