"""The rules of play: propose a window, block some of it, place a triangle."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from hopeful.automaton.rule import Rule, as_rule
from hopeful.automaton.start import StartLike, as_start
from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of, quoted, whole_number
from hopeful.core.triangle import Triangle, TriangleLike, as_triangle
from hopeful.core.window import length, overlap


@dataclass(frozen=True)
class Move:
    """One turn.

    Parameters
    ----------
    window : range
        The cells that the mover proposed.
    blocked : tuple of int
        Those of them that the other player blocked.
    triangle : Triangle or None
        The triangle placed. None means that none could be, which loses the game.

    Examples
    --------
    >>> Move(range(4, 8), [4, 5], (6, 2, 3))
    Move(window=range(4, 8), blocked=(4, 5), triangle=Triangle(x=6, y=2, h=3))
    """

    window: range
    blocked: tuple[int, ...]
    triangle: Triangle | None

    def __post_init__(self) -> None:
        _check_is_window(self.window)
        object.__setattr__(self, "blocked", _as_blocked(self.blocked))
        if self.triangle is not None:
            object.__setattr__(self, "triangle", as_triangle(self.triangle))


def span_text(cells: range) -> str:
    return f"{cells[0]}..{cells[-1]}"


class Referee:
    """What is legal, for the parameters (γ, ℓ, r, b) of `rule` and obstacles at `start`'s ones."""

    def __init__(self, rule: Rule | str, start: StartLike) -> None:
        self.rule, self.start = as_rule(rule), as_start(start)

    def covered_obstacle(self, triangle: TriangleLike) -> int | None:
        """Find an obstacle under a triangle.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        int or None
            Its x. None means that the position is legal.
        """
        triangle = as_triangle(triangle)
        base = triangle.base(self.rule.gamma)
        limits.BASE.check(length(base))
        place = self.start.cells(base).tobytes().find(1) if triangle.y == 0 else -1
        return None if place < 0 else base[place]

    def check_position(self, triangle: TriangleLike) -> None:
        """Raise an InputError if a triangle covers an obstacle.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        """
        triangle = as_triangle(triangle)
        if (x := self.covered_obstacle(triangle)) is not None:
            raise InputError(f"{triangle} covers the obstacle at ({x},0): choose another triangle")

    def support(self, triangle: TriangleLike) -> range:
        """Find the cells, in the row under a triangle, within which a window must lie.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        range
        """
        return self.rule.support(as_triangle(triangle))

    def windows(self, triangle: TriangleLike) -> list[range]:
        """List the hopeful windows that the next player may propose.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.

        Returns
        -------
        list of range
            Each is δ cells within the support.
        """
        triangle = as_triangle(triangle)
        self.check_position(triangle)
        support, delta = self.support(triangle), self.rule.delta
        firsts = range(support.start, support.stop - delta + 1) if triangle.y else ()
        return [range(first, first + delta) for first in firsts]

    def check_window(self, triangle: TriangleLike, window: range) -> None:
        """Raise an InputError unless a window may be proposed.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        window : range
            The cells proposed, in the row under the triangle.
        """
        triangle = as_triangle(triangle)
        _check_is_window(window)
        support = self.support(triangle)
        if triangle.y == 0:
            raise InputError(f"{triangle} stands on row 0, so the game is over")
        if length(window) != self.rule.delta or overlap(window, support) != window:
            raise InputError(
                f"a window is {self.rule.delta} cells inside the support {span_text(support)}"
            )

    def check_block(self, window: range, blocked: Collection[int]) -> None:
        """Raise an InputError unless some cells of a window may be blocked.

        Parameters
        ----------
        window : range
            The cells proposed, in the row under the triangle.
        blocked : collection of int
            The x of the blocked cells.
        """
        _check_is_window(window)
        blocked = _as_blocked(blocked)
        if len(set(blocked)) > self.rule.blocking:
            raise InputError(f"at most {self.rule.blocking} of the window's cells may be blocked")
        if not all(x in window for x in blocked):
            raise InputError(f"only cells of the window {span_text(window)} may be blocked")

    def check_move(self, triangle: TriangleLike, move: Move) -> None:
        """Raise an InputError unless a move is legal.

        Parameters
        ----------
        triangle : Triangle, (x, y, h) or str
            The position.
        move : Move
            The move from it.
        """
        triangle = as_triangle(triangle)
        self.check_window(triangle, instance_of("move", move, Move).window)
        self.check_block(move.window, move.blocked)
        if move.triangle is None:
            return
        x, y = move.triangle.top
        if y != triangle.y - 1 or x not in move.window:
            window = span_text(move.window)
            raise InputError(f"the top must lie in the window {window} of row {triangle.y - 1}")
        if x in move.blocked:
            raise InputError(f"cell {x} is blocked")
        self.check_position(move.triangle)

    def placements(
        self, triangle: TriangleLike, window: range, blocked: Collection[int] = ()
    ) -> Iterator[Triangle]:
        """List the triangles that may follow, after a proposal and a block.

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
        iterator of Triangle
        """
        triangle = as_triangle(triangle)
        self.check_move(triangle, Move(window, _as_blocked(blocked), None))
        heights = range(1, triangle.y + 1)
        options = (
            Triangle(x, triangle.y - h, h) for x in window if x not in blocked for h in heights
        )
        return (option for option in options if self.covered_obstacle(option) is None)


def _check_is_window(window: range) -> None:
    if not isinstance(window, range) or window.step != 1 or not window:
        raise InputError(f"window must be a range of cells, like range(4, 8), not {quoted(window)}")


def _as_blocked(blocked: Collection[int]) -> tuple[int, ...]:
    if not isinstance(blocked, Collection) or isinstance(blocked, str):
        raise InputError(f"blocked must be a list of cells, like [4, 5], not {quoted(blocked)}")
    return tuple(whole_number("a blocked cell", x) for x in blocked)
