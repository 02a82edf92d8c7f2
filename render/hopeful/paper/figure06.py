from collections.abc import Sequence

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.grid import panels
from hopeful.draw.mpl.page import Page
from hopeful.game.solver import Game
from hopeful.paper import board
from hopeful.paper.names import game_name, game_text, start_text


def draw(page: Page, rules: Sequence[Rule], start: Start, at: Triangle) -> str:
    games = [Game(rule, start) for rule in rules]
    for game in games:
        board.require_move(game, at)
    shared = {game_name(rule, with_blocking=False) for rule in rules}
    axes, outcomes = panels(page, len(games)), []
    for ax, game in zip(axes, games, strict=True):
        move, rule = game.best_move(at), game.rule
        board.draw_board(ax, game, at, board.columns_round(game, at, move), move=move)
        wins = f"the {'next' if game.outcome(at) == 'N' else 'previous'} player wins"
        own = f"$b = {rule.blocking}$" if len(shared) == 1 else game_name(rule)
        ax.set_title(f"{own}: {wins}")
        outcomes.append(f"With {game_text(rule)}, {wins}.")
    board.arrange_boards(page, axes, min(shared) if len(shared) == 1 else "", board.board_key(page))
    return f"""The position {at}, over the obstacles {start_text(start)}. The windows, the blocks
        and the outcomes come from the solver. {" ".join(outcomes)}"""
