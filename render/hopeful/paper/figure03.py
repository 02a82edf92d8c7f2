from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.cells import label
from hopeful.draw.mpl.style import page
from hopeful.game.moves import Referee
from hopeful.paper.board import draw_board

TITLE = "A play triangle and its support"
NOTES = "γ=2, ℓ=r=2 and height 5, as in the caption."


def draw(rule: Rule | str = "2,2,2,0", height: int = 5) -> Figure:
    game, triangle, figure = Referee(rule, "ones:"), Triangle(0, 3, height), page(2.1, 5.5)
    alone, supported = figure.subplots(1, 2)
    for ax in (alone, supported):
        draw_board(ax, game, triangle, support=ax is supported, lowest=1, margin=1)
        label(ax, triangle, "$T$", game.rule.gamma, color="white", size=12)
    corner = {"ha": "center", "va": "center_baseline"}
    alone.plot(triangle.x, triangle.y, "o", color="white", ms=3)
    alone.text(triangle.x + 0.65, triangle.y, "$(x, y)$", **corner | {"ha": "left"})
    support = game.support(triangle)
    for name, cells in (
        (r"\ell", support[: game.rule.left]),
        ("r", support[::-1][: game.rule.right]),
    ):
        if cells:
            ends = [(min(cells) - 0.5, triangle.y - 1.7), (max(cells) + 0.5, triangle.y - 1.7)]
            bracket = {
                "arrowstyle": "|-|,widthA=0.2,widthB=0.2",
                "lw": 0.7,
                "shrinkA": 0,
                "shrinkB": 0,
            }
            supported.annotate("", *ends, arrowprops=bracket)
            supported.text(sum(cells) / len(cells), triangle.y - 2.1, f"${name}$", **corner)
    alone.set_title(f"the triangle $T(x, y, {height})$")
    supported.set_title("with its support")
    return figure
