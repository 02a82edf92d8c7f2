"""The share of a region in pixels that are no larger than a tile, and do not line up with it.

Such a pixel lies within a *quad* of 2×2 tiles, and only some dozens of quads occur. Cut each tile
into steps. A pixel's *phase* along an axis says in which steps of its quad it begins and ends:

      +---------+---------+
      |       +-+-----+   |         share = table[phase up, quad, phase across]
      +-------+-+-----+---+
      |       +-+-----+   |         So a pixel costs one look-up.
      +---------+---------+

The table holds the share of the middle pixel of each phase, which meets the same steps as every
other and lies within half a step of it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Size
from hopeful.core.window import Window, ancestors
from hopeful.scaling.averaging import CELLS_AT_ONCE, Edges
from hopeful.scaling.cut_tiles import LEAST_PART, above_floor, corner_cells, sloping, visible_shares
from hopeful.scaling.region import Region
from hopeful.scaling.tiles import ALL_TILES, FLOOR, Tile, paste

QUAD_STRIDE = 4
"""Quads are found this many levels up, where they are few, and pasted from there."""


class _Phases(NamedTuple):
    """Along one axis: each pixel's first `tile`, and its `phase`.

    A phase meets the steps `first` to `last`, and has `weights[phase, step]` of itself in each.
    """

    tile: NDArray[np.intp]
    phase: NDArray[np.intp]
    first: NDArray[np.intp]
    last: NDArray[np.intp]
    weights: Shares
    is_above_floor: NDArray[np.bool_]


class SmallPixels:
    """A picture made from the tiles of `level`, each cut into 2^`depth` steps a side."""

    def __init__(
        self, roots: Bytes, region: Region, level: int, depth: int, window: Window, size: Size
    ) -> None:
        step_level = level + depth
        step_region = region.below(_capped(step_level, region))
        across, up = (
            Edges.of(window.x, step_level, size[0]),
            Edges.of(window.y, step_level, size[1]),
        )
        x, y = (steps.start % (1 << depth) for steps in window.cells(step_level))
        self.across = _phases(across, x, 1 << depth, np.zeros(size[0], bool))
        self.up = _phases(up, y, 1 << depth, above_floor(step_region, up))
        self.left, self.top = corner_cells(step_region, across, up)
        phases = len(self.across.first)
        quads, self.quad_places = _quads(roots, region, level, *window.cells(level), phases)
        self.phase_places = self.across.phase.astype(self.quad_places.dtype)
        self.table = _table(region.below(level), depth, quads, self.across, self.up)

    def fill(self, band: Shares, low: int) -> None:
        """Write the shares of the rows from `low` on."""
        rows = slice(low, low + len(band))
        tile_rows, phases = self.up.tile[rows], self.up.phase[rows]
        quads = self.quad_places[tile_rows[0] : tile_rows[-1] + 1]
        places = (quads.take(self.across.tile, 1, mode="clip") + self.phase_places).astype(np.intp)
        for row, tile_row, phase in zip(band, tile_rows - tile_rows[0], phases, strict=True):
            self.table[phase].take(places[tile_row], out=row, mode="clip")
        j, i = np.divmod(np.flatnonzero(band < 0), band.shape[1])
        band[j, i] = np.where(self.left[i] >= self.top[low + j], 0, -band[j, i])


def _capped(level: int, region: Region) -> int:
    return level if region.level is None else min(level, region.level)


def _phases(edges: Edges, offset: int, steps: int, is_above_floor: NDArray[np.bool_]) -> _Phases:
    tile, first = np.divmod(edges.cell[:-1] + offset, steps)
    last = first + edges.last_cell - edges.cell[:-1]
    is_cut = np.asarray(edges.part != 0)
    keys = ((first * 2 * steps + last) * 2 + is_cut[:-1]) * 4 + is_cut[1:] * 2 + is_above_floor
    _, example, phase = np.unique(keys, return_index=True, return_inverse=True)
    first, last, width = first[example], last[example], edges.pixel / edges.unit
    # The middle one of the pixels that begin in step `first` and end in step `last`.
    start = (np.maximum(first, last - width) + np.minimum(first + 1, last + 1 - width)) / 2
    start = np.where(is_cut[example], np.where(is_cut[example + 1], start, last + 1 - width), first)
    step, start = np.arange(2 * steps), start[:, np.newaxis]
    parts = np.maximum(np.minimum(step + 1, start + width) - np.maximum(step, start), LEAST_PART)
    parts *= (first[:, np.newaxis] <= step) & (step <= last[:, np.newaxis])
    weights = parts / parts.sum(axis=1, keepdims=True)
    return _Phases(tile, phase, first, last, weights, is_above_floor[example])


def _quads(
    roots: Bytes, region: Region, level: int, x: range, y: range, phases: int
) -> tuple[Bytes, NDArray[Any]]:
    """The quads `[number, j, i]` that occur, and at each tile its quad's number × `phases`."""
    stride = min(level, QUAD_STRIDE)
    above = ancestors(x, stride), ancestors(y, stride)
    parents = region.descend(roots, level - stride, *above, ALL_TILES) if level > stride else roots
    # No pixel reaches into the padding.
    parents = np.pad(parents, ((0, 1), (0, 1)))
    if stride == 0:
        return _numbered(parents, phases)
    parent_quads, parent_numbers = _numbered(parents, 1)
    side = 1 << stride
    tiles = region.below(level - stride).blocks(stride)[parent_quads].transpose(0, 1, 3, 2, 4)
    tiles = tiles.reshape(-1, 2 * side, 2 * side)[:, : side + 1, : side + 1]
    quads, blocks = _numbered(tiles, phases)
    return quads, paste(blocks, parent_numbers, x, y)


def _numbered(tiles: Bytes, spacing: int) -> tuple[Bytes, NDArray[Any]]:
    """The quads that occur, and at each place its quad's number × `spacing`."""
    kinds = len(Tile)
    pairs = tiles[..., :-1] * np.uint8(kinds) + tiles[..., 1:]
    codes = pairs[..., :-1, :] * np.uint16(kinds**2) + pairs[..., 1:, :]
    # A piece at a time, since indices are four times the size of the codes.
    pieces = np.array_split(codes.ravel(), 1 + codes.size // CELLS_AT_ONCE)
    occurs = np.zeros(kinds**4, bool)
    for piece in pieces:
        occurs[piece.astype(np.intp)] = True
    quads = np.transpose(np.unravel_index(np.flatnonzero(occurs), (kinds,) * 4)).astype(np.uint8)
    numbers = ((occurs.cumsum() - 1) * spacing).astype(np.min_scalar_type(len(quads) * spacing))
    places = np.concatenate([numbers.take(piece, mode="clip") for piece in pieces])
    return quads.reshape(-1, 2, 2), places.reshape(codes.shape)


def _table(region: Region, depth: int, quads: Bytes, across: _Phases, up: _Phases) -> Shares:
    """`[phase up, quad, phase across]`. It is negated if all comes from one sloping corner."""
    known, steps = _capped(depth, region), 1 << depth
    tiles = region.blocks(known).repeat(steps >> known, axis=1).repeat(steps >> known, axis=2)
    step_region = region.below(known)
    shares = visible_shares(step_region)[tiles]
    over_floor = up.weights.copy()
    over_floor[up.is_above_floor, up.first[up.is_above_floor]] = 0
    floors = shares * (tiles == FLOOR)

    # Many small products: a linear algebra library would start threads for one large one.
    parts = np.empty((len(up.first), 2, 2, len(Tile), len(across.first)))
    rest, floors = (np.ascontiguousarray(part.T) for part in (shares - floors, floors))
    for j, rows in enumerate((slice(steps), slice(steps, None))):
        strips = up.weights[:, rows] @ rest + over_floor[:, rows] @ floors
        strips = np.ascontiguousarray(strips.transpose(1, 2, 0))
        for i, columns in enumerate((slice(steps), slice(steps, None))):
            parts[:, j, i] = strips @ across.weights[:, columns].T
    in_quad = (quads[..., np.newaxis] == ALL_TILES).reshape(len(quads), -1).astype(float)
    table: Shares = in_quad @ parts.reshape(len(parts), in_quad.shape[1], -1)
    np.minimum(table, 1, out=table)

    half, step = np.divmod(up.last, steps)
    slopes = (shares * sloping(step_region)[tiles])[:, step][:, :, across.first]
    tile, v, u = np.nonzero(slopes)
    corner = up.weights[v, up.last[v]] * slopes[tile, v, u] * across.weights[u, across.first[u]]
    k, quad = np.nonzero(tile[:, np.newaxis] == quads[:, half[v], 0].T)
    entries = v[k], quad, u[k]
    table[entries] *= np.where(table[entries] == corner[k], -1, 1)
    return table
