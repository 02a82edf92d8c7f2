"""The tiles of level 0, read off its simulated rows, 64 cells at a time."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import batches
from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core.arrays import Bytes
from hopeful.core.runs import doubling_shifts
from hopeful.core.types import Progress, silent
from hopeful.scaling.averaging import occupied
from hopeful.scaling.tiles import CHAIN, CORNER, FLOOR, SEED, SLOPE, SOLID, Tile

CELLS_AT_ONCE = 1 << 19

Bits = NDArray[np.uint64]
"""Rows of cells laid end to end, 64 to a word, lowest bit first."""


def base_tiles(
    rule: Rule, start: Start, x: range, y: range, progress: Progress = silent
) -> Iterator[Bytes]:
    """The tiles of the cells `x` × `y` of level 0, a few rows at a time."""
    wider = range(x.start - rule.left - 1, x.stop + rule.right + 1)
    return (_tiles(batch, rule) for batch in batches(rule, start, wider, y, progress))


def _tiles(cells: Bytes, rule: Rule) -> Bytes:
    """The tiles of rows that have L+1 spare cells before them and R+1 after."""
    spare = rule.left + rule.right + 2
    # The tiles overwrite the cells, which away from the ones are already EMPTY.
    ones, tiles = occupied(cells), cells[:, :-spare]
    first, stop = max(0, ones.start - spare), min(tiles.shape[1], ones.stop)
    if first < stop:
        height = max(1, CELLS_AT_ONCE // (stop + spare - first))
        for rows in (slice(low, low + height) for low in range(0, len(cells), height)):
            _classify(cells[rows, first : stop + spare], rule, tiles[rows, first:stop])
    return tiles


def _classify(cells: Bytes, rule: Rule, out: Bytes) -> None:
    packed = np.packbits(cells, axis=1, bitorder="little")
    words = np.zeros(-(-packed.size // 8), "<u8")
    words.view(np.uint8)[: packed.size] = packed.ravel()
    kinds = _kinds(words, rule.left, rule.right)

    def digit(place: int) -> Bytes:
        plane = reduce(np.bitwise_or, (bits for tile, bits in kinds.items() if tile & place))
        rows = plane.astype("<u8", copy=False).view(np.uint8)[: packed.size].reshape(packed.shape)
        return np.unpackbits(rows, axis=1, count=out.shape[1], bitorder="little")

    numbers = digit(4)
    numbers += numbers
    numbers += digit(2)
    numbers += numbers
    np.add(numbers, digit(1), out=out)


def _kinds(cells: Bits, left: int, right: int) -> dict[Tile, Bits]:
    """Where each tile but EMPTY lies, by the table in docs/tiles.md."""

    def c(offset: int) -> Bits:
        return _ahead(cells, left + 1 + offset)

    core = c(-left) if left + right else ~np.zeros_like(cells)
    for shift in doubling_shifts(max(1, left + right)):
        core &= _ahead(core, shift)
    own, under_base, after_next = c(0), core & c(right), c(right + 1)
    floor = under_base & cells
    corner_or_seed = under_base ^ floor
    chain = (core ^ under_base) & ~cells if left else (core ^ under_base) * np.uint64(right > 0)
    return {
        FLOOR: floor,
        CORNER: corner_or_seed & after_next,
        SEED: corner_or_seed & ~after_next,
        CHAIN: chain,
        SOLID: own & ~(under_base | chain),
        SLOPE: c(-1) & ~(own | chain),
    }


def _ahead(bits: Bits, places: int) -> Bits:
    """Each cell's neighbour `places` further on. Past the end there are zeros."""
    words, rest = divmod(places, 64)
    moved = np.zeros_like(bits)
    moved[: len(bits) - words] = bits[words:] >> np.uint64(rest)
    if rest:
        moved[: len(bits) - words - 1] |= bits[words + 1 :] << np.uint64(64 - rest)
    return moved
