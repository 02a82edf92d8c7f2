"""Stepping Life with 64 cells to a word: a finite board whole, and the plane in tiles."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.life.pattern import Box, Cells, Pattern, in_reading_order
from hopeful.life.rules import Board, LifeRule

PackedCells: TypeAlias = NDArray[np.integer[Any]]
"""Unsigned, 64 bits each. Bit k of a word is the cell k places right of its first."""

Kernel: TypeAlias = Callable[[PackedCells, PackedCells, PackedCells, int], PackedCells]

HALO = 8
"""Cells round a tile's core, and so the generations that it can run without its neighbours."""
CORE = 64 - 2 * HALO
STRIP_MARGIN = 32
"""Empty lines kept beside the life on an endless strip, and so the generations between cuts."""


class World(Protocol):
    def step(self) -> None: ...
    def population(self) -> int: ...
    def cells(self) -> Cells: ...


def world(pattern: Pattern) -> World:
    match pattern.board:
        case None:
            return _Plane(pattern)
        case Board(int(width), int(height), torus):
            return _Bounded(pattern, width, height, torus)
    return _EndlessStrip(pattern, pattern.board)


def _kernel(rule: LifeRule) -> Kernel:
    """The next state of all rows but the first and last, from each cell and those beside it."""
    # Totals count the cell itself, so that all three rows are summed alike.
    survivals = {count + 1 for count in rule.survivals}
    totals, is_conways = sorted(rule.births | survivals), rule == LifeRule()

    def advance(
        west: PackedCells, centre: PackedCells, east: PackedCells, stride: int
    ) -> PackedCells:
        def rows(words: PackedCells) -> tuple[PackedCells, PackedCells, PackedCells]:
            return words[: -2 * stride], words[stride:-stride], words[2 * stride :]

        row_ones, row_twos = _add(west, centre, east)
        ones, carry = _add(*rows(row_ones))
        twos, fours = _add(*rows(row_twos))
        spill = twos & carry
        bits = [ones, twos ^ carry, fours ^ spill]
        alive = centre[stride:-stride]
        if is_conways:
            # The total is 011 in binary, or it is 100 and the cell is alive.
            return (bits[0] ^ bits[2]) & (bits[1] ^ bits[2]) & (ones | alive)
        result = np.zeros_like(ones)
        for total in totals:
            # Without their fourth bit, 8 and 9 would pass for 0 and 1.
            needed = bits if 2 <= total <= 7 else [*bits, fours & spill]
            first, *rest = (bit if (total >> k) & 1 else ~bit for k, bit in enumerate(needed))
            matches = first & rest[0]
            for bit in rest[1:]:
                matches &= bit
            if (total in rule.births) != (total in survivals):
                matches &= alive if total in survivals else ~alive
            result |= matches
        return result

    return advance


def _add(a: PackedCells, b: PackedCells, c: PackedCells) -> tuple[PackedCells, PackedCells]:
    """The low and high bit of a + b + c, in each of the 64 places."""
    low, high = a ^ b, a & b
    high |= low & c
    low ^= c
    return low, high


class _Bounded:
    """Rows of words, with one ghost cell beyond each edge: dead, or a copy of the far edge."""

    def __init__(self, pattern: Pattern, width: int, height: int, torus: bool) -> None:
        self.width, self.torus, self.advance = width, torus, _kernel(pattern.rule)
        self.stride = (width + 2 + 63) // 64
        box = Box(-1, -1, 64 * self.stride, height + 2)
        self.words = _packed(pattern.to_array(box))
        inside = np.zeros((height, box.width), np.uint8)
        inside[:, 1 : width + 1] = 1
        self.inside = _packed(inside)

    def step(self) -> None:
        words, stride = self.words, self.stride
        if self.torus:
            self._wrap()
        west, east = words << 1, words >> 1
        west[1:] |= words[:-1] >> 63
        east[:-1] |= words[1:] << 63
        np.bitwise_and(self.advance(west, words, east, stride), self.inside, words[stride:-stride])

    def population(self) -> int:
        return _count(self.words[self.stride : -self.stride])

    def cells(self) -> Cells:
        y, x = np.divmod(_set_bits(self.words[self.stride : -self.stride]), 64 * self.stride)
        return np.column_stack([x - 1, y])

    def _wrap(self) -> None:
        rows, width = self.words.reshape(-1, self.stride), self.width
        for ghost, edge in ((0, width), (width + 1, 1)):
            rows[:, ghost // 64] |= ((rows[:, edge // 64] >> (edge % 64)) & 1) << (ghost % 64)
        rows[0], rows[-1] = rows[-2], rows[1]


class _EndlessStrip:
    """A board with one infinite side, run as a finite one with its long empty stretches cut out."""

    def __init__(self, pattern: Pattern, board: Board) -> None:
        self.pattern, self.board, self.axis = pattern, board, board.sides.index(None)
        self._cut(pattern.cells)

    def step(self) -> None:
        if self.age == STRIP_MARGIN:
            self._cut(self.cells())
        self.finite.step()
        self.age += 1

    def population(self) -> int:
        return self.finite.population()

    def cells(self) -> Cells:
        cells = self.finite.cells()
        stretch = np.searchsorted(self.stretch_starts, cells[:, self.axis], side="right") - 1
        cells[:, self.axis] += self.cut_before[stretch]
        return cells

    def _cut(self, cells: Cells) -> None:
        limits.POPULATION.check(len(cells))
        lines, line = np.unique(cells[:, self.axis], return_inverse=True)
        gaps = np.minimum(np.diff(lines, prepend=lines[:1]), 2 * STRIP_MARGIN + 2)
        kept = STRIP_MARGIN + 1 + np.cumsum(gaps)
        self.stretch_starts, self.cut_before = kept - STRIP_MARGIN, lines - kept
        cells = cells.copy()
        cells[:, self.axis] = kept[line]
        length = int(kept.max(initial=0)) + STRIP_MARGIN + 2
        width, height = (side or length for side in self.board.sides)
        limits.LIFE_BOARD.check((width + 64) * height)
        self.finite = _Bounded(replace(self.pattern, cells=cells), width, height, self.board.torus)
        self.age = 0


class _Plane:
    """64×64 tiles wherever there is life, cut afresh every HALO generations.

    Errors creep in from a tile's edge one cell a generation, and so never reach its core.
    """

    def __init__(self, pattern: Pattern) -> None:
        self.advance = _kernel(pattern.rule)
        self._cut(pattern.cells)

    def step(self) -> None:
        if self.age == HALO:
            self._cut(self._core_cells())
        if len(words := self.words):
            words[1:-1] = self.advance(words << 1, words, words >> 1, 1)
        self.age += 1

    def population(self) -> int:
        return _count(self.words & self.cores)

    def cells(self) -> Cells:
        return in_reading_order(self._core_cells())

    def _core_cells(self) -> Cells:
        place = _set_bits(self.words & self.cores)
        return np.asarray(
            self.corners[place >> 12] + np.column_stack([place & 63, (place >> 6) & 63])
        )

    def _cut(self, cells: Cells) -> None:
        limits.POPULATION.check(len(cells))
        # A cell lies in its own tile, and near an edge also in the halos of up to three others.
        tiles = (cells - HALO) // CORE
        for axis, onward in enumerate(np.eye(2, dtype=np.int64)):
            also = cells[:, axis] + HALO >= (tiles[:, axis] + 1) * CORE
            cells = np.concatenate([cells, cells[also]])
            tiles = np.concatenate([tiles, tiles[also] + onward])
        keys, first, tile = np.unique(
            (tiles[:, 1] << 32) + tiles[:, 0], return_index=True, return_inverse=True
        )
        limits.CELLS.check(len(keys) * 64 * 64)
        self.corners = tiles[first] * CORE - HALO
        x, y = (cells - self.corners[tile]).T
        self.words = np.zeros(64 * len(keys), np.uint64)
        np.add.at(self.words, 64 * tile + y, np.uint64(1) << x.astype(np.uint64))
        core = np.pad(np.full(CORE, ((1 << CORE) - 1) << HALO, np.uint64), HALO)
        self.cores, self.age = np.tile(core, len(keys)), 0


def _packed(cells: NDArray[np.uint8]) -> PackedCells:
    return np.packbits(cells, bitorder="little").view("<u8")


def _count(words: PackedCells) -> int:
    return int(np.bitwise_count(words).sum(dtype=np.uint32))


def _set_bits(words: PackedCells) -> NDArray[np.int64]:
    """64 × word + bit, for every bit that is set, in order."""
    used = np.flatnonzero(words)
    bits = np.unpackbits(words[used].astype("<u8").view(np.uint8), bitorder="little")
    places = np.flatnonzero(bits.view(bool))
    return np.asarray(used[places >> 6] * 64 + (places & 63))
