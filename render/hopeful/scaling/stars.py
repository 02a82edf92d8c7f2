"""Stars: the triangles of one cell that each level adds, and the chains that they form.

A star is the upper right child of a SEED. From level 1 on, a SEED is the upper left child of a
"mother" tile, and a mother's lower left child is a mother again. So the stars of one mother
form a chain that runs into her lower left corner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.core.window import Window, ancestors
from hopeful.scaling.search import Search, coordinate_type
from hopeful.scaling.tiles import SEED, Tile
from hopeful.scaling.tiling import Tiling

ONLY_SEEDS = [int(tile == SEED) for tile in Tile]
UPPER_LEFT = 2


@dataclass(frozen=True)
class Star:
    """Cell (x, y) of `level`. It is `fertile` if the next level has a star that follows it."""

    level: int
    x: int
    y: int
    fertile: bool
    first_level: int = field(repr=False)
    """The level of the first star in its chain."""

    @property
    def position(self) -> tuple[Fraction, Fraction]:
        """The lower left corner of its cell, normalized."""
        return Fraction(self.x, 2**self.level), Fraction(self.y, 2**self.level)

    @property
    def limit(self) -> tuple[Fraction, Fraction] | None:
        """The normalized point that its chain tends to, or None if it is sterile."""
        if not self.fertile:
            return None
        return Fraction(self.x - 1, 2**self.level), Fraction(self.y - 3, 2**self.level)

    @property
    def parent(self) -> "Star | None":
        """The star before it in its chain."""
        if self.level == self.first_level:
            return None
        return replace(self, level=self.level - 1, x=(self.x + 1) // 2, y=(self.y + 3) // 2)

    def chain(self, depth: int) -> list["Star"]:
        """This star and the next `depth` of its chain. A sterile star stands alone."""
        limits.LEVEL.check(whole_number("depth", depth, 0))
        return [
            replace(self, level=self.level + k, x=(self.x - 1 << k) + 1, y=(self.y - 3 << k) + 3)
            for k in range(depth + 1 if self.fertile else 1)
        ]


@dataclass(frozen=True, eq=False, repr=False)
class Stars(Sequence[Star]):
    """Stars of one level by (y, x), held as the arrays `x`, `y` and `fertile`."""

    level: int
    x: NDArray[Any]
    y: NDArray[Any]
    fertile: NDArray[np.bool_]
    under_seed: NDArray[np.bool_]
    """Whether the tile above the star's ancestor at level 0 is a SEED."""

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"<{len(self):,} stars of level {self.level}>"

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    @overload
    def __getitem__(self, index: int) -> Star: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any]) -> "Stars": ...
    def __getitem__(self, index: int | slice | NDArray[Any]) -> "Star | Stars":
        if not isinstance(index, int | np.integer):
            return Stars(self.level, *(column[index] for column in self._columns))
        x, y, fertile, under_seed = (column[index] for column in self._columns)
        x, y = int(x), int(y)
        # Each factor of two in the mother's coordinates is one more generation of the chain.
        mother = x >> 2 | y >> 2 | 1 << self.level
        first = self.level - ((mother & -mother).bit_length() - 1)
        first = min(self.level, first if first > 2 else 1 if under_seed else 2)
        return Star(self.level, x, y, bool(fertile), first)

    @property
    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.x, self.y, self.fertile, self.under_seed

    @property
    def has_parent(self) -> NDArray[np.bool_]:
        if self.level <= 2:
            return self.under_seed & (self.level == 2)
        return np.asarray((self.x % 8 == 1) & (self.y % 8 == 3))


class StarSearch:
    """The stars of `level` whose cells have their lower left corner in `window`."""

    def __init__(self, tiling: Tiling, level: int, window: Window) -> None:
        self.tiling, self.level = tiling, level
        x, y = window.x.corners(level), window.y.corners(level)
        x = tiling.active_part(level, x, y)
        self.dtype = coordinate_type(x, y)
        # Where the number of stars never grows, each chain can be skipped along from level 2.
        self.skipped = max(0, level - 2) if tiling.rules.growth == 1 else 0
        x, y = _earlier(x, 1, self.skipped), _earlier(y, 3, self.skipped)
        x, y = range(x.start // 2, x.stop // 2), range(y.start // 2, y.stop // 2)
        self.seeds: Search | None = None
        if level and x and y:
            seed_level = level - self.skipped - 1
            rows = ancestors(y, seed_level)
            self.near = ancestors(x, seed_level), range(max(0, rows.start - 1), rows.stop + 1)
            self.near_tiles = tiling.roots(0, *self.near)
            self.seeds = tiling.search(ONLY_SEEDS, seed_level, x, y)

    @property
    def count(self) -> int:
        return self.seeds.total if self.seeds else 0

    def batches(self) -> Iterator[Stars]:
        limits.STREAMED.check(self.count)
        return (self._above(found.level, found.x, found.y) for found in self.seeds or ())

    def all(self) -> Stars:
        limits.LISTED.check(self.count)
        limits.LISTED_DIGITS.check(self.count * self.level)
        none = Stars(self.level, *(np.empty(0, kind) for kind in (self.dtype,) * 2 + (bool,) * 2))
        columns = zip(none._columns, *(batch._columns for batch in self.batches()), strict=True)
        return Stars(self.level, *map(np.concatenate, columns))

    def _above(self, level: int, x: NDArray[Any], y: NDArray[Any]) -> Stars:
        """The stars of the SEEDs (x, y) of `level`."""
        column = ((x >> level) - self.near[0].start).astype(np.intp)
        row = ((y >> level) - self.near[1].start).astype(np.intp)
        fertile = np.ones(len(x), bool)
        if level == 0:
            mothers = self.tiling.rules.children[:, UPPER_LEFT] == SEED
            fertile = (row + self.near[1].start > 0) & mothers[self.near_tiles[row - 1, column]]
        x, y = 2 * x.astype(self.dtype) + 1, 2 * y.astype(self.dtype) + 1
        if self.skipped:
            x, y = (x - 1 << self.skipped) + 1, (y - 3 << self.skipped) + 3
        return Stars(self.level, x, y, fertile, self.near_tiles[row + 1, column] == SEED)


def _earlier(cells: range, fixed: int, levels: int) -> range:
    """Where a chain must be, `levels` earlier, to lie in `cells`: c becomes 2c - `fixed`."""
    start, stop = (fixed - (fixed - end >> levels) for end in (cells.start, cells.stop))
    return range(start, stop)
