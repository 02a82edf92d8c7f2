"""The share of a region in each pixel, by the cheapest method that is good enough."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Window, floor_log2, length
from hopeful.scaling.area import grid_level
from hopeful.scaling.averaging import CELLS_AT_ONCE, average_cells
from hopeful.scaling.large_pixels import large_pixels
from hopeful.scaling.region import Region
from hopeful.scaling.small_pixels import SmallPixels
from hopeful.scaling.tiling import Tiling

FINENESS = 64
"""By default a pixel is placed to within 1/64 of its side."""

FEW_CELLS = FEW_TILES = 1 << 20
ABOUT_SQUARE = Fraction(17, 16)
DEPTHS = range(3, 7)
"""A tile is cut into 2^depth steps a side. Finer pictures are made of smaller pixels."""


def pixel_side(window: Window, size: Size) -> Fraction:
    return min(window.x.length / size[0], window.y.length / size[1])


def level_within(side: Fraction) -> int:
    """The first level whose cells are no larger than `side`."""
    return max(0, -floor_log2(side))


def tiled_coverage(
    tiling: Tiling,
    region: Region,
    window: Window,
    size: Size,
    fineness: int,
    progress: Progress = silent,
) -> Shares:
    level, pixel = region.level, pixel_side(window, size)
    own = level_within(pixel)
    if (level is None or own <= level) and _pixels_are_cells(window, size, own):
        x, y = window.cells(own)
        return region.descend(tiling.roots(own, x, y), own, x, y, region.below(own).shares)

    if (grid := _level_to_average(level, window, size, fineness)) is not None:
        return average_cells(_tile_shares(tiling, region, grid, window), grid, window, size)
    if pixel >= 4 and 16 * pixel >= fineness:
        return large_pixels(tiling, region, window, size, progress)
    return _from_small_pixels(tiling, region, window, size, fineness, progress)


def _pixels_are_cells(window: Window, size: Size, level: int) -> bool:
    on_grid = all((end * 2**level).denominator == 1 for end in (*window.x, *window.y))
    return on_grid and tuple(map(length, window.cells(level))) == size


def _level_to_average(level: int | None, window: Window, size: Size, fineness: int) -> int | None:
    """A level whose tiles are few, and are either cells or uncut by the pixels' edges."""
    pixel = pixel_side(window, size)

    def count(level: int) -> int:
        return prod(map(length, window.cells(level)))

    if level is not None and (pixel * 2**level <= 2 or count(level) <= FEW_CELLS):
        return level
    grid = grid_level(window.x.part(0, 1, size[0]), window.y.part(0, 1, size[1]))
    if grid is None or pixel * 2**grid > fineness or count(grid) > FEW_TILES:
        return None
    return grid if level is None else min(grid, level)


def _tile_shares(
    tiling: Tiling, region: Region, level: int, window: Window
) -> Iterator[NDArray[Any]]:
    """The region's share of each tile of `level` that meets the window, some rows at a time."""
    shares, (x, y) = region.below(level).shares, window.cells(level)
    table = shares.astype(np.uint8) if level == region.level else shares
    for _, strip, roots in tiling.strips(level, Window.around(x, y, level), length(y)):
        yield region.descend(roots, level, *strip.cells(level), table)


def _from_small_pixels(
    tiling: Tiling, region: Region, window: Window, size: Size, fineness: int, progress: Progress
) -> Shares:
    """Cut each pixel into equal parts that are no larger than a tile, and average those."""
    depth = min(max((fineness - 1).bit_length(), DEPTHS[0]), DEPTHS[-1])
    # The smallest tiles that a pixel fits in, if it is about square; smaller ones for more steps.
    short, long = sorted((window.x.length / size[0], window.y.length / size[1]))
    level = floor_log2(ceil(Fraction(fineness, 1 << depth)) / min(long, short * ABOUT_SQUARE))
    level = max(0, level if region.level is None else min(level, region.level))
    if level > 2:
        x, y = window.cells(level - 2)
        limits.DETAILED_CELLS.check(length(x) * length(y))
    width, height = size
    across, up = ceil(window.x.length * 2**level / width), ceil(window.y.length * 2**level / height)
    limits.COLUMNS.check(max(width * across, height * up))
    shares = np.empty((height, width))
    rows_at_once = max(1, CELLS_AT_ONCE // (width * across * up))
    for rows, strip, roots in tiling.strips(level, window, height, progress):
        pixels = SmallPixels(roots, region, level, depth, strip, (width * across, len(rows) * up))
        for low in range(0, len(rows), rows_at_once):
            band = shares[rows.start : rows.stop][low : low + rows_at_once]
            if across == up == 1:
                pixels.fill(band, low)
                continue
            parts = np.empty((len(band) * up, width * across))
            pixels.fill(parts, low * up)
            lines = parts.reshape(len(band), up, width, across).sum(axis=1)
            np.divide(np.einsum("jiu->ji", lines), across * up, out=band)
    return shares
