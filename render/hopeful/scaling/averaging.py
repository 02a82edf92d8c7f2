"""Averaging cells over pixels of any size, exactly, as the rows stream past."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.types import Size
from hopeful.core.window import Interval, Window, length


class _Pieces(NamedTuple):
    """One axis, cut at every edge of a cell or pixel: where each piece lies, and its length."""

    cell: NDArray[np.intp]
    pixel: NDArray[np.intp]
    length: Shares

    @property
    def pixel_starts(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.diff(self.pixel, prepend=-1))


def average_cells(
    batches: Iterable[NDArray[Any]], level: int, window: Window, size: Size
) -> Shares:
    """The mean in each pixel. `batches` hold the rows of the cells that meet the window."""
    across, up = _pieces(window.x, level, size[0]), _pieces(window.y, level, size[1])
    starts = across.pixel_starts
    widths = np.add.reduceat(across.length, starts)

    def mean_across(rows: NDArray[Any]) -> Shares:
        return np.add.reduceat(rows.take(across.cell, axis=1) * across.length, starts, 1) / widths

    sums, first = np.zeros(size[::-1]), 0
    for batch in batches:
        for rows in bands(batch):
            here = slice(*np.searchsorted(up.cell, [first, first + len(rows)]))
            if len(pixel := up.pixel[here]):
                weights = np.zeros((pixel[-1] - pixel[0] + 1, len(rows)))
                weights[pixel - pixel[0], up.cell[here] - first] = up.length[here]
                # Going across is the slower step, so it gets whichever has fewer rows.
                shrinks = len(weights) < len(rows)
                part = mean_across(weights @ rows) if shrinks else weights @ mean_across(rows)
                sums[pixel[0] : pixel[-1] + 1] += part
            first += len(rows)
    sums /= np.add.reduceat(up.length, up.pixel_starts)[:, np.newaxis]
    return np.minimum(sums, 1, out=sums)


def bands(cells: NDArray[Any]) -> list[NDArray[Any]]:
    """A few rows at a time, so that they fit in the cache as floats."""
    height = max(1, min(64, 2**20 // cells.shape[1]))
    return np.split(cells, range(height, len(cells), height))


def cell_at_pixel_centres(interval: Interval, level: int, pixels: int) -> NDArray[np.intp]:
    """Which of the cells that meet `interval` lies under the centre of each pixel."""
    cuts, pixel = _cell_edges(interval, level, pixels)
    return np.searchsorted(cuts, (np.arange(pixels) + 0.5) * pixel, side="right")


def _pieces(interval: Interval, level: int, pixels: int) -> _Pieces:
    cell_cuts, pixel = _cell_edges(interval, level, pixels)
    pixel_cuts = np.arange(pixels + 1) * pixel
    cuts = np.union1d(cell_cuts[cell_cuts < pixel_cuts[-1]], pixel_cuts)
    return _Pieces(
        np.searchsorted(cell_cuts, cuts[:-1], side="right"),
        np.searchsorted(pixel_cuts, cuts[:-1], side="right") - 1,
        np.diff(cuts),
    )


def _cell_edges(interval: Interval, level: int, pixels: int) -> tuple[Shares, float]:
    """The cell edges inside the interval, and the width of a pixel, both from its low end.

    The unit is the smaller of a cell and a pixel, so that floats hold them at any depth.
    """
    cell, pixel = Fraction(1, 2**level), interval.length / pixels
    unit = min(cell, pixel)
    first = (floor(interval.low / cell) + 1) * cell - interval.low
    first, cell = min(first, interval.length), min(cell, interval.length)
    limits.COLUMNS.check(count := length(interval.cells(level)))
    inside = np.arange(count - 1)
    return float(first / unit) + inside * float(cell / unit), float(pixel / unit)
