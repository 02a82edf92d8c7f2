"""The share of ones in each pixel of a tiled tower, by the cheapest method that is good enough."""

from fractions import Fraction

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.types import Size
from hopeful.core.window import Window, floor_log2, length
from hopeful.scaling.averaging import average_cells, bands
from hopeful.scaling.tile_areas import STEPS, average_tiles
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
    tiling: Tiling, level: int | None, window: Window, size: Size, fineness: int
) -> Shares:
    rules, pixel = tiling.rules, pixel_side(window, size)

    def below(coarse: int) -> int | None:
        return None if level is None else level - coarse

    own = level_within(pixel)
    if (level is None or own <= level) and _pixels_are_cells(window, size, own):
        return tiling.look_up(rules.shares(below(own)), own, *window.cells(own))

    if level is not None:
        x, y = window.cells(level)
        if pixel * 2**level <= 2 or length(x) * length(y) <= FEW_CELLS:
            return average_cells([tiling.look_up(rules.values, level, x, y)], level, window, size)

    coarse = level_within(pixel * STEPS / fineness)
    x, y = window.cells(coarse)
    if coarse:
        limits.DETAILED_CELLS.check(length(x) * length(y))
    tiles = tiling.tiles(coarse, x, y)
    if pixel < fineness:
        return average_tiles(rules, tiles, coarse, below(coarse), window, size)
    # Whole tiles of level 0 are already finer than the edges need to be.
    return average_cells((rules.shares(level)[band] for band in bands(tiles)), 0, window, size)


def _pixels_are_cells(window: Window, size: Size, level: int) -> bool:
    on_grid = all((end * 2**level).denominator == 1 for end in (*window.x, *window.y))
    return on_grid and tuple(map(length, window.cells(level))) == size
