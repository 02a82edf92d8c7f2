"""The maximal triangles of zeros, at any level and in the limit.

A triangle is fixed by its base at the level of its birth. At each later level the base sinks by
half a cell and its left end moves out by as much, while the right side stays. A base in row 0
has nowhere to sink.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import batches
from hopeful.automaton.line import activity
from hopeful.core import limits
from hopeful.core.runs import runs
from hopeful.core.table import Table, Tabular
from hopeful.core.text import level_name
from hopeful.core.triangle import Triangle
from hopeful.core.window import Point, Window, floor_log2, length
from hopeful.scaling.listing import TriangleTable
from hopeful.scaling.search import coordinate_type
from hopeful.scaling.stars import ONLY_SEEDS
from hopeful.scaling.tiling import Tiling


@dataclass(frozen=True)
class MaximalTriangle:
    """A triangle of zeros that lies in no larger one. Its coordinates are normalized.

    Parameters
    ----------
    level : int or None
        Its level; None is the limit.
    born : int
        The first level that has it.
    left, x : Fraction or None
        The ends of its base. An end that goes on for ever is None.
    y : Fraction
        The height of its base. The right angle is at (x, y).

    Examples
    --------
    >>> from hopeful import Tower
    >>> triangle = Tower().triangles("limit", x=(1, 2), y=(2, 3), min_size=1)[0]
    >>> print(triangle.born, triangle.x, triangle.y, triangle.legs)
    1 2 2 1
    """

    level: int | None
    born: int
    left: Fraction | None
    x: Fraction | None
    y: Fraction

    @property
    def unbounded(self) -> tuple[str, ...]:
        """Which of "left" and "right" go on for ever."""
        return tuple(side for side, end in (("left", self.left), ("right", self.x)) if end is None)

    @property
    def legs(self) -> Fraction | None:
        """The length of its base and of its right side, if it is bounded."""
        return None if self.left is None or self.x is None else self.x - self.left

    @property
    def corners(self) -> tuple[Point, Point, Point] | None:
        """The left end of the base, the right angle and the top."""
        if self.left is None or self.x is None:
            return None
        return (self.left, self.y), (self.x, self.y), (self.x, self.y + self.x - self.left)

    @property
    def in_cells(self) -> Triangle | None:
        """The paper's T(x, y, h) in cells of its level, if it is bounded and the level finite."""
        if self.level is None or self.left is None or self.x is None:
            return None
        x, y, h = (int(value * 2**self.level) for value in (self.x, self.y, self.x - self.left))
        return Triangle(x - 1, y, h)


class Bases(NamedTuple):
    """Columns of integers. An unbounded base is cut off well outside the window, and marked."""

    left: NDArray[Any]
    right: NDArray[Any]
    y: NDArray[Any]
    born: NDArray[Any]
    open_left: NDArray[np.bool_]
    open_right: NDArray[np.bool_]

    def take(self, which: NDArray[Any] | slice) -> "Bases":
        return Bases(*(column[which] for column in self))


@dataclass(frozen=True, eq=False, repr=False)
class Triangles(Tabular, Sequence[MaximalTriangle]):
    """A sequence of `MaximalTriangle`, in order of (born, y, x), as `Tower.triangles` gives it.

    Parameters
    ----------
    level : int or None
        Their level; None is the limit.
    scale : int
        `bases` counts in units of 2^-`scale`.
    bases : named tuple of arrays
        The columns `left`, `right`, `y`, `born`, `open_left` and `open_right`.

    Examples
    --------
    >>> from hopeful import Tower
    >>> Tower().triangles("limit", x=(1, 2), y=(1, 3), min_size="1/4")
    <3 triangles of the limit>
    """

    level: int | None
    scale: int
    bases: Bases

    def __len__(self) -> int:
        return len(self.bases.y)

    def __repr__(self) -> str:
        level = level_name(self.level)
        return f"<{len(self):,} triangles of {level}>"

    @overload
    def __getitem__(self, index: int) -> MaximalTriangle: ...
    @overload
    def __getitem__(self, index: slice) -> "Triangles": ...
    def __getitem__(self, index: int | slice) -> "MaximalTriangle | Triangles":
        if isinstance(index, slice):
            return Triangles(self.level, self.scale, self.bases.take(index))
        left, right, y, born, open_left, open_right = (int(column[index]) for column in self.bases)
        unit = 2**self.scale
        return MaximalTriangle(
            self.level,
            born,
            None if open_left else Fraction(left, unit),
            None if open_right else Fraction(right, unit),
            Fraction(y, unit),
        )

    def table(self) -> Table:
        """Each triangle's level of birth, base and legs, normalized.

        Returns
        -------
        Table
            Its rows are made only as they are read. An unbounded side is None.
        """
        return TriangleTable(self)


def find_triangles(
    tiling: Tiling, level: int | None, window: Window, min_size: Fraction, keep_oldest: bool = False
) -> Triangles:
    """Those that meet the window and have legs of `min_size` or more.

    With `keep_oldest`, the triangles of level 0 are kept however small they are.
    """
    # A triangle born at level b has legs 2^(1-b), less one cell of the level.
    cell = Fraction(0) if level is None else Fraction(1, 2**level)
    newest = max(0, 1 + floor_log2(1 / (min_size + cell)))
    if level is not None:
        newest = min(newest, level)
    limits.COORDINATE_BITS.check(newest)
    scale = newest if level is None else level
    parts, count = [], 0
    for bases in (*_newborn_bases(tiling, newest, window), *_oldest_bases(tiling, window)):
        bases = _meeting(_grown(bases, scale, level, window), scale, level, window)
        large = bases.right - bases.left >= ceil(min_size * 2**scale)
        parts.append(bases.take(large | bases.open_left | bases.open_right | keep_oldest))
        count += len(parts[-1].y)
        limits.LISTED.check(count)
    bases = Bases(*map(np.concatenate, zip(*parts, strict=True)))
    return Triangles(level, scale, bases.take(np.argsort(bases.born, kind="stable")))


def _newborn_bases(tiling: Tiling, newest: int, window: Window) -> Iterator[Bases]:
    if newest == 0:
        return
    columns, rows = window.cells(newest - 1)
    if not (columns := tiling.active_part(newest - 1, columns, rows)):
        return
    seeds = tiling.search(ONLY_SEEDS, newest - 1, columns, rows, every_level=True)
    limits.LISTED.check(seeds.total)
    limits.LISTED_DIGITS.check(seeds.total * newest)
    for level, x, y, _ in seeds:
        closed = np.zeros(len(x), bool)
        yield Bases(2 * x + 1, 2 * x + 2, 2 * y + 1, np.full(len(x), level + 1), closed, closed)


def _oldest_bases(tiling: Tiling, window: Window) -> Iterator[Bases]:
    """The bases of level 0 that come near the window. They may begin far below or beside it."""
    x, y = window.cells(0)
    period = tiling.start.period
    if period:
        strip = range(2 * period + 2)
    else:
        active = activity(tiling.rule, tiling.start, y.stop + 1)
        strip = range(active.start - 1, active.stop + 1)
    # Past the window by more than its height, a cut-off end casts no hypotenuse on it.
    far = range(min(x.start, strip.start) - y.stop - 2, max(x.stop, strip.stop) + 2)
    dtype = coordinate_type(far)
    below, first, count = np.ones((1, length(strip)), np.uint8), 0, 0
    for batch in batches(tiling.rule, tiling.start, strip, range(y.stop + 1)):
        row, start, stop = runs(np.concatenate([below, batch[:-1]]) > batch)
        open_left, open_right = start == 0, stop == len(strip)
        left = np.where(open_left, np.array(far.start, dtype), start.astype(dtype) + strip.start)
        right = np.where(open_right, np.array(far.stop, dtype), stop.astype(dtype) + strip.start)
        bases = Bases(left, right, row + first, np.zeros_like(row), open_left, open_right)
        bases = bases.take(bases.y + right - left > y.start)
        if period:
            bases = _repeated(bases, period, x)
        bases = bases.take((bases.right > x.start) & (bases.left <= x.stop))
        count += len(bases.y)
        limits.LISTED.check(count)
        yield bases
        below, first = batch[-1:], first + len(batch)


def _repeated(bases: Bases, period: int, x: range) -> Bases:
    """The bases found in two periods from x = 0, repeated across `x`."""
    endless = bases.take(bases.open_left & bases.open_right)
    bases = bases.take(~bases.open_left & (bases.left <= period))
    copies = range(x.start // period - 2, x.stop // period + 1)
    limits.LISTED.check(length(copies) * max(1, len(bases.y)))
    shifts = np.array(copies, bases.left.dtype) * period
    shift, which = np.repeat(shifts, len(bases.y)), np.tile(np.arange(len(bases.y)), len(shifts))
    bases = bases.take(which)
    bases = bases._replace(left=bases.left + shift, right=bases.right + shift)
    bases = Bases(*map(np.concatenate, zip(bases, endless, strict=True)))
    return bases.take(np.argsort(bases.y, kind="stable"))


def _grown(bases: Bases, scale: int, level: int | None, window: Window) -> Bases:
    """Bases in cells of their own birth level, which they share, carried to `level`."""
    born = int(bases.born[0]) if len(bases.born) else 0
    ends = (int(np.abs(column).max(initial=1)) << scale - born for column in bases[:3])
    dtype = coordinate_type(range(max(ends)), *window.cells(scale))
    left, right, y = (column.astype(dtype) << scale - born for column in bases[:3])
    sunk = (y > 0).astype(np.int64).astype(dtype) * (2 ** (scale - born) - (level is not None))
    return bases._replace(left=left - sunk, right=right, y=y - sunk)


def _meeting(bases: Bases, scale: int, level: int | None, window: Window) -> Bases:
    x, y = window.cells(scale)
    # The window's lower right corner must lie beyond the hypotenuse, or its cell in the stairs.
    corner = ceil((window.x.high - window.y.low) * 2**scale) if level is None else x.stop - y.start
    left, right, bottom = bases[:3]
    boxes_meet = (left < x.stop) & (right > x.start) & (bottom < y.stop)
    return bases.take(boxes_meet & (bottom + right - left > y.start) & (left - bottom < corner))
