"""A rectangle of cells that knows where it lies."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, instance_of
from hopeful.core.notebook import ShownAsPicture


@dataclass(frozen=True, eq=False, repr=False)
class Diagram(ShownAsPicture):
    """A rectangle of zeros and ones. Printed, it has time running upward, as in the paper.

    Parameters
    ----------
    cells : numpy.ndarray
        ``cells[j, i]`` is cell ``(x[i], y[j])``, so row 0 is the earliest.
    x, y : range
        Where it lies, in cells of its level.
    level : int
        Its level of the tower.
    made_by : tuple of str
        The command-line options that name its rule and start, if it has them.

    Examples
    --------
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
        instance_of("cells", self.cells, np.ndarray, "a NumPy array of zeros and ones")
        if self.cells.shape != (
            len(instance_of("y", self.y, range)),
            len(instance_of("x", self.x, range)),
        ):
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
        """Look up one cell.

        Parameters
        ----------
        x, y : int
            The cell, in the diagram's own coordinates.

        Returns
        -------
        int
            0 or 1.
        """
        if x not in self.x or y not in self.y:
            raise InputError(f"cell ({x},{y}) lies outside {self!r}")
        return int(self.cells[y - self.y.start, x - self.x.start])


def digit_lines(cells: Bytes) -> Bytes:
    """The cells as ASCII, one line to a row, with the latest row first."""
    lines = np.full((len(cells), cells.shape[1] + 1), ord("\n"), np.uint8)
    lines[:, :-1] = cells[::-1]
    lines[:, :-1] += ord("0")
    return lines
