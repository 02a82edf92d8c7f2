from collections.abc import Sequence

from matplotlib.figure import Figure

from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.style import page
from hopeful.game.solver import Game
from hopeful.paper.board import draw_board

TITLE = "Blocking in the final move"
NOTES = """The position of Figure 5, with δ=4. The windows, the blocks and the outcomes come from
the solver. With b=2 a free cell is left for a triangle of one cell; with b=3 none is, in any
window."""


def draw(
    rules: Sequence[str] = ("2,1,1,2", "2,1,1,3"),
    start: str = "ones:2,6,9",
    at: tuple[int, int, int] = (8, 1, 5),
) -> Figure:
    triangle, figure = Triangle(*at), page(1.9, 5.2)
    for ax, rule in zip(figure.subplots(1, len(rules), squeeze=False)[0], rules, strict=True):
        game = Game(rule, start)
        draw_board(ax, game, triangle, move=game.best_move(triangle))
        winner = {"N": "next", "P": "previous"}[game.outcome(triangle)]
        ax.set_title(f"$b = {game.rule.blocking}$: the {winner} player wins")
    return figure
