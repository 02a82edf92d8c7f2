from dataclasses import replace

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.grid import panels
from hopeful.draw.mpl.page import Page
from hopeful.game.solver import Game
from hopeful.paper import board
from hopeful.paper.names import game_name, game_text, start_text


def draw(page: Page, rule: Rule, start: Start, at: Triangle) -> str:
    game = Game(rule, start)
    board.require_move(game, at)
    move, cells = game.best_move(at), "cell" if rule.blocking == 1 else "cells"
    stages = {
        rf"$A$ proposes a window of $\delta = {rule.delta}$": replace(
            move, blocked=(), triangle=None
        ),
        f"$B$ blocks at most $b = {rule.blocking}$ {cells}": replace(move, triangle=None),
        "$A$ places the next triangle" if move.triangle else "$A$ cannot move": move,
    }
    axes, x = panels(page, 3), board.columns_round(game, at, move)
    for ax, (title, stage) in zip(axes, stages.items(), strict=True):
        board.draw_board(ax, game, at, x, move=stage)
        ax.set_title(title)
    board.arrange_boards(page, axes, game_name(rule), board.board_key(page))
    return f"""The paper gives only δ and b; here {game_text(rule)}. The move is the solver's best
        from {at}, over the obstacles {start_text(start)}."""
