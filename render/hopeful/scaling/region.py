"""A set of points that the tiles describe: the ones of a level, or where two levels differ."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import lcm

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.window import ancestors
from hopeful.scaling.averaging import LEAST_SHARE
from hopeful.scaling.tiles import ALL_TILES, EMPTY, SOLID, Substitution, Value


@dataclass(frozen=True)
class Region:
    """The points that have `value` at `level` (None: the limit), and `was` at level `coarse`.

    On leaving level `coarse`, a tile of the wrong value is swapped for one that never has `value`.
    So the same seven tiles describe a difference between two levels.
    """

    rules: Substitution
    level: int | None
    value: int = 1
    coarse: int | None = None
    was: int = 1

    @property
    def filler(self) -> np.uint8:
        """The tile that has no point of the region."""
        return np.uint8(EMPTY if self.value else SOLID)

    @property
    def swaps(self) -> Bytes:
        """`[tile]`: what it is swapped for on leaving level `coarse`."""
        return np.where(self.rules.values == self.was, ALL_TILES, self.filler)

    def below(self, depth: int) -> "Region":
        """The same region, with levels counted from level `depth`."""
        return replace(
            self,
            level=None if self.level is None else self.level - depth,
            coarse=None if self.coarse is None or self.coarse < depth else self.coarse - depth,
        )

    @property
    def exact_shares(self) -> tuple[NDArray[np.object_], int]:
        """`[tile]`: the region's share of a tile of level 0, as numerators and a denominator."""
        return _exact_shares(self)

    @property
    def shares(self) -> Shares:
        """`exact_shares` as floats. None is so small as to round to zero."""
        parts, whole = self.exact_shares
        return np.array([max(part / whole, LEAST_SHARE) if part else 0.0 for part in parts])

    def blocks(self, depth: int) -> Bytes:
        """`[tile, j, i]`: the tiles of level `depth` in a tile of level 0."""
        if self.coarse is None or depth <= self.coarse:
            return self.rules.blocks(depth)
        parts = self.rules.blocks(depth - self.coarse)[self.swaps[self.rules.blocks(self.coarse)]]
        return parts.transpose(0, 1, 3, 2, 4).reshape(-1, 1 << depth, 1 << depth)

    def descend(
        self, roots: Bytes, level: int, x: range, y: range, table: NDArray[Value]
    ) -> NDArray[Value]:
        """`table[tile]` for the tiles `x` × `y` of `level`, whose ancestors are `roots`."""
        if self.coarse is not None and level > self.coarse:
            level -= self.coarse
            above = ancestors(x, level), ancestors(y, level)
            roots = self.rules.descend(roots, self.coarse, *above, self.swaps)
        return self.rules.descend(roots, level, x, y, table)


@lru_cache(256)
def _exact_shares(region: Region) -> tuple[NDArray[np.object_], int]:
    rules, coarse = region.rules, region.coarse
    if coarse is not None:
        parts, whole = _exact_shares(replace(region, coarse=None).below(coarse))
        return rules.totals(parts[region.swaps], coarse), whole << (2 * coarse)
    if region.level is None:
        whole = lcm(*(share.denominator for share in rules.limit_shares))
        ones = np.array([int(share * whole) for share in rules.limit_shares], object)
    else:
        ones, whole = rules.totals(rules.values.astype(object), region.level), 4**region.level
    return (ones if region.value else whole - ones), whole
