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
from hopeful.core.triangle import Triangle, TriangleLike, as_triangle
from hopeful.core.window import Bounds, cell_ranges, contains, within
from hopeful.game.board import SolvedCells, solve
from hopeful.game.moves import Move, Referee


class Game(Referee):
    """The triangle game, solved from its own rules and not from the automaton.

    A position is *P* if the previous player, who placed it, wins, and *N* if the next player does.
    A cell is *good* if some P-position has its top there.

    Parameters
    ----------
    rule : Rule or str
        Its (Γ, L, R, B) are the game's (γ, ℓ, r, b).
    start : Start, str or array_like
        Its ones are the obstacles in row 0.

    Examples
    --------
    >>> game = Game("2,0,1,1", "single")
    >>> game.outcome(Triangle(x=1, y=4, h=1)), game.ca_safe(Triangle(x=1, y=4, h=1))
    ('P', False)
    """

    _solved: SolvedCells | None = None

    def board(self, x: Bounds, y: Bounds) -> SolvedCells:
        """Solve a rectangle of the board.

        Parameters
        ----------
        x, y : range or (int, int)
            The cells, with the upper ends left out.

        Returns
        -------
        SolvedCells
        """
        x, y = cell_ranges(x, y)
        solved = self._solved
        if solved is None or not (contains(solved.x, x) and contains(solved.y, y)):
            solved = self._solved = solve(self.rule, self.start, x, y)
        place = within(y, solved.y), within(x, solved.x)
        return SolvedCells(x, y, solved.guarded[place], solved.good[place])

    def outcome(self, triangle: TriangleLike) -> Literal["P", "N"]:
        """Say who wins from a position.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        {"P", "N"}
            The previous player, who placed it, or the next.
        """
        return "P" if self.winning_window(triangle) is None else "N"

    def outcomes(self, x: Bounds, y: Bounds, h: int = 1) -> Diagram:
        """Solve all the triangles of one height.

        Parameters
        ----------
        x, y : range or (int, int)
            The cells, with the upper ends left out.
        h : int, default 1
            The triangles' height.

        Returns
        -------
        Diagram
            Cell (x, y) is 0 if T(x, y, h) is P, and 1 if it is N or covers an obstacle.
        """
        (x, y), base = cell_ranges(x, y), (whole_number("h", h, 1) - 1) * (self.rule.gamma - 1) + 1
        limits.BASE.check(base)
        guarded = self.board(range(x.start - base + 1, x.stop), y).guarded
        return Diagram((~all_in_window(guarded, base)).view(np.uint8), x, y)

    def tops(self, x: Bounds, y: Bounds) -> Diagram:
        """Find the tops of the P-positions. The paper says that they are the automaton's zeros.

        Parameters
        ----------
        x, y : range or (int, int)
            The cells, with the upper ends left out.

        Returns
        -------
        Diagram
            Cell (x, y) is 0 if a P-position has its top there.
        """
        board = self.board(x, y)
        return Diagram((~board.good).view(np.uint8), board.x, board.y)

    def ca_safe(self, triangle: TriangleLike) -> bool:
        """Say whether the automaton's windows under a triangle's base each hold at most B zeros.

        That makes the base zero, and with it the whole triangle.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        bool
        """
        triangle = as_triangle(triangle)
        is_legal = self.covered_obstacle(triangle) is None
        if triangle.y == 0:
            return is_legal
        below = evolve(self.rule, self.start, self.support(triangle), (triangle.y - 1, triangle.y))
        return bool(window_sums(below.cells == 0, self.rule.delta).max() <= self.rule.blocking)

    def winning_window(self, triangle: TriangleLike) -> range | None:
        """Find a window with more good cells than can be blocked.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        range or None
            None if the position is P.
        """
        triangle = as_triangle(triangle)
        self.check_position(triangle)
        if triangle.y == 0:
            return None
        window = self.best_window(triangle)
        return window if len(self.good_cells(triangle, window)) > self.rule.blocking else None

    def best_window(self, triangle: TriangleLike) -> range:
        """Find the first window with the most good cells.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        range
        """
        triangle = as_triangle(triangle)
        support, delta = self.support(triangle), self.rule.delta
        self.check_window(triangle, support[:delta])
        first = int(window_sums(self._good(triangle, support), delta).argmax())
        return support[first : first + delta]

    def good_cells(self, triangle: TriangleLike, window: range) -> list[int]:
        """List the cells of a window at which some P-position has its top.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        window : range
            The cells proposed, in the row under the triangle.

        Returns
        -------
        list of int
        """
        triangle = as_triangle(triangle)
        self.check_window(triangle, window)
        return [window[i] for i in np.flatnonzero(self._good(triangle, window))]

    def best_block(self, triangle: TriangleLike, window: range) -> tuple[int, ...]:
        """Block as many good cells as may be. From a P-position, that is all of them.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        window : range
            The cells proposed, in the row under the triangle.

        Returns
        -------
        tuple of int
        """
        return tuple(self.good_cells(triangle, window)[: self.rule.blocking])

    def winning_triangle(
        self, triangle: TriangleLike, window: range, blocked: Collection[int] = ()
    ) -> Triangle | None:
        """Find the smallest P-position under the first good cell that is not blocked.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        window : range
            The cells proposed, in the row under the triangle.
        blocked : collection of int
            The x of the blocked cells.

        Returns
        -------
        Triangle or None
        """
        triangle = as_triangle(triangle)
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
        self, triangle: TriangleLike, window: range, blocked: Collection[int] = ()
    ) -> Triangle | None:
        """Find a winning triangle, or else a single cell, to leave the most room for a mistake.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        window : range
            The cells proposed, in the row under the triangle.
        blocked : collection of int
            The x of the blocked cells.

        Returns
        -------
        Triangle or None
            None if no triangle can be placed.
        """
        winning = self.winning_triangle(triangle, window, blocked)
        return winning or next(self.placements(triangle, window, blocked), None)

    def best_move(self, triangle: TriangleLike) -> Move:
        """Play one turn, with both players at their best.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        Move
        """
        window = self.best_window(triangle)
        blocked = self.best_block(triangle, window)
        return Move(window, blocked, self.best_placement(triangle, window, blocked))

    def best_line(self, triangle: TriangleLike) -> list[Move]:
        """Play to the end of the game, with both players at their best.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        list of Move
        """
        triangle = as_triangle(triangle)
        self.prepare(triangle)
        line: list[Move] = []
        position: Triangle | None = triangle
        while position and position.y:
            line.append(self.best_move(position))
            position = line[-1].triangle
        return line

    def prepare(self, triangle: TriangleLike) -> None:
        """Solve at once every cell that a game can reach, so that later questions are quick.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        """
        triangle = as_triangle(triangle)
        self.check_position(triangle)
        limits.PLAYED_ROWS.check(triangle.y)
        reach = light_cone(self.rule, triangle.base(self.rule.gamma), triangle.y)
        self.board(reach, range(triangle.y + 1))

    def _good(self, triangle: Triangle, cells: range) -> NDArray[np.bool_]:
        good: NDArray[np.bool_] = self.board(cells, (triangle.y - 1, triangle.y)).good[0]
        return good
