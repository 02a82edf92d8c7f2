"""The rules of play: propose a window, block some of it, place a triangle."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from hopeful.automaton.rule import Rule, as_rule
from hopeful.automaton.start import StartLike, as_start
from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.triangle import Triangle
from hopeful.core.window import length, overlap


@dataclass(frozen=True)
class Move:
    """One turn. `triangle` is None if nothing could be placed, which loses the game."""

    window: range
    blocked: tuple[int, ...]
    triangle: Triangle | None


def span_text(cells: range) -> str:
    return f"{cells[0]}..{cells[-1]}"


class Referee:
    """What is legal, for the parameters (γ, ℓ, r, b) of `rule` and obstacles at `start`'s ones."""

    def __init__(self, rule: Rule | str, start: StartLike) -> None:
        self.rule, self.start = as_rule(rule), as_start(start)

    def covered_obstacle(self, triangle: Triangle) -> int | None:
        base = triangle.base(self.rule.gamma)
        limits.BASE.check(length(base))
        place = self.start.cells(base).tobytes().find(1) if triangle.y == 0 else -1
        return None if place < 0 else base[place]

    def check_position(self, triangle: Triangle) -> None:
        if (x := self.covered_obstacle(triangle)) is not None:
            raise InputError(f"{triangle} covers the obstacle at ({x},0): choose another triangle")

    def support(self, triangle: Triangle) -> range:
        return self.rule.support(triangle)

    def windows(self, triangle: Triangle) -> list[range]:
        """The hopeful windows that the next player may propose: δ cells within the support."""
        self.check_position(triangle)
        support, delta = self.support(triangle), self.rule.delta
        firsts = range(support.start, support.stop - delta + 1) if triangle.y else ()
        return [range(first, first + delta) for first in firsts]

    def check_window(self, triangle: Triangle, window: range) -> None:
        support = self.support(triangle)
        if triangle.y == 0:
            raise InputError(f"{triangle} stands on row 0, so the game is over")
        if length(window) != self.rule.delta or overlap(window, support) != window:
            raise InputError(
                f"a window is {self.rule.delta} cells inside the support {span_text(support)}"
            )

    def check_block(self, window: range, blocked: Collection[int]) -> None:
        if len(set(blocked)) > self.rule.blocking:
            raise InputError(f"at most {self.rule.blocking} of the window's cells may be blocked")
        if not all(x in window for x in blocked):
            raise InputError(f"only cells of the window {span_text(window)} may be blocked")

    def check_move(self, triangle: Triangle, move: Move) -> None:
        self.check_window(triangle, move.window)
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
        self, triangle: Triangle, window: range, blocked: Collection[int] = ()
    ) -> Iterator[Triangle]:
        """Every triangle that may follow, once `window` is proposed and `blocked` are blocked."""
        self.check_move(triangle, Move(window, tuple(blocked), None))
        heights = range(1, triangle.y + 1)
        options = (
            Triangle(x, triangle.y - h, h) for x in window if x not in blocked for h in heights
        )
        return (option for option in options if self.covered_obstacle(option) is None)
