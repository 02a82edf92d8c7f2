"""The share of ones in each pixel of a tiled tower, by the cheapest method that is good enough."""

from fractions import Fraction

import numpy as np

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.types import Size
from hopeful.core.window import Window, floor_log2, length
from hopeful.scaling.averaging import average_cells
from hopeful.scaling.region import Region
from hopeful.scaling.tile_areas import STEPS, average_tiles
from hopeful.scaling.tiles import ALL_TILES
from hopeful.scaling.tiling import Tiling

FINENESS = 64
"""By default a pixel's edges are placed to within half of 1/64 of its side."""

FEW_CELLS = 1 << 20


def pixel_side(window: Window, size: Size) -> Fraction:
    return min(window.x.length / size[0], window.y.length / size[1])


def level_within(side: Fraction) -> int:
    """The first level whose cells are no larger than `side`."""
    return max(0, -floor_log2(side))


def tiled_coverage(
    tiling: Tiling, region: Region, window: Window, size: Size, fineness: int
) -> Shares:
    level, pixel = region.level, pixel_side(window, size)
    own = level_within(pixel)
    if (level is None or own <= level) and _pixels_are_cells(window, size, own):
        return region.look_up(tiling, region.below(own).shares, own, *window.cells(own))

    if level is not None:
        x, y = window.cells(level)
        if pixel * 2**level <= 2 or length(x) * length(y) <= FEW_CELLS:
            values = region.below(level).shares.astype(np.uint8)
            return average_cells([region.look_up(tiling, values, level, x, y)], level, window, size)

    coarse = level_within(pixel * STEPS / fineness)
    x, y = window.cells(coarse)
    if coarse:
        limits.DETAILED_CELLS.check(length(x) * length(y))
    if pixel < fineness:
        tiles = region.look_up(tiling, ALL_TILES, coarse, x, y)
        return average_tiles(region.below(coarse), tiles, coarse, window, size)
    # Whole tiles of level 0 are already finer than the edges need to be.
    return average_cells((region.shares[b] for b in tiling.root_batches(x, y)), 0, window, size)


def _pixels_are_cells(window: Window, size: Size, level: int) -> bool:
    on_grid = all((end * 2**level).denominator == 1 for end in (*window.x, *window.y))
    return on_grid and tuple(map(length, window.cells(level))) == size
