"""One generation: the live cells, with their rule and board. Here y counts down the page."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, instance_of, quoted, whole_number
from hopeful.core.reading import as_array, holds_bits
from hopeful.life.rules import Board, LifeRule, as_board

Cells: TypeAlias = NDArray[np.int64]
"""`[k]` is the (x, y) of live cell k."""


class Box(NamedTuple):
    """A rectangle of cells.

    Parameters
    ----------
    left, top : int
        Its first column and row.
    width, height : int
        Its numbers of columns and rows.

    Examples
    --------
    >>> Box(0, 0, 2, 1).padded(1)
    Box(left=-1, top=-1, width=4, height=3)
    """

    left: int
    top: int
    width: int
    height: int

    def union(self, other: "Box") -> "Box":
        """Find the least box round this one and another.

        Parameters
        ----------
        other : Box
            The other box.

        Returns
        -------
        Box
        """
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Box(left, top, right - left, bottom - top)

    def padded(self, margin: int) -> "Box":
        """Add cells all round.

        Parameters
        ----------
        margin : int
            The cells to add on each side.

        Returns
        -------
        Box
        """
        left, top, width, height = self
        return Box(left - margin, top - margin, width + 2 * margin, height + 2 * margin)


@dataclass(frozen=True, eq=False)
class Pattern:
    """One generation of Life. Build one with `Pattern.of`, `Pattern.from_array` or `life.read`.

    Parameters
    ----------
    cells : ndarray
        The (x, y) of the live cells, distinct and in reading order. y counts down the page.
    rule : LifeRule, default B3/S23
        The rule that it runs under.
    board : Board, optional
        By default the infinite plane.
    frame : Box, optional
        The rectangle that a file drew it in, dead cells included.
    generation : int, default 0
        Its number.
    path : Path, optional
        The file that it, or its first generation, was read from.

    Examples
    --------
    >>> blinker = Pattern.of([(0, 0), (1, 0), (2, 0)])
    >>> blinker.population, blinker.on("5x5").bounds
    (3, Box(left=1, top=2, width=3, height=1))
    """

    cells: Cells = field(repr=False)
    rule: LifeRule = field(default_factory=LifeRule)
    board: Board | None = None
    frame: Box | None = None
    generation: int = 0
    path: Path | None = None

    def __post_init__(self) -> None:
        instance_of("cells", self.cells, np.ndarray, "an array (give a list to Pattern.of)")
        instance_of("rule", self.rule, LifeRule)

    @classmethod
    def of(
        cls, cells: ArrayLike, rule: LifeRule | str | None = None, frame: Box | None = None
    ) -> "Pattern":
        """Make a pattern from the places of its live cells.

        Parameters
        ----------
        cells : array_like or set
            Pairs (x, y), in any order.
        rule : LifeRule or str, default B3/S23
            The rule that it runs under.
        frame : Box, optional
            The rectangle to centre when it is put on a board. By default its bounds.

        Returns
        -------
        Pattern
        """
        pairs = as_array(list(cells) if isinstance(cells, set | frozenset) else cells)
        if pairs.size:
            if pairs.ndim != 2 or pairs.shape[1] != 2 or pairs.dtype.kind not in "iu":
                raise InputError(f"cells must be pairs (x, y) of whole numbers: {quoted(cells)}")
            limits.LIFE_EXTENT.check(max(-int(pairs.min()), int(pairs.max())))
        return cls(
            in_reading_order(pairs.astype(np.int64).reshape(-1, 2)),
            LifeRule.parse(rule) if isinstance(rule, str) else rule or LifeRule(),
            frame=None if frame is None else _as_box(frame),
        )

    @classmethod
    def from_array(cls, live: ArrayLike) -> "Pattern":
        """Make a pattern from a grid.

        Parameters
        ----------
        live : array_like
            `live[y, x]` is 1 for a live cell, and 0 for a dead one.

        Returns
        -------
        Pattern
        """
        grid = as_array(live)
        if grid.ndim != 2 or not holds_bits(grid):
            raise InputError("live must be an array of two dimensions, with only 0 and 1 in it")
        return cls(np.argwhere(grid)[:, ::-1], frame=Box(0, 0, grid.shape[1], grid.shape[0]))

    @property
    def population(self) -> int:
        """The number of live cells."""
        return len(self.cells)

    @property
    def bounds(self) -> Box:
        """The least box round the live cells."""
        if not self.population:
            return Box(0, 0, 0, 0)
        low, high = self.cells.min(axis=0), self.cells.max(axis=0)
        return Box(*low.tolist(), *(high - low + 1).tolist())

    def to_array(self, box: Box | None = None) -> Bytes:
        """Draw the cells on a grid.

        Parameters
        ----------
        box : Box, optional
            The cells to show. By default `bounds`.

        Returns
        -------
        ndarray
            `[y, x]` is 1 for a live cell, counted from the box's corner.
        """
        box = self.bounds if box is None else _as_box(box)
        limits.CELLS.check(box.width * box.height)
        grid = np.zeros((box.height, box.width), np.uint8)
        x, y = self.cells_in(box).T
        grid[y, x] = 1
        return grid

    def cells_in(self, box: Box) -> Cells:
        """List the live cells inside a box.

        Parameters
        ----------
        box : Box
            Where to look.

        Returns
        -------
        ndarray
            Their (x, y), counted from the box's corner.
        """
        box = _as_box(box)
        # A column at a time: NumPy is slow over rows of two.
        x, y = self.cells[:, 0] - box.left, self.cells[:, 1] - box.top
        inside = (x >= 0) & (x < box.width) & (y >= 0) & (y < box.height)
        return np.array([x, y] if inside.all() else [x[inside], y[inside]]).T

    def on(self, board: Board | str | tuple[int, int] | None) -> "Pattern":
        """Centre it on a board. If it is on one of that size already, it keeps its place.

        Parameters
        ----------
        board : Board, str, (int, int) or None
            Like `"30x20"` or `"torus:30x20"`. None is the plane.

        Returns
        -------
        Pattern
        """
        board = as_board(board)
        if board is None or (self.board and self.board.sides == board.sides):
            return replace(self, board=board)
        box = self.frame.union(self.bounds) if self.frame and self.population else self.bounds
        if not fits(box, board):
            box = self.bounds
        x, y = board.middle
        return self.placed(board, x - box.width // 2 - box.left, y - box.height // 2 - box.top)

    def placed(self, board: Board, dx: int, dy: int) -> "Pattern":
        """Move it, and put it on a board.

        Parameters
        ----------
        board : Board
            It must hold every live cell.
        dx, dy : int
            The move, to the right and down.

        Returns
        -------
        Pattern
        """
        instance_of("board", board, Board)
        move = whole_number("dx", dx), whole_number("dy", dy)
        limits.LIFE_EXTENT.check(max(map(abs, move)))
        cells = self.cells + np.array(move)
        for places, side in zip(cells.T, board.sides, strict=True):
            if side and ((places < 0) | (places >= side)).any():
                box = self.bounds
                raise InputError(
                    f"the pattern, {box.width}x{box.height}, does not lie within the board "
                    f"{board}: use a larger board"
                )
        frame = Box(0, 0, board.width, board.height) if board.width and board.height else None
        return replace(self, cells=cells, board=board, frame=frame)


def fits(box: Box, board: Board) -> bool:
    return box.width <= (board.width or box.width) and box.height <= (board.height or box.height)


def in_reading_order(cells: Cells) -> Cells:
    """Sorted by (y, x), without repeats. Coordinates are within ±2^31."""
    keys = np.sort((cells[:, 1] << 32) + cells[:, 0])
    keys = keys[np.diff(keys, prepend=keys[:1] - 1) != 0]
    y = (keys + 2**31) >> 32
    return np.column_stack([keys - (y << 32), y])


def _as_box(box: Box) -> Box:
    if not isinstance(box, tuple | list) or len(box) != 4:
        raise InputError(f"box must be a Box or (left, top, width, height), not {quoted(box)}")
    sides = zip(Box._fields, box, (None, None, 0, 0), strict=True)
    return Box(*(whole_number(f"a box's {name}", value, least) for name, value, least in sides))
