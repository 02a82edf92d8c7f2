"""One generation: the live cells, with their rule and board. Here y counts down the page."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.life.rules import Board, LifeRule

Cells: TypeAlias = NDArray[np.int64]
"""`[k]` is the (x, y) of live cell k."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def union(self, other: "Box") -> "Box":
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Box(left, top, right - left, bottom - top)

    def padded(self, margin: int) -> "Box":
        left, top, width, height = self
        return Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)


@dataclass(frozen=True, eq=False)
class Pattern:
    """`cells` are distinct and in reading order; `Pattern.of` makes them so.

    `frame` is the rectangle that a file drew them in, dead cells included.
    """

    cells: Cells = field(repr=False)
    rule: LifeRule = field(default_factory=LifeRule)
    board: Board | None = None
    frame: Box | None = None
    generation: int = 0
    path: Path | None = None

    @classmethod
    def of(
        cls, cells: ArrayLike, rule: LifeRule | None = None, frame: Box | None = None
    ) -> "Pattern":
        """From (x, y) pairs in any order."""
        pairs = np.asarray(cells)
        if pairs.size and (pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu"):
            raise InputError("live cells are pairs (x, y) of whole numbers")
        if pairs.size:
            limits.LIFE_EXTENT.check(max(-int(pairs.min()), int(pairs.max())))
        return cls(
            in_reading_order(pairs.astype(np.int64).reshape(-1, 2)), rule or LifeRule(), None, frame
        )

    @classmethod
    def from_array(cls, live: ArrayLike) -> "Pattern":
        """From an array whose `[y, x]` is true for the live cells."""
        grid = np.asarray(live)
        if grid.ndim != 2 or not np.isin(grid, (0, 1)).all():
            raise InputError("a pattern's array has two dimensions, and only 0 and 1 in it")
        return cls(np.argwhere(grid)[:, ::-1], frame=Box(0, 0, grid.shape[1], grid.shape[0]))

    @property
    def population(self) -> int:
        return len(self.cells)

    @property
    def bounds(self) -> Box:
        """The least box round the live cells."""
        if not self.population:
            return Box(0, 0, 0, 0)
        low, high = self.cells.min(axis=0), self.cells.max(axis=0)
        return Box(*low.tolist(), *(high - low + 1).tolist())

    def to_array(self, box: Box) -> Bytes:
        limits.CELLS.check(box.width * box.height)
        grid = np.zeros((box.height, box.width), np.uint8)
        x, y = self.cells_in(box).T
        grid[y, x] = 1
        return grid

    def cells_in(self, box: Box) -> Cells:
        """The live cells inside `box`, counted from its corner."""
        cells: Cells = self.cells - np.array([box.left, box.top])
        x, y = cells.T
        inside = (x >= 0) & (x < box.width) & (y >= 0) & (y < box.height)
        return cells if inside.all() else cells[inside]

    def on(self, board: Board | None) -> "Pattern":
        """Centred on `board` as Golly would centre it, unless it is on one of that size already."""
        if board is None or (self.board and replace(self.board, torus=board.torus) == board):
            return replace(self, board=board)
        box = self.frame.union(self.bounds) if self.frame and self.population else self.bounds
        if box.width > board.width or box.height > board.height:
            box = self.bounds
        corner = board.width // 2 - box.width // 2, board.height // 2 - box.height // 2
        return self.placed(board, corner[0] - box.left, corner[1] - box.top)

    def placed(self, board: Board, dx: int, dy: int) -> "Pattern":
        cells = self.cells + np.array([dx, dy])
        if ((cells < 0) | (cells >= (board.width, board.height))).any():
            box = self.bounds
            raise InputError(
                f"the pattern, {box.width}x{box.height}, does not lie within the board {board}: "
                "use a larger board"
            )
        return replace(self, cells=cells, board=board, frame=Box(0, 0, board.width, board.height))


def in_reading_order(cells: Cells) -> Cells:
    """Sorted by (y, x), without repeats. Coordinates are within ±2^31."""
    keys = np.sort((cells[:, 1] << 32) + cells[:, 0])
    keys = keys[np.diff(keys, prepend=keys[:1] - 1) != 0]
    y = keys + 2**31 >> 32
    return np.column_stack([keys - (y << 32), y])
