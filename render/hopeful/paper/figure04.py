from dataclasses import replace

from matplotlib.figure import Figure

from hopeful.automaton.rule import Rule
from hopeful.core.triangle import Triangle
from hopeful.draw.mpl.style import page
from hopeful.game.solver import Game
from hopeful.paper.board import draw_board

TITLE = "The move discussion"
NOTES = """δ=4 is taken as γ=2 and ℓ=r=1, with b=2. The move is the solver's best from T(8,5,3)
over the obstacles 2, 6 and 9."""


def draw(
    rule: Rule | str = "2,1,1,2", start: str = "ones:2,6,9", at: tuple[int, int, int] = (8, 5, 3)
) -> Figure:
    game, triangle, figure = Game(rule, start), Triangle(*at), page(1.85)
    move = game.best_move(triangle)
    stages = {
        "A proposes a window": replace(move, blocked=(), triangle=None),
        f"B blocks at most $b = {game.rule.blocking}$ cells": replace(move, triangle=None),
        "A places a triangle": move,
    }
    for ax, (title, stage) in zip(figure.subplots(1, 3), stages.items(), strict=True):
        draw_board(ax, game, triangle, move=stage)
        ax.set_title(title)
    return figure
