from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.style import page
from hopeful.game.moves import Move
from hopeful.game.solver import Game
from hopeful.paper.board import draw_board

TITLE = "Approaching the terminal level"
NOTES = """The triangle is T(8,1,5), over obstacles at 2, 6 and 9, and the window is the solver's.
The text says ℓ=r=2, which makes δ=6; but then b=3 blocks no window, contrary to Figure 6. So this
figure and the next keep Figure 4's δ=4, with ℓ=r=1."""


def draw(
    rule: Rule | str = "2,1,1,2", start: str = "ones:2,6,9", at: tuple[int, int, int] = (8, 1, 5)
) -> Figure:
    game, triangle, figure = Game(rule, start), Triangle(*at), page(1.65)
    first, second, third = figure.subplots(1, 3)
    draw_board(first, game, triangle, support=False)
    draw_board(second, game, triangle)
    draw_board(third, game, triangle, move=Move(game.best_window(triangle), (), None))
    first.set_title("a triangle above the obstacles")
    second.set_title("its support")
    third.set_title(rf"a window of $\delta = {game.rule.delta}$ cells")
    return figure
