"""How much there is: the density of ones, and the dimension of the stars."""

from fractions import Fraction
from math import lcm, log2
from typing import NamedTuple

import numpy as np

from hopeful.core.errors import InputError
from hopeful.core.window import Window, length
from hopeful.scaling.stars import Stars
from hopeful.scaling.tiling import Tiling


class BoxCount(NamedTuple):
    """`counts[k]` boxes of side 2^-k hold a star. `estimate` is the slope of their logarithm."""

    counts: tuple[int, ...]
    estimate: float
    exact: float


def grid_level(window: Window) -> int:
    """The first level whose grid holds the window's edges."""
    denominator = lcm(*(end.denominator for end in (*window.x, *window.y)))
    if denominator.bit_count() != 1:
        raise InputError("an exact density needs bounds whose denominators are powers of two")
    return denominator.bit_length() - 1


def tiled_density(tiling: Tiling, level: int | None, window: Window) -> Fraction:
    grid = grid_level(window)
    if level is not None and grid > level:
        raise InputError(f"the window cuts through cells of level {level}: put it on their edges")
    shares = tiling.rules.exact_shares(None if level is None else level - grid)
    unit = lcm(*(share.denominator for share in shares))
    x, y = window.cells(grid)
    ones = tiling.search([int(share * unit) for share in shares], grid, x, y).total
    return Fraction(ones, unit * length(x) * length(y))


def count_boxes(stars: Stars, growth: int) -> BoxCount:
    """Count boxes down to four cells a side. Below that, each star has a box to itself."""
    if stars.level < 4 or not stars:
        raise InputError("counting boxes needs some stars of level 4 or more: widen the window")
    boxes, counts = set(zip((stars.x >> 2).tolist(), (stars.y >> 2).tolist(), strict=True)), []
    for _ in range(stars.level - 1):
        counts.append(len(boxes))
        boxes = {(x >> 1, y >> 1) for x, y in boxes}
    counts.reverse()
    slope = np.polyfit(np.arange(len(counts)), np.log2(counts), 1)[0]
    return BoxCount(tuple(counts), abs(float(slope)), log2(growth))
