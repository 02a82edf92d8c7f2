"""Perfect play."""

from collections.abc import Collection
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import evolve
from hopeful.automaton.line import light_cone
from hopeful.core import limits
from hopeful.core.diagram import Diagram
from hopeful.core.errors import whole_number
from hopeful.core.runs import all_in_window, window_sums
from hopeful.core.triangle import Triangle
from hopeful.core.window import Bounds, cell_ranges
from hopeful.game.board import Board, solve
from hopeful.game.moves import Move, Referee


class Game(Referee):
    """The triangle game, solved from its own rules and not from the automaton.

    >>> game = Game("2,0,1,1", "single")
    >>> game.outcome(Triangle(x=1, y=4, h=1)), game.ca_safe(Triangle(x=1, y=4, h=1))
    ('P', False)
    """

    _solved: Board | None = None

    def board(self, x: Bounds, y: Bounds) -> Board:
        x, y = cell_ranges(x, y)
        if self._solved is None or not self._solved.holds(x, y):
            self._solved = solve(self.rule, self.start, x, y)
        return self._solved.part(x, y)

    def outcome(self, triangle: Triangle) -> Literal["P", "N"]:
        """Who wins from `triangle`: the previous player, who placed it, or the next."""
        return "P" if self.winning_window(triangle) is None else "N"

    def outcomes(self, x: Bounds, y: Bounds, h: int = 1) -> Diagram:
        """Cell (x, y) is 0 if T(x, y, h) is P, and 1 if it is N or covers an obstacle."""
        (x, y), base = cell_ranges(x, y), (whole_number("h", h, 1) - 1) * (self.rule.gamma - 1) + 1
        limits.BASE.check(base)
        guarded = self.board(range(x.start - base + 1, x.stop), y).guarded
        return Diagram((~all_in_window(guarded, base)).view(np.uint8), x, y)

    def tops(self, x: Bounds, y: Bounds) -> Diagram:
        """Cell (x, y) is 0 if a P-position has its top there. The paper says this is the CA."""
        board = self.board(x, y)
        return Diagram((~board.good).view(np.uint8), board.x, board.y)

    def ca_safe(self, triangle: Triangle) -> bool:
        """Whether the automaton's windows under the base each hold at most B zeros.

        That makes the base zero, and with it the whole triangle.
        """
        is_legal = self.covered_obstacle(triangle) is None
        if triangle.y == 0:
            return is_legal
        below = evolve(self.rule, self.start, self.support(triangle), (triangle.y - 1, triangle.y))
        return bool(window_sums(below.cells == 0, self.rule.delta).max() <= self.rule.blocking)

    def winning_window(self, triangle: Triangle) -> range | None:
        """A window with more good cells than can be blocked, if there is one."""
        self.check_position(triangle)
        if triangle.y == 0:
            return None
        window = self.best_window(triangle)
        return window if len(self.good_cells(triangle, window)) > self.rule.blocking else None

    def best_window(self, triangle: Triangle) -> range:
        """The first window with the most good cells."""
        support, delta = self.support(triangle), self.rule.delta
        self.check_window(triangle, support[:delta])
        first = int(window_sums(self._good(triangle, support), delta).argmax())
        return support[first : first + delta]

    def good_cells(self, triangle: Triangle, window: range) -> list[int]:
        """The cells of `window` at which some P-position has its top."""
        self.check_window(triangle, window)
        return [window[i] for i in np.flatnonzero(self._good(triangle, window))]

    def best_block(self, triangle: Triangle, window: range) -> tuple[int, ...]:
        """As many of the good cells as may be blocked. From a P-position, that is all of them."""
        return tuple(self.good_cells(triangle, window)[: self.rule.blocking])

    def winning_triangle(
        self, triangle: Triangle, window: range, blocked: Collection[int] = ()
    ) -> Triangle | None:
        """The smallest P-position under the first good cell that is not blocked, if any."""
        self.check_block(window, blocked)
        x = next((x for x in self.good_cells(triangle, window) if x not in blocked), None)
        if x is None:
            return None
        tallest = Triangle(x, 0, triangle.y)
        guarded = self.board(tallest.base(self.rule.gamma), range(triangle.y)).guarded
        heights = range(1, triangle.y + 1)
        h = next(h for h in heights if guarded[-h, -(h - 1) * (self.rule.gamma - 1) - 1 :].all())
        return Triangle(x, triangle.y - h, h)

    def best_placement(
        self, triangle: Triangle, window: range, blocked: Collection[int] = ()
    ) -> Triangle | None:
        """A winning triangle; failing that a single cell, to leave the most room for a mistake."""
        winning = self.winning_triangle(triangle, window, blocked)
        return winning or next(self.placements(triangle, window, blocked), None)

    def best_move(self, triangle: Triangle) -> Move:
        """The next turn, with both players at their best."""
        window = self.best_window(triangle)
        blocked = self.best_block(triangle, window)
        return Move(window, blocked, self.best_placement(triangle, window, blocked))

    def best_line(self, triangle: Triangle) -> list[Move]:
        """Best play to the end of the game."""
        self.prepare(triangle)
        line: list[Move] = []
        position: Triangle | None = triangle
        while position and position.y:
            line.append(self.best_move(position))
            position = line[-1].triangle
        return line

    def prepare(self, triangle: Triangle) -> None:
        """Solve at once every cell that a game from `triangle` can reach."""
        self.check_position(triangle)
        limits.PLAYED_ROWS.check(triangle.y)
        reach = light_cone(self.rule, triangle.base(self.rule.gamma), triangle.y)
        self.board(reach, range(triangle.y + 1))

    def _good(self, triangle: Triangle, cells: range) -> NDArray[np.bool_]:
        good: NDArray[np.bool_] = self.board(cells, (triangle.y - 1, triangle.y)).good[0]
        return good
