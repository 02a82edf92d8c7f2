"""A game in words: explanations, and a match between a person and the perfect player."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.text import parse_integer
from hopeful.core.triangle import Triangle
from hopeful.core.window import length
from hopeful.game.moves import Move, span_text
from hopeful.game.solver import Game

Answer = TypeVar("Answer")
ROWS_SHOWN, COLUMNS_SHOWN = 12, 19
LEGEND = "▲ triangle   ~ support   ○ window   × blocked   █ obstacle"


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
            f"have their tops at {_listed(good)}, and at most {most} can be blocked. "
            f"With {_listed(move.blocked)} blocked, place {move.triangle}."
        )
    safe = game.ca_safe(triangle)
    agreement = "as Theorem 1 says" if safe == (outcome == "P") else "contrary to Theorem 1"
    winner = "previous" if outcome == "P" else "next"
    return (
        f"{triangle} is {outcome}: the {winner} player wins.\n{reason}\n"
        f"It is {'' if safe else 'not '}CA-safe, {agreement}."
    )


def board_text(
    game: Game, triangle: Triangle, window: range = range(0), blocked: Collection[int] = ()
) -> str:
    """The rows from just above the triangle's base downward, and always row 0."""
    support = game.support(triangle)
    margin = max(1, (COLUMNS_SHOWN - len(support)) // 2)
    columns = range(support.start - margin, support.stop + margin)
    top = min(triangle.top[1], triangle.y + ROWS_SHOWN // 3)
    rows = sorted({0, *range(max(0, top - ROWS_SHOWN + 1), top + 1)}, reverse=True)
    obstacles = dict(zip(columns, game.start.cells(columns), strict=True))

    def mark(x: int, y: int) -> str:
        if y >= triangle.y and x in triangle.row(y, game.rule.gamma):
            return "▲"
        if y == 0 and obstacles[x]:
            return "█"
        if y == triangle.y - 1 and x in support:
            return "×" if x in blocked else "○" if x in window else "~"
        return "·"

    width = 1 + max(2, *(len(str(x)) for x in (columns[0], columns[-1])))
    lines = [f"{y:>4} │" + "".join(f"{mark(x, y):>{width}}" for x in columns) for y in rows]
    if len(rows) > 1 and rows[-2] > 1:
        lines.insert(-1, "   ⋮ │")
    return "\n".join(["", *lines, "     └" + "".join(f"{x:>{width}}" for x in columns), ""])


class Match:
    """`ask` shows a prompt and returns a line, or raises EOFError. `say` shows text."""

    def __init__(
        self, game: Game, ask: Callable[[str], str] = input, say: Callable[[str], None] = print
    ) -> None:
        self.game, self.ask, self.say = game, ask, say

    def play(self, triangle: Triangle, person_first: bool = True) -> bool | None:
        """Play to the end. Return whether the person won, or None if they left."""
        limits.PLAYED_COLUMNS.check(length(self.game.support(triangle)))
        self.game.prepare(triangle)
        self.say(f"Whoever cannot place a triangle loses. Type hint or quit at any time.\n{LEGEND}")
        persons_turn = person_first
        try:
            while triangle.y:
                self.say(board_text(self.game, triangle))
                placed = self._persons_move(triangle) if persons_turn else self._reply(triangle)
                if placed is None:
                    break
                triangle, persons_turn = placed, not persons_turn
            else:
                self.say(board_text(self.game, triangle))
        except EOFError:
            self.say("\nGoodbye.")
            return None
        self.say("You have no move: I win." if persons_turn else "I have no move: you win!")
        return not persons_turn

    def _persons_move(self, triangle: Triangle) -> Triangle | None:
        game, delta = self.game, self.game.rule.delta
        support, best = game.support(triangle), game.best_window(triangle)

        def read_window(numbers: list[int]) -> range:
            if not numbers or numbers[1:] not in ([], [numbers[0] + delta - 1]):
                raise InputError(f"give the first of the window's {delta} cells")
            game.check_window(triangle, window := range(numbers[0], numbers[0] + delta))
            return window

        window = self._answer(
            f"Propose a window of {delta}: its first cell, {span_text(support[: 1 - delta])}",
            read_window,
            f"{best.start} wins"
            if game.outcome(triangle) == "N"
            else f"all lose; try {best.start}",
        )
        blocked = game.best_block(triangle, window)
        self.say(f"I block {_listed(blocked)}.\n{board_text(game, triangle, window, blocked)}")
        suggestion = game.best_placement(triangle, window, blocked)
        if suggestion is None:
            return None

        def read_triangle(numbers: list[int]) -> Triangle:
            if len(numbers) != 2:
                raise InputError("give two numbers: the top's x, and the height")
            placed = Triangle(numbers[0], triangle.y - numbers[1], numbers[1])
            game.check_move(triangle, Move(window, blocked, placed))
            return placed

        choice = f"{suggestion.x} {suggestion.h}"
        hint = f"{choice} wins" if game.outcome(suggestion) == "P" else f"all lose; try {choice}"
        return self._answer(
            "Place a triangle: the x of its top, and its height", read_triangle, hint
        )

    def _reply(self, triangle: Triangle) -> Triangle | None:
        game = self.game
        window = game.best_window(triangle)
        self.say(f"I propose {span_text(window)}.\n{board_text(game, triangle, window)}")

        def read_block(numbers: list[int]) -> list[int]:
            game.check_block(window, numbers)
            return numbers

        blocked: list[int] = []
        if game.rule.blocking:
            best = " ".join(map(str, game.best_block(triangle, window))) or "nothing"
            hint = f"block {best}" if game.outcome(triangle) == "P" else f"all lose; try {best}"
            prompt = f"Block at most {game.rule.blocking}: their x, or Enter for none"
            blocked = self._answer(prompt, read_block, hint)
        placed = game.best_placement(triangle, window, blocked)
        if placed:
            self.say(f"I place {placed}.")
        return placed

    def _answer(self, prompt: str, read: Callable[[list[int]], Answer], hint: str) -> Answer:
        while (line := self.ask(f"{prompt} > ").strip().lower()) not in ("q", "quit", "exit"):
            if line in ("h", "hint", "?", "help"):
                self.say(f"Hint: {hint}.")
                continue
            words = re.split(r"[\s,]+|\.\.", line) if line not in ("", "none", "nothing") else []
            try:
                return read([parse_integer(word) for word in words])
            except InputError as error:
                self.say(f"Not allowed: {error}.")
        raise EOFError


def _listed(cells: Collection[int]) -> str:
    shown = ", ".join(map(str, list(cells)[:12])) or "nothing"
    return shown if len(cells) <= 12 else f"{shown} and {len(cells) - 12} more"
