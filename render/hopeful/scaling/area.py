"""The exact share of a window that lies in a region, or in some simulated cells."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import product
from math import lcm

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.core.types import Progress
from hopeful.core.window import Interval, Window, length
from hopeful.scaling.region import Region
from hopeful.scaling.search import (
    BOTTOM,
    LEFT,
    OUTSIDE,
    PLACES,
    RIGHT,
    TOP,
    child_states,
    root_states,
)
from hopeful.scaling.tiling import Tiling


def grid_level(*intervals: Interval) -> int | None:
    """The first level whose grid holds the ends of the intervals, if any does."""
    denominator = lcm(*(end.denominator for interval in intervals for end in interval))
    return denominator.bit_length() - 1 if denominator.bit_count() == 1 else None


def tiled_share(
    tiling: Tiling, regions: list[Region], window: Window, progress: Progress
) -> Fraction:
    """The sum of the shares of `regions`, which have one level."""
    levels = [n for n in (grid_level(window.x, window.y), regions[0].level) if n is not None]
    if not levels:
        raise InputError(
            "an exact share of the limit needs x and y with denominators that are powers of two, "
            "like 3/8"
        )
    grid = min(levels)
    census = _census(tiling, *window.cells(0), progress)
    steps = child_states(tiling.rules, grid, *window.cells(grid))
    inside, unit = _parts_inside(window, grid)
    area = Fraction(0)
    for region in regions:
        parts, whole = region.below(grid).exact_shares
        totals = np.append(np.outer(parts, inside), 0)
        for level in reversed(range(grid)):
            totals = totals[steps[level]].sum(axis=1)
            if level == region.coarse:
                totals = np.append(totals[:OUTSIDE].reshape(-1, PLACES)[region.swaps], 0)
        area += Fraction(int(census @ totals), whole * unit)
    return area / (window.x.length * window.y.length * (1 << (2 * grid)))


def simulated_share(batches: Iterable[Bytes], level: int, window: Window) -> Fraction:
    """The share of ones. `batches` hold the rows of the cells of `level` that meet the window."""
    left, right = _cut_off(window.x, level)
    bottom, top = _cut_off(window.y, level)

    def ones(rows: Bytes) -> Fraction:
        everywhere, first, last = (int(np.count_nonzero(c)) for c in (rows, *rows.T[[0, -1]]))
        return everywhere - left * first - right * last

    area, last_row = Fraction(0), Fraction(0)
    for number, batch in enumerate(batches):
        area += ones(batch) - (bottom * ones(batch[:1]) if number == 0 else 0)
        last_row = ones(batch[-1:])
    return (area - top * last_row) / (window.x.length * window.y.length * (1 << (2 * level)))


def _cut_off(interval: Interval, level: int) -> tuple[Fraction, Fraction]:
    """The parts of its first and last cell that lie outside the interval."""
    return interval.low * 2**level % 1, -interval.high * 2**level % 1


def _parts_inside(window: Window, level: int) -> tuple[NDArray[np.object_], int]:
    """`[edges]`: the part inside the window of a cell on those edges, and the denominator."""
    sides, unit = [], 1
    for interval, low_edge, high_edge in ((window.x, LEFT, RIGHT), (window.y, BOTTOM, TOP)):
        low, high = _cut_off(interval, level)
        whole = lcm(low.denominator, high.denominator)
        before, after = int(low * whole), int(high * whole)
        sides.append(
            {
                low_edge * on_low + high_edge * on_high: whole - before * on_low - after * on_high
                for on_low, on_high in product((0, 1), repeat=2)
            }
        )
        unit *= whole
    parts = np.empty(PLACES, object)
    for (across, width), (up, height) in product(*(side.items() for side in sides)):
        parts[across | up] = width * height
    return parts, unit


def _census(tiling: Tiling, x: range, y: range, progress: Progress) -> NDArray[np.object_]:
    """`[state]`: how many of the tiles `x` × `y` of level 0 are in it."""
    census, done = np.zeros(OUTSIDE + 1, np.int64), 0
    for tiles in tiling.root_batches(x, y, progress):
        states = root_states(tiles, done == 0, done + len(tiles) == length(y))
        census += np.bincount(states.ravel(), minlength=len(census))
        done += len(tiles)
    return census.astype(object)
