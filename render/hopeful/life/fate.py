"""What a pattern has become."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from hopeful.life.pattern import Cells, Pattern, in_reading_order
from hopeful.life.rules import Board
from hopeful.life.worlds import world

SHORT_PERIOD, LONGEST_PERIOD = 32, 2048
"""Short periods are always tried; longer ones if the population was the same that long ago."""


@dataclass(frozen=True)
class Fate:
    """What the last generation of a run is, taken as a whole.

    Parameters
    ----------
    kind : {"extinct", "still life", "oscillator", "spaceship", "undecided"}
        It is undecided if it was not seen to come back.
    period : int, optional
        The generations after which it comes back.
    shift : (int, int), optional
        A spaceship's move (x, y) in one period.
    generation : int, optional
        The first that is empty.

    Examples
    --------
    >>> from hopeful import life
    >>> print(life.run("diehard", 200).fate)
    extinct from generation 130
    """

    kind: Literal["extinct", "still life", "oscillator", "spaceship", "undecided"]
    period: int | None = None
    shift: tuple[int, int] | None = None
    generation: int | None = None

    def __str__(self) -> str:
        return {
            "extinct": f"extinct from generation {self.generation}",
            "still life": "a still life",
            "oscillator": f"an oscillator with period {self.period}",
            "spaceship": f"a spaceship with period {self.period} and shift {self.shift}",
            "undecided": "undecided",
        }[self.kind]


def fate_of(last: Pattern, populations: Sequence[int]) -> Fate:
    """Run on from the last generation, to see whether all of it comes back."""
    if not last.population:
        return Fate("extinct", generation=last.generation + 1 - populations.count(0))
    recent = populations[-2::-1][:LONGEST_PERIOD]
    echoes = [ago for ago, count in enumerate(recent, 1) if count == last.population]
    future = world(last)
    for period in range(1, max([SHORT_PERIOD, *echoes]) + 1):
        future.step()
        if future.population() == last.population:
            shift = _shift(last.cells, future.cells(), last.board)
            if shift == (0, 0):
                return Fate("still life" if period == 1 else "oscillator", period)
            if shift:
                return Fate("spaceship", period, shift)
    return Fate("undecided")


def _shift(before: Cells, after: Cells, board: Board | None) -> tuple[int, int] | None:
    """The move that takes `before` to `after`. Between dead edges nothing travels for ever."""
    if np.array_equal(before, after):
        return 0, 0
    sides, wraps = (board.sides, board.torus) if board else ((None, None), False)
    choices = []
    for old, new, side in zip(before.T, after.T, sides, strict=True):
        if side is None:
            choices.append([int(new.min() - old.min())])
        else:
            choices.append(_turns(old, new, side) if wraps else [0])
    for dx, dy in product(*choices):
        moved = before + np.array([dx, dy])
        for axis, side in enumerate(sides):
            if side:
                moved[:, axis] %= side
        if np.array_equal(in_reading_order(moved), after):
            return dx, dy
    return None


def _turns(before: Cells, after: Cells, side: int) -> list[int]:
    """The shifts round one axis that match the numbers of cells in each line, smallest first."""
    old, new = (np.bincount(places, minlength=side).tobytes() for places in (before, after))
    size, turns, found = len(old) // side, [], -1
    while 0 <= (found := (new + new).find(old, found + 1)) < len(old):
        if found % size == 0:
            turns.append((found // size + side // 2) % side - side // 2)
    return sorted(turns, key=abs)
