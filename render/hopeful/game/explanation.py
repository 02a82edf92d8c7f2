"""The game in words: its rules, who wins a position, and where a game was lost."""

from collections.abc import Collection, Sequence
from textwrap import fill
from typing import NamedTuple

from hopeful.automaton.evolution import evolve
from hopeful.core.triangle import Triangle
from hopeful.game.moves import span_text
from hopeful.game.solver import Game
from hopeful.game.text_board import LINE_LENGTH, SHADE, Position, TextBoard

COMMANDS = "Type help for the rules, hint for a best move, undo, or quit."


class Choice(NamedTuple):
    """One of a person's answers: a window, the cells to block, or a triangle."""

    before: Position
    after: Position


def rules_text(game: Game) -> str:
    """The same whatever the position, so that it gives nothing away."""
    rule = game.rule
    blocks = (
        f"blocks at most {rule.blocking} of its cells (×)."
        if rule.blocking
        else "may block none of its cells under this rule."
    )
    return "\n".join(
        [
            _paragraph(
                "We take turns to place a triangle just under the last one (▲). Whoever cannot "
                "place one loses, so a triangle that stands on row 0 wins. A move has three steps:"
            ),
            _item(
                f"1. The mover proposes a window (○): {rule.delta} cells side by side, within the "
                "support (~), which is the stretch of cells in the row under the triangle."
            ),
            _item(f"2. The other player {blocks}"),
            _item(
                "3. The mover places a triangle of any height, with its top on a cell of the "
                "window that is not blocked. It hangs straight down from there, and each row is "
                f"{rule.gamma - 1} longer, to the left, than the row above. It may not cover an "
                "obstacle (█), or reach below row 0."
            ),
            _paragraph(
                "T(x,y,h) is the triangle of height h with its lower right corner at (x, y). "
                + COMMANDS
            ),
        ]
    )


def explain(game: Game, triangle: Triangle) -> str:
    """Who wins, why, and whether the automaton agrees."""
    outcome, most = game.outcome(triangle), game.rule.blocking
    if triangle.y == 0:
        reason = "It stands on row 0, so the next player has no move."
    elif outcome == "P":
        reason = (
            f"No window in its support {span_text(game.support(triangle))} has more than {most} "
            "cells that top a P-position, so all of them can be blocked."
        )
    else:
        move = game.best_move(triangle)
        good = game.good_cells(triangle, move.window)
        reason = (
            f"Propose the window {span_text(move.window)} of row {triangle.y - 1}. P-positions "
            f"have their tops at {listed(good)}, and at most {most} can be blocked. "
            f"With {listed(move.blocked)} blocked, place {move.triangle}."
        )
    safe = game.ca_safe(triangle)
    agreement = "as Theorem 1 says" if safe == (outcome == "P") else "contrary to Theorem 1"
    winner = "previous" if outcome == "P" else "next"
    return (
        f"{triangle} is {outcome}: the {winner} player wins.\n{reason}\n"
        f"It is {'' if safe else 'not '}CA-safe, {agreement}."
    )


def review(
    game: Game, board: TextBoard, choices: Sequence[Choice], end: Position, won: bool
) -> str:
    """Where the game was lost, and that position with the automaton laid under it."""
    first = end.triangles[0]
    mistakes = ((choice, _mistake(game, choice)) for choice in choices)
    choice, reason = next((pair for pair in mistakes if pair[1]), (None, ""))
    if choice:
        shown, verdict = choice.after, f"You lost the game at move {len(choice.before.triangles)}."
    elif won:
        shown, verdict = end, "The game was yours from the start, and you kept it at every move."
    else:
        shown, verdict = Position((first,)), "The game was lost before move 1: change sides."
        reason = _first_position(game, first)
    board = board.following(shown.triangles)
    tops = game.tops(board.x, board.y).cells
    differing = int((tops != evolve(game.rule, game.start, board.x, board.y).cells).sum())
    key = (
        f"The automaton of rule {game.rule}, grown from the obstacles, lies under the board: "
        f"{SHADE} is a one. A winning triangle can hang from a clear cell, a zero, and no other."
        if not differing
        else f"A winning triangle can hang from a clear cell, and from none that is shaded "
        f"({SHADE}). These are not quite the zeros and ones of the automaton, which differs in "
        f"{differing} of the cells shown: Theorem 1 fails for rule {game.rule}."
    )
    return "\n".join(
        [verdict, board.text(shown, tops), _paragraph(key), _paragraph(reason)]
    ).strip()


def listed(cells: Collection[int]) -> str:
    shown = ", ".join(map(str, list(cells)[:12])) or "nothing"
    return shown if len(cells) <= 12 else f"{shown} and {len(cells) - 12} more"


def _mistake(game: Game, choice: Choice) -> str:
    """Why this answer turned a won game into a lost one; or nothing, if it did not."""
    before, after = choice
    triangle, most = before.triangle, game.rule.blocking
    if after.triangle != triangle:
        better = game.winning_triangle(triangle, before.window, before.blocked)
        if not better or not (answer := game.winning_window(after.triangle)):
            return ""
        has_clear_top = after.triangle.x in game.good_cells(triangle, before.window)
        fault = "has the wrong height" if has_clear_top else "hangs from a shaded cell"
        return (
            f"Your triangle {after.triangle} {fault}: under it, "
            f"{_clear_cells(game, after.triangle, answer)}, and you could block "
            f"{most or 'none'}. The top {better.x} with height {better.h} would have won."
        )
    if not before.window:
        best = game.winning_window(triangle)
        if not best or len(game.good_cells(triangle, after.window)) > most:
            return ""
        return (
            f"You proposed the wrong cells: {_clear_cells(game, triangle, after.window)}, and "
            f"I could block {most or 'none'}. "
            f"But {_clear_cells(game, triangle, best)}: that would have won."
        )
    good = game.good_cells(triangle, before.window)
    if len(good) > most or set(good) <= set(after.blocked):
        return ""
    return (
        f"You blocked {listed(after.blocked)}, but {_clear_cells(game, triangle, before.window)}. "
        f"Blocking {listed(good)} would have won."
    )


def _first_position(game: Game, triangle: Triangle) -> str:
    if triangle.y == 0:
        return f"{triangle} stands on row 0."
    most = game.rule.blocking
    if window := game.winning_window(triangle):
        cells = _clear_cells(game, triangle, window)
        return f"From {triangle}, {cells}, and you could block {most or 'none'}."
    return f"No window under {triangle} has more clear cells than I could block, which is {most}."


def _clear_cells(game: Game, triangle: Triangle, window: range) -> str:
    good = game.good_cells(triangle, window)
    cells = f"{len(good)} clear cell{'s' * (len(good) > 1)} ({listed(good)})"
    return f"the window {span_text(window)} has {cells if good else 'no clear cell'}"


def _paragraph(text: str) -> str:
    return fill(text, LINE_LENGTH)


def _item(text: str) -> str:
    return fill(text, LINE_LENGTH, initial_indent="  ", subsequent_indent="     ")
