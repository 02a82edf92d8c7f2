"""The 2×2 substitution that builds each level of the tower from the one before.

What a cell becomes at every deeper level depends only on its tile. In the limit, for L, R > 0:

      SOLID    EMPTY    SLOPE    FLOOR    CORNER    CHAIN
      ####     ....     ####     ....     ####      ####
      ####     ....     ###.     ....     ###.      #.##
      ####     ....     ##..     ....     ##..      ####
      ####     ....     #...     ....     #...      ####

FLOOR and CORNER are ones under a triangle's base, which sinks into them. CHAIN holds a smaller
copy of itself and a CORNER, and so bears a star at every level. docs/tiles.md has the proof.

SEED is a CORNER with no FLOOR beside it. It has the same children, but the triangle in it is new:
its upper right child is a star. Keeping it apart lets stars be counted and found as tiles.
"""

from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.rule import Rule
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.core.window import ancestors, length


class Tile(IntEnum):
    EMPTY = 0
    SOLID = 1
    SLOPE = 2
    FLOOR = 3
    CORNER = 4
    CHAIN = 5
    SEED = 6


EMPTY, SOLID, SLOPE, FLOOR, CORNER, CHAIN, SEED = Tile
ALL_TILES: Bytes = np.array(list(Tile), np.uint8)
Value = TypeVar("Value", bound=np.generic)

INDICES_AT_ONCE = 1 << 17
STRIDE = 6
"""Levels that one paste descends: it lays blocks of 64×64 tiles."""


class Substitution:
    """The tiles' children and values. They depend only on whether L and R are zero."""

    def __init__(self, left: bool, right: bool) -> None:
        corner = CORNER, FLOOR, SOLID if right else SEED, SLOPE
        children = {
            # lower left, lower right, upper left, upper right
            EMPTY: (EMPTY, EMPTY, EMPTY, EMPTY),
            SOLID: (SOLID, SOLID, SOLID, SOLID),
            SLOPE: (SLOPE, EMPTY, SOLID if left or right else SEED, SLOPE),
            FLOOR: (FLOOR, FLOOR, EMPTY, EMPTY),
            CORNER: corner,
            CHAIN: (
                (CHAIN, SOLID, SEED, SOLID if left else CHAIN)
                if right
                else (CHAIN, EMPTY, SEED, SLOPE)
            ),
            SEED: corner,
        }
        self.children: Bytes = np.array([children[tile] for tile in Tile], np.uint8)
        ones = {SOLID, FLOOR, CORNER, SEED, CHAIN if right else SOLID}
        self.values: Bytes = np.array([tile in ones for tile in Tile], np.uint8)
        self.growth = 3 - left - right
        """By how much each level multiplies the number of stars."""
        self.blocks: Callable[[int], Bytes] = cache(self._blocks)
        self.offspring: Callable[[int], NDArray[np.object_]] = cache(self._offspring)

    def _blocks(self, depth: int) -> Bytes:
        """`[tile, j, i]`: the 2^depth × 2^depth tiles that `tile` becomes."""
        if depth == 0:
            return np.arange(len(Tile), dtype=np.uint8).reshape(-1, 1, 1)
        quarters = self.blocks(depth - 1)[self.children.reshape(-1, 2, 2)]
        return quarters.transpose(0, 1, 3, 2, 4).reshape(-1, 1 << depth, 1 << depth)

    def _offspring(self, doublings: int) -> NDArray[np.object_]:
        """`[tile, kind]`: how many of that kind lie 2^doublings levels below the tile."""
        if doublings == 0:
            return np.array(
                [np.bincount(row, minlength=len(Tile)) for row in self.children], object
            )
        half = self.offspring(doublings - 1)
        return np.asarray(half @ half)

    def totals(self, weights: NDArray[np.object_], depth: int) -> NDArray[np.object_]:
        """For each tile, the sum of the weights of the tiles `depth` levels below it."""
        for doublings in range(depth.bit_length()):
            if (depth >> doublings) & 1:
                weights = self.offspring(doublings) @ weights
        return weights

    @cached_property
    def limit_shares(self) -> list[Fraction]:
        """The shares that equal the mean of their children's, given SOLID's and EMPTY's."""
        equations = np.array([[Fraction(a == b) for b in (*Tile, None)] for a in Tile])
        equations[SOLID, -1] = Fraction(1)
        for tile in set(Tile) - {SOLID, EMPTY}:
            for child in self.children[tile]:
                equations[tile, child] -= Fraction(1, 4)
        for pivot in Tile:
            equations[pivot] /= equations[pivot, pivot]
            for other in set(Tile) - {pivot}:
                equations[other] -= equations[other, pivot] * equations[pivot]
        return list(equations[:, -1])

    def descend(
        self, tiles: Bytes, depth: int, x: range, y: range, table: NDArray[Value]
    ) -> NDArray[Value]:
        """`table[tile]` for the tiles `x` × `y` that lie `depth` levels below `tiles`.

        `tiles` are exactly their ancestors. Each paste is cropped to the window, so the work is
        one small step for every STRIDE levels, and then the window's own size.
        """
        *upper, last = strides(depth, x, y)
        for stride, columns, rows in upper:
            tiles = paste(self.blocks(stride), tiles, columns, rows)
        stride, columns, rows = last
        return paste(table[self.blocks(stride)], tiles, columns, rows)


def strides(depth: int, x: range, y: range) -> list[tuple[int, range, range]]:
    """The pastes that reach `x` × `y` from `depth` levels up: how deep each goes, and to where."""
    plan: list[tuple[int, range, range]] = []
    while depth or not plan:
        # Wide blocks would mostly be cropped away from a tall, thin window.
        stride = min(depth, 1 if length(x) < 16 and length(y) > 256 else STRIDE)
        plan.append((stride, x, y))
        x, y, depth = ancestors(x, stride), ancestors(y, stride), depth - stride
    return plan[::-1]


def paste(blocks: NDArray[Value], tiles: NDArray[Any], x: range, y: range) -> NDArray[Value]:
    """Replace each of `tiles` by its square block, and keep the entries `x` × `y`."""
    side = blocks.shape[1]
    tile_row, block_row = np.divmod(np.arange(len(y)) + y.start % side, side)
    pasted = np.empty((len(y), tiles.shape[1], side), blocks.dtype)
    # A band at a time, since the indices are eight times the size of the tiles.
    height = max(1, INDICES_AT_ONCE // tiles.shape[1])
    for band in (slice(first, first + height) for first in range(0, len(y), height)):
        lines = tiles[tile_row[band]].astype(np.intp) * side + block_row[band, np.newaxis]
        blocks.reshape(-1, side).take(lines, axis=0, out=pasted[band], mode="clip")
    return pasted.reshape(len(y), -1)[:, x.start % side :][:, : len(x)]


def substitution(rule: Rule) -> Substitution:
    if rule.has_limit and not rule.has_tiles:
        raise InputError(
            f"rule {rule} has no stars or triangles of its own: its diagram is that of rule "
            f"{rule.reduced(rule.halvings)} at 1/{rule.gamma - 1} of the height; use that rule"
        )
    if not rule.has_tiles:
        raise InputError(
            f"rule {rule} has no stars or triangles: they need Γ=2 and B=0, as in rule "
            f"2,{rule.left},{rule.right},0"
        )
    return _substitution(rule.left > 0, rule.right > 0)


_substitution = cache(Substitution)
