"""Which level gave birth to the triangle under each pixel."""

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.core.window import Interval, Window
from hopeful.scaling.tiles import CHAIN, SEED, SOLID, Substitution, paste, strides

NO_TRIANGLE = np.iinfo(np.int16).max


def tile_births(
    rules: Substitution, tiles: Bytes, level: int, x: range, y: range, newest: int | None
) -> NDArray[np.int16]:
    """For the tiles `x` × `y` of `level`, whose ancestors at level 0 are `tiles`.

    A tile's zeros belong to the triangle of its nearest SEED ancestor, which is born one level
    after that SEED, or to a triangle of level 0 if it has no such ancestor. A CHAIN of ones has
    only the zeros of its stars. `newest` is the level being drawn, or None for the limit.
    """
    births = (tiles == SEED).astype(np.int16)
    reached = 0
    for stride, columns, rows in strides(level, x, y):
        seeds = _deepest_seeds(rules, stride)
        own = paste(np.where(seeds > 0, seeds + np.int16(reached + 1), 0), tiles, columns, rows)
        side = 1 << stride
        inherited = births.repeat(side, axis=1)[:, columns.start % side :][:, : len(columns)]
        births = np.maximum(own, inherited[(np.arange(len(rows)) + rows.start % side) >> stride])
        tiles = paste(rules.blocks(stride), tiles, columns, rows)
        reached += stride
    if newest == level:
        return np.where(rules.values[tiles], np.int16(NO_TRIANGLE), births)
    if rules.values[CHAIN]:
        births[tiles == CHAIN] = level + 2
    return np.where(tiles == SOLID, np.int16(NO_TRIANGLE), births)


def oldest_in_pixels(
    births: NDArray[np.int16], level: int, window: Window, size: Size
) -> NDArray[np.int16]:
    """The least of `births`, for the cells of `level` that meet the window, in each pixel."""
    for axis, interval, pixels in ((0, window.y, size[1]), (1, window.x, size[0])):
        first, last = _cells_of_pixels(interval, level, pixels)
        oldest = births.take(first, axis=axis)
        for offset in range(1, int((last - first).max()) + 1):
            np.minimum(oldest, births.take(np.minimum(first + offset, last), axis=axis), out=oldest)
        births = oldest
    return births


def _deepest_seeds(rules: Substitution, depth: int) -> NDArray[np.int16]:
    """`[tile, j, i]`: how far down the last SEED on the way to that descendant lies, or 0."""
    deepest = np.zeros((len(rules.children), 1, 1), np.int16)
    for down in range(1, depth + 1):
        deepest = deepest.repeat(2, axis=1).repeat(2, axis=2)
        deepest[rules.blocks(down) == SEED] = down
    return deepest


def _cells_of_pixels(
    interval: Interval, level: int, pixels: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    edges, final = interval.edges(level, pixels), len(interval.cells(level)) - 1
    first = np.minimum(edges[:-1].astype(np.intp), final)
    return first, np.clip(np.ceil(edges[1:]).astype(np.intp) - 1, first, final)
