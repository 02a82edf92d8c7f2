"""Which level gave birth to the triangle under each pixel."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress, Size
from hopeful.core.window import Window, length
from hopeful.scaling.averaging import Spans, window_edges
from hopeful.scaling.coverage import level_within, pixel_side
from hopeful.scaling.tiles import CHAIN, SEED, SOLID, Substitution, Tile, paste, strides
from hopeful.scaling.tiling import Tiling

NO_TRIANGLE = np.iinfo(np.int16).max
MANY_TILES = 64
"""In a span. Past this, one call of `reduceat` beats a loop over the span."""


def pixel_births(
    tiling: Tiling, level: int | None, window: Window, size: Size, progress: Progress
) -> NDArray[np.int16]:
    """The oldest birth among the tiles, no larger than a pixel, that each pixel meets."""
    grid = level_within(pixel_side(window, size))
    grid = grid if level is None else min(grid, level)
    x, y = window.cells(grid)
    if grid > 1:
        limits.DETAILED_CELLS.check((length(x) * length(y)) >> 2)
    across, up = map(Spans.of, window_edges(window, grid, size))
    oldest = np.full(size[::-1], NO_TRIANGLE, np.int16)
    for rows, strip, roots in tiling.strips(grid, Window.around(x, y, grid), length(y), progress):
        births = _tile_births(tiling.rules, roots, grid, *strip.cells(grid), level)
        band = oldest[up.pixels(rows)]
        np.minimum(band, _least(_least(births, up.part(rows), 0), across, 1), out=band)
    return oldest


def _tile_births(
    rules: Substitution, tiles: Bytes, level: int, x: range, y: range, newest: int | None
) -> NDArray[np.int16]:
    """For the tiles `x` × `y` of `level`, whose ancestors at level 0 are `tiles`.

    A tile's zeros belong to the triangle of its nearest SEED ancestor, which is born one level
    after that SEED, or to a triangle of level 0 if it has no such ancestor. A CHAIN of ones has
    only the zeros of its stars. `newest` is the level being drawn, or None for the limit.
    """
    births: NDArray[np.int16] = (tiles == np.uint8(SEED)).astype(np.int16)
    unborn, reached = _unborn(rules, level, newest), 0
    if level == 0:
        return np.maximum(births, unborn[tiles])
    for stride, columns, rows in strides(level, x, y):
        seeds = _deepest_seeds(rules, stride)
        own = np.where(seeds > 0, seeds + np.int16(reached + 1), 0)
        reached += stride
        if reached == level:
            own = np.maximum(own, unborn[rules.blocks(stride)])
        # A block depends only on its tile and on the birth that it inherits: few kinds occur.
        kinds, numbers = np.unique(births.astype(np.int32) * len(Tile) + tiles, return_inverse=True)
        inherited, tile = np.divmod(kinds, len(Tile))
        blocks = np.maximum(own[tile], inherited.astype(np.int16).reshape(-1, 1, 1))
        births = paste(blocks, numbers.reshape(tiles.shape), columns, rows)
        if reached < level:
            tiles = paste(rules.blocks(stride), tiles, columns, rows)
    return births


def _unborn(rules: Substitution, level: int, newest: int | None) -> NDArray[np.int16]:
    """For each tile of ones that has no triangle yet, when its first is born; 0 for the others."""
    unborn = np.zeros(len(Tile), np.int16)
    unborn[SOLID] = NO_TRIANGLE
    if newest == level:
        unborn[[tile for tile in Tile if rules.values[tile]]] = NO_TRIANGLE
    elif rules.values[CHAIN]:
        unborn[CHAIN] = NO_TRIANGLE if newest == level + 1 else level + 2
    return unborn


def _least(births: NDArray[np.int16], spans: Spans, axis: int) -> NDArray[np.int16]:
    """The least in each span, along one axis."""
    least: NDArray[np.int16] = births.take(spans.last, axis)
    most = int((spans.last - spans.first).max())
    if most > MANY_TILES:
        np.minimum(least, np.minimum.reduceat(births, spans.first, axis), out=least)
        return least
    for offset in range(most):
        np.minimum(
            least, births.take(np.minimum(spans.first + offset, spans.last), axis), out=least
        )
    return least


@cache
def _deepest_seeds(rules: Substitution, depth: int) -> NDArray[np.int16]:
    """`[tile, j, i]`: how far down the last SEED on the way to that descendant lies, or 0."""
    deepest = np.zeros((len(rules.children), 1, 1), np.int16)
    for down in range(1, depth + 1):
        deepest = deepest.repeat(2, axis=1).repeat(2, axis=2)
        deepest[rules.blocks(down) == SEED] = down
    return deepest
