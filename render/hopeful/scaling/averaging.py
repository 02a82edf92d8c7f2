"""Averaging cells over pixels of any size, exactly, as the rows stream past.

Where a pixel's edges fall is worked out in integers, and a mean is a sum of positive terms. So a
mean is 0 exactly when the pixel meets no one.
"""

from collections.abc import Iterable
from math import lcm
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.types import Size
from hopeful.core.window import Interval, Window, length

LEAST_SHARE = 2.0**-60
"""A smaller share that is not zero is raised to this, lest it round to zero."""

CELLS_AT_ONCE = 1 << 16
"""Few enough to stay in the processor's cache as floats."""

FEW_ACROSS = 4
"""Up to this many whole cells in a pixel are added one by one."""


class Edges(NamedTuple):
    """Pixel edge k lies `part[k] / unit` of the way through cell `cell[k]`.

    Cells count from the first that meets the interval. A pixel is `pixel / unit` cells wide.
    """

    cell: NDArray[np.intp]
    part: NDArray[Any]
    unit: int
    pixel: int

    @classmethod
    def of(cls, interval: Interval, level: int, pixels: int) -> Self:
        low, width = interval.low * 2**level % 1, interval.length * 2**level / pixels
        unit = lcm(low.denominator, width.denominator)
        first, pixel = int(low * unit), int(width * unit)
        dtype = np.int64 if unit + pixel * pixels < 2**62 else object
        places = np.arange(pixels + 1).astype(dtype) * pixel + first
        return cls((places // unit).astype(np.intp), places % unit, unit, pixel)

    @property
    def last_cell(self) -> NDArray[np.intp]:
        """The last cell that each pixel meets."""
        return np.asarray(self.cell[1:] - (self.part[1:] == 0))


def window_edges(window: Window, level: int, size: Size) -> tuple[Edges, Edges]:
    limits.COLUMNS.check(max(map(length, window.cells(level))))
    return Edges.of(window.x, level, size[0]), Edges.of(window.y, level, size[1])


class Spans(NamedTuple):
    """Along one axis, pixel k meets the cells `first[k]` to `last[k]`.

    They take up the shares `head[k]`, then `inner` each, then `tail[k]` of it. A pixel within one
    cell has no tail.
    """

    first: NDArray[np.intp]
    last: NDArray[np.intp]
    head: Shares
    inner: float
    tail: Shares

    @classmethod
    def of(cls, edges: Edges) -> Self:
        cell, part, unit, pixel = edges
        first, last = cell[:-1], edges.last_cell
        head = np.minimum(unit - part[:-1], np.array(pixel, part.dtype))
        tail = ((part[1:] - 1) % unit + 1) * (last > first)
        inner = min(unit, pixel) / pixel
        return cls(first, last, as_shares(head, pixel), inner, as_shares(tail, pixel))

    def pixels(self, cells: range) -> slice:
        """The pixels that meet `cells`."""
        return slice(self.last.searchsorted(cells.start), self.first.searchsorted(cells.stop))

    def part(self, cells: range) -> "Spans":
        """The spans of those pixels, cut down to `cells` and counted from the first of them."""
        pixels = self.pixels(cells)
        first, last = self.first[pixels] - cells.start, self.last[pixels] - cells.start
        low, high = np.maximum(first, 0), np.minimum(last, len(cells) - 1)
        head = np.where(last == low, self.tail[pixels], self.inner)
        head = np.where(first == low, self.head[pixels], head)
        tail = np.where(last == high, self.tail[pixels], self.inner) * (high > low)
        return Spans(low, high, head, self.inner, tail)

    def means(self, cells: NDArray[Any], axis: int) -> Shares:
        """The mean of `cells` in each pixel, along one of two axes."""
        shape = (1, -1) if axis else (-1, 1)
        means = cells.take(self.first, axis) * self.head.reshape(shape)
        if self.tail.any():
            means += cells.take(self.last, axis) * self.tail.reshape(shape)
        between = self.last - self.first - 1
        if (most := int(between.max())) > FEW_ACROSS:
            means += self._sums_between(cells, axis) * (self.inner * (between > 0)).reshape(shape)
        else:
            for k in range(1, most + 1):
                weights = (self.inner * (between >= k)).reshape(shape)
                means += cells.take(self.first + k, axis, mode="clip") * weights
        return np.asarray(means)

    def _sums_between(self, cells: NDArray[Any], axis: int) -> NDArray[Any]:
        if axis:
            bounds = np.column_stack([np.minimum(self.first + 1, self.last), self.last]).ravel()
            return np.add.reduceat(cells, bounds, 1, np.float64)[:, ::2]
        # Adding whole rows of small integers is many times faster than `reduceat`.
        dtype = np.min_scalar_type(int((self.last - self.first).max()))
        dtype = np.promote_types(dtype, cells.dtype)
        spans = zip(self.first.tolist(), self.last.tolist(), strict=True)
        return np.array([np.add.reduce(cells[a + 1 : b], 0, dtype) for a, b in spans])


class Averager:
    """Adds up, in `means`, the cells that meet a window, from the lowest row upward."""

    def __init__(self, across: Spans, up: Spans) -> None:
        self.across, self.up = across, up
        self.means: Shares = np.zeros((len(up.first), len(across.first)))
        self.rows_done = 0

    @classmethod
    def of(cls, level: int, window: Window, size: Size) -> Self:
        return cls(*map(Spans.of, window_edges(window, level, size)))

    def add(self, batch: NDArray[Any]) -> None:
        done, self.rows_done = self.rows_done, self.rows_done + len(batch)
        if not (columns := occupied(batch)):
            return
        across, means = self.across.part(columns), self.means[:, self.across.pixels(columns)]
        rows_a_pixel = (self.up.last[-1] + 1) / len(self.up.last)
        pixel_rows = max(2, CELLS_AT_ONCE // max(len(columns), means.shape[1]))
        height = max(1, int(pixel_rows * rows_a_pixel))
        for low in range(0, len(batch), height):
            band = batch[low : low + height, columns.start : columns.stop]
            rows = range(done + low, done + low + len(band))
            up = self.up.part(rows)
            # Going across is the slower step, so it gets whichever has fewer rows.
            if len(up.first) < len(band):
                means[self.up.pixels(rows)] += across.means(up.means(band, 0), 1)
            else:
                means[self.up.pixels(rows)] += up.means(across.means(band, 1), 0)

    def result(self) -> Shares:
        return np.minimum(self.means, 1, out=self.means)


def average_cells(
    batches: Iterable[NDArray[Any]], level: int, window: Window, size: Size
) -> Shares:
    """The mean in each pixel. `batches` hold the rows of the cells that meet the window."""
    averager = Averager.of(level, window, size)
    for batch in batches:
        averager.add(batch)
    return averager.result()


def occupied(cells: NDArray[Any]) -> range:
    """The columns from the first to the last that is not all zeros."""
    marks = (cells.max(axis=0) != 0).tobytes()
    return range(max(0, marks.find(1)), marks.rfind(1) + 1)


def as_shares(parts: NDArray[Any], whole: int) -> Shares:
    """`parts / whole`, for integers of any size. Only a part of 0 gives 0."""
    return np.asarray(np.maximum((parts / whole).astype(float), LEAST_SHARE) * (parts != 0))
