"""The share of a region in pixels that hold many tiles of level 0, as the rows stream past.

Whole tiles count in full. A tile that a pixel's lower or upper edge cuts counts by its ones on the
pixel's side. One that the left or right edge cuts counts by its width on that side, which is off
by at most an eighth of the tile.
"""

from functools import reduce

import numpy as np

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Progress, Size
from hopeful.core.window import Window
from hopeful.scaling.averaging import Edges, Spans, as_shares, occupied, window_edges
from hopeful.scaling.cut_tiles import (
    LEAST_PART,
    above_floor,
    corner_cells,
    sloping,
    visible_shares,
)
from hopeful.scaling.region import Region
from hopeful.scaling.tiles import ALL_TILES, EMPTY, FLOOR
from hopeful.scaling.tiling import Tiling

PROFILE_DEPTH = 6
"""A cut tile's ones are counted in this level's rows."""


def large_pixels(
    tiling: Tiling, region: Region, window: Window, size: Size, progress: Progress
) -> Shares:
    x_edges, y_edges = window_edges(window, 0, size)
    across, up = Spans.of(x_edges), Spans.of(y_edges)
    across = across._replace(
        head=np.maximum(across.head, LEAST_PART * across.inner),
        tail=np.maximum(across.tail, LEAST_PART * across.inner),
    )
    shares = visible_shares(region) * up.inner
    heads, tails = (shares * part for part in _parts_inside(region, y_edges))
    left, top = corner_cells(region, x_edges, y_edges)
    corners = tails * sloping(region)

    means, done = np.zeros(size[::-1]), 0
    for tiles in tiling.root_batches(*window.cells(0), progress):
        rows = range(done, done + len(tiles))
        done = rows.stop
        columns = range(tiles.shape[1]) if shares[EMPTY] else occupied(tiles)
        if not columns:
            continue
        shown, pixels = tiles[:, columns.start : columns.stop], up.pixels(rows)
        strips = np.zeros((pixels.stop - pixels.start, len(columns)))
        for j, strip in enumerate(strips, pixels.start):
            first, last = up.first[j] - rows.start, up.last[j] - rows.start
            _add_whole_rows(strip, shown[max(0, first + 1) : last], shares)
            if first >= 0:
                strip += heads[j].take(shown[first], mode="clip")
            if last < len(rows):
                strip += tails[j].take(shown[last], mode="clip")
        means[pixels, across.pixels(columns)] += across.part(columns).means(strips, 1)
        for j in range(pixels.start, pixels.stop):
            if up.last[j] in rows:
                corner = corners[j][tiles[up.last[j] - rows.start, across.first]] * across.head
                lone = np.flatnonzero((means[j] == corner) & (corner > 0))
                means[j, lone[left[lone] >= top[j]]] = 0
    return np.minimum(means, 1, out=means)


def _add_whole_rows(strip: Shares, tiles: Bytes, shares: Shares) -> None:
    """Count the tiles of each share down the columns: small integers add fastest."""
    dtype = np.min_scalar_type(len(tiles))
    for share in set(shares.tolist()) - {0}:
        kinds = ALL_TILES[shares == share]
        counts = (np.add.reduce((tiles == kind).view(np.uint8), 0, dtype) for kind in kinds)
        strip += reduce(np.add, counts) * share


def _parts_inside(region: Region, up: Edges) -> tuple[Shares, Shares]:
    """`[j, tile]`: the part of a tile's ones inside the pixel, in its first and last row."""
    depth = PROFILE_DEPTH if region.level is None else min(PROFILE_DEPTH, region.level)
    rows = region.below(depth).shares[region.blocks(depth)].sum(axis=2)
    sums = np.pad(rows, ((0, 0), (1, 0))).cumsum(axis=1)
    heights, cuts = np.linspace(0, 1, sums.shape[1]), as_shares(up.part, up.unit)
    below = np.transpose([np.interp(cuts, heights, s / (s[-1] or 1)) for s in sums])
    heads = np.maximum(1 - below[:-1], LEAST_PART)
    heads[above_floor(region, up), FLOOR] = 0
    return heads, np.where(cuts[1:, np.newaxis] > 0, np.maximum(below[1:], LEAST_PART), 1)
