from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.grid import panels
from hopeful.draw.mpl.page import Page
from hopeful.game.moves import Move
from hopeful.game.solver import Game
from hopeful.paper import board
from hopeful.paper.names import game_name, game_text, start_text


def draw(page: Page, rule: Rule, start: Start, at: Triangle) -> str:
    game = Game(rule, start)
    board.require_move(game, at)
    axes, x = panels(page, 3), board.columns_round(game, at)
    board.draw_board(axes[0], game, at, x, support=False)
    board.draw_board(axes[1], game, at, x)
    board.draw_board(axes[2], game, at, x, move=Move(game.best_window(at), (), None))
    titles = "a triangle", "its support", rf"a window of $\delta = {rule.delta}$"
    for ax, title in zip(axes, titles, strict=True):
        ax.set_title(title)
    key = board.board_key(page, "blocked", "next triangle")
    board.arrange_boards(page, axes, game_name(rule), key)
    return f"""The triangle is {at}, over the obstacles {start_text(start)}, with {game_text(rule)};
        the window is the solver's. The paper's text says ℓ=r=2, which makes δ=6; but then b=3
        blocks no window over its obstacles, contrary to its Figure 6. So by default this figure and
        the next keep Figure 4's δ=4, with ℓ=r=1."""
