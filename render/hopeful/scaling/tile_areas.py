"""The share of ones in pixels that do not line up with the tiles.

The ones below and to the left of a pixel's corner lie in four pieces, and each is a look-up:

      +-------+-------+---+         whole: a running sum of whole tiles
      |    beside     | * |         beside, below: running sums of cut tiles
      +-------+-------+---+         *: the tile's own summed-area table
      |     whole     |below
      +-------+-------+---+

A pixel's ones are the alternating sum over its four corners. Tables have 256 steps a side, so a
corner moves to the nearest step, and the result is the exact share of that slightly moved pixel.
Sums are 64-bit integers that may wrap: the alternating sum is small, and comes out right.
"""

from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Size
from hopeful.core.window import Interval, Window
from hopeful.scaling.region import Region

TABLE_DEPTH = 8
STEPS = 1 << TABLE_DEPTH
BAND_PIXELS = 1 << 16
"""Pixels worked on at once, few enough to stay in the processor's cache."""


def average_tiles(region: Region, tiles: Bytes, level: int, window: Window, size: Size) -> Shares:
    """Each pixel's share of ones, `depth` levels below the `tiles` of `level` in `window`."""
    xs, ys = _edges(window.x, level, size[0]), _edges(window.y, level, size[1])
    largest_pixel = int(np.diff(xs).max()) * int(np.diff(ys).max())
    # Rounded, so that the frames of a zoom share one table.
    precision = 62 - 14 * ceil(largest_pixel.bit_length() / 14)
    areas = _summed_areas(region, precision)
    widths = np.diff(xs) * 2.0**precision
    shares = np.empty(size[::-1])
    tiles_a_row = tiles.size // size[1]
    band = max(8, BAND_PIXELS // max(size[0], tiles_a_row))
    for first in range(0, size[1], band):
        edges = ys[first : first + band + 1]
        lowest = edges[0] // STEPS
        strip = tiles[lowest : -(-edges[-1] // STEPS)]
        ones = _ones_in_pixels(areas, strip, xs, edges - lowest * STEPS)
        np.divide(ones, np.diff(edges)[:, np.newaxis] * widths, out=shares[first : first + band])
    return shares


def _edges(interval: Interval, level: int, pixels: int) -> NDArray[np.int64]:
    """Pixel edges, in steps from the first tile that meets the interval."""
    return np.asarray(np.rint(interval.edges(level, pixels) * STEPS), np.int64)


@lru_cache(4)
def _summed_areas(region: Region, precision: int) -> NDArray[np.int64]:
    """`[tile, v, u]`: the ones in the tile's lowest v and leftmost u steps, times 2^precision."""
    known = TABLE_DEPTH if region.level is None else min(region.level, TABLE_DEPTH)
    shares = region.below(known).shares
    steps = np.rint(shares * 2.0**precision).astype(np.int64)[region.blocks(known)]
    steps = steps.repeat(STEPS >> known, axis=1).repeat(STEPS >> known, axis=2)
    areas: NDArray[np.int64] = np.pad(steps, ((0, 0), (1, 0), (1, 0))).cumsum(axis=1).cumsum(axis=2)
    return areas


def _ones_in_pixels(
    areas: NDArray[np.int64], tiles: Bytes, xs: NDArray[np.int64], ys: NDArray[np.int64]
) -> NDArray[np.int64]:
    column, u = _tile_and_step(xs, tiles.shape[1])
    row, v = _tile_and_step(ys, tiles.shape[0])
    v = v[:, np.newaxis] * (STEPS + 1)
    table = tiles.astype(np.intp) * (STEPS + 1) ** 2
    cut_table = table.take(column, axis=1) + u

    below = _sums_before(areas.take(cut_table + STEPS * (STEPS + 1)), axis=0)
    whole = _sums_before(areas[:, -1, -1].take(tiles), axis=0)
    beside = _sums_before(areas.take(table[row] + (v + STEPS)) + whole[row], axis=1)

    corners = areas.take(cut_table[row] + v)
    corners += below[row]
    corners += beside.take(column, axis=1)
    return np.diff(np.diff(corners, axis=0), axis=1)


def _tile_and_step(
    edges: NDArray[np.int64], tiles: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    tile = np.minimum(edges // STEPS, tiles - 1)
    return tile, edges - tile * STEPS


def _sums_before(terms: NDArray[np.int64], axis: int) -> NDArray[np.int64]:
    return np.asarray(terms.cumsum(axis=axis) - terms)
