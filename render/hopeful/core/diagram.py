"""A rectangle of cells that knows where it lies."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.core.notebook import ShownAsPicture


@dataclass(frozen=True, eq=False, repr=False)
class Diagram(ShownAsPicture):
    """Zeros and ones: `cells[j, i]` is cell (x[i], y[j]) of `level`, and row 0 is the earliest.

    `made_by` holds the command-line options that name its rule and start, if it has them.
    Printed, it has time running upward, as in the paper:

    >>> print(Diagram(np.array([[1, 0], [1, 1]], np.uint8), x=range(2), y=range(2)))
    11
    10
    """

    cells: Bytes
    x: range
    y: range
    level: int = 0
    made_by: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.cells.shape != (len(self.y), len(self.x)):
            raise InputError(f"cells of shape {self.cells.shape} need len(y) rows of len(x)")

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.cells, dtype=dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Diagram):
            return NotImplemented
        same_place = (self.x, self.y, self.level) == (other.x, other.y, other.level)
        return same_place and np.array_equal(self.cells, other.cells)

    def __repr__(self) -> str:
        return f"<Diagram of level {self.level}, x={self.x}, y={self.y}>"

    def __str__(self) -> str:
        return digit_lines(self.cells).tobytes().decode()[:-1]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.y), len(self.x)

    def at(self, x: int, y: int) -> int:
        """The value of cell (x, y)."""
        if x not in self.x or y not in self.y:
            raise InputError(f"cell ({x},{y}) lies outside {self!r}")
        return int(self.cells[y - self.y.start, x - self.x.start])


def digit_lines(cells: Bytes) -> Bytes:
    """The cells as ASCII, one line to a row, with the latest row first."""
    lines = np.full((len(cells), cells.shape[1] + 1), ord("\n"), np.uint8)
    lines[:, :-1] = cells[::-1]
    lines[:, :-1] += ord("0")
    return lines
