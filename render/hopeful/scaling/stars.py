"""Stars: the triangles of one cell that each level adds, and the chains that they form.

A star is the upper right child of a SEED. From level 1 on, a SEED is the upper left child of a
"mother" tile, and a mother's lower left child is a mother again. So the stars of one mother
form a chain that runs into her lower left corner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.rule import Rule
from hopeful.core import limits
from hopeful.core.errors import whole_number
from hopeful.core.table import Table, Tabular
from hopeful.core.table_formats import ROWS_AT_ONCE
from hopeful.core.window import Point, Window, ancestors
from hopeful.scaling.listing import StarTable
from hopeful.scaling.search import Search, coordinate_type
from hopeful.scaling.tiles import SEED, Tile
from hopeful.scaling.tiling import Tiling

Cells = TypeVar("Cells", int, NDArray[Any])

ONLY_SEEDS = [int(tile == SEED) for tile in Tile]
UPPER_LEFT = 2

OFFSET = 2, 3
"""From its chain's limit to a star's position, in cells of its level: the paper's 2/2^n, 3/2^n."""


def limit_cell(x: Cells, y: Cells) -> tuple[Cells, Cells]:
    """The limit of the star in cell (x, y), in cells of its level. Its position is (x+1, y)."""
    return x + 1 - OFFSET[0], y - OFFSET[1]


def along_chain(x: Cells, y: Cells, levels: int) -> tuple[Cells, Cells]:
    """The cell of the star `levels` further along the chain, or back along it if negative.

    >>> along_chain(3, 5, 1), along_chain(3, 5, 2), along_chain(9, 11, -2)
    ((5, 7), (9, 11), (3, 5))
    """
    x, y = limit_cell(x, y)
    x, y = (x << levels, y << levels) if levels >= 0 else (x >> -levels, y >> -levels)
    return x - 1 + OFFSET[0], y + OFFSET[1]


def star_position(level: int, x: int, y: int) -> Point:
    """Where the star in cell (x, y) stands: at its right angle, normalized."""
    return Fraction(x + 1, 1 << level), Fraction(y, 1 << level)


def limit_point(level: int, x: int, y: int) -> Point:
    """Where the chain of the fertile star in cell (x, y) tends to, normalized."""
    x, y = limit_cell(x, y)
    return Fraction(x, 1 << level), Fraction(y, 1 << level)


@dataclass(frozen=True)
class Star:
    """A triangle of one cell: a zero with ones on all four sides. `Tower.stars` finds them.

    Parameters
    ----------
    level : int
        Its level, 1 or more.
    x, y : int
        Its cell, counted in cells of that level.
    fertile : bool
        Whether the next level has a star that follows it in a chain. Only level 1 has others.
    first_level : int
        The level of the first star in its chain.
    rule : Rule
        The rule of its tower.

    Examples
    --------
    >>> from hopeful import Tower
    >>> star = Tower().stars(1, x=(0, 4), y=(1, 4))[0]
    >>> star, star.children
    (Star(level=1, x=3, y=5, fertile=True), [Star(level=2, x=5, y=7, fertile=True)])
    """

    level: int
    x: int
    y: int
    fertile: bool
    first_level: int = field(repr=False)
    rule: Rule = field(repr=False, compare=False)

    @property
    def position(self) -> Point:
        """Its right angle, the lower right corner of its cell, normalized."""
        return star_position(self.level, self.x, self.y)

    @property
    def limit(self) -> Point | None:
        """The normalized point that its chain tends to, or None if it is sterile."""
        return limit_point(self.level, self.x, self.y) if self.fertile else None

    @property
    def parent(self) -> "Star | None":
        """The star before it in its chain, or None if it begins one."""
        return None if self.level == self.first_level else self._along(-1)

    @property
    def first(self) -> "Star":
        """The star that begins its chain."""
        return self._along(self.first_level - self.level)

    @property
    def children(self) -> list["Star"]:
        """The stars of the next level that come from it, by (y, x).

        The first is the next link of its chain, if it is fertile. There is one more if R = 0 and
        one more if L = 0, and each of those begins a chain. From level 3 on, every star is the
        child of exactly one.
        """
        level = self.level + 1
        branches = [(-1, 1)] * (self.rule.right == 0) + [(3, 1)] * (self.rule.left == 0)
        return self.chain(1)[1:] + [
            Star(level, 2 * self.x + across, 2 * self.y + up, True, level, self.rule)
            for across, up in branches
        ]

    def chain(self, depth: int) -> list["Star"]:
        """This star and those that follow it, by the formula. `convergence` looks for them.

        Parameters
        ----------
        depth : int
            How many levels further to go.

        Returns
        -------
        list of Star
            One for each level. A sterile star stands alone.
        """
        limits.LEVEL.check(depth := whole_number("depth", depth, 0))
        return [self._along(levels) for levels in range(depth + 1 if self.fertile else 1)]

    def _along(self, levels: int) -> "Star":
        x, y = along_chain(self.x, self.y, levels)
        return replace(self, level=self.level + levels, x=x, y=y)


@dataclass(frozen=True, eq=False, repr=False)
class Stars(Tabular, Sequence[Star]):
    """The stars of one level by (y, x): a sequence of `Star`, and a table.

    An index, a slice or a mask of bools selects from it.

    Parameters
    ----------
    level : int
        Their level.
    x, y : ndarray
        Their cells. Past 64 bits these hold Python ints.
    fertile : ndarray of bool
        Whether each is followed by another.
    under_seed : ndarray of bool
        Whether the tile above the star's ancestor at level 0 is a SEED.
    rule : Rule
        The rule of their tower.
    source : Path or None
        The file that its start came from.

    Examples
    --------
    >>> from hopeful import Tower
    >>> print(Tower().stars(2, x=(0, 2), y=(0, 2)))
    level  x  y  fertile  parent_x  parent_y  limit_x  limit_y
        2  5  7     true         3         5        1        1
    1 star of level 2
    """

    level: int
    x: NDArray[Any]
    y: NDArray[Any]
    fertile: NDArray[np.bool_]
    under_seed: NDArray[np.bool_]
    rule: Rule
    source: Path | None = None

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
        x, y, fertile, under_seed = (column[index] for column in self._columns)
        if not isinstance(index, int | np.integer):
            return replace(self, x=x, y=y, fertile=fertile, under_seed=under_seed)
        column, row = int(x), int(y)
        # Each factor of two in the mother's coordinates is one more generation of the chain.
        mother = (column >> 2) | (row >> 2) | (1 << self.level)
        first = self.level - ((mother & -mother).bit_length() - 1)
        first = min(self.level, first if first > 2 else 1 if under_seed else 2)
        return Star(self.level, column, row, bool(fertile), first, self.rule)

    @property
    def _columns(self) -> tuple[NDArray[Any], ...]:
        return self.x, self.y, self.fertile, self.under_seed

    def table(self) -> Table:
        """Each star's cell, its parent's cell and its normalized limit.

        Returns
        -------
        Table
            The rows of `hopeful stars`, which are made only as they are read.
        """
        starts = range(0, len(self), ROWS_AT_ONCE)
        batches = [self[first : first + ROWS_AT_ONCE] for first in starts]
        return StarTable(self.level, len(self), lambda: batches, self.source)

    @property
    def parents(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The x and the y of the cells before them in their chains, where `has_parent`."""
        return along_chain(self.x, self.y, -1)

    @property
    def limits(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The x and the y of their limits, in cells of `level`, where `fertile`."""
        return limit_cell(self.x, self.y)

    @property
    def has_parent(self) -> NDArray[np.bool_]:
        """Whether each continues a chain."""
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
        x, y = _earlier(x, y, self.skipped)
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
        none = self._stars(*(np.empty(0, kind) for kind in (self.dtype,) * 2 + (bool,) * 2))
        columns = zip(none._columns, *(batch._columns for batch in self.batches()), strict=True)
        return self._stars(*map(np.concatenate, columns))

    def _stars(self, *columns: NDArray[Any]) -> Stars:
        x, y, fertile, under_seed = columns
        rule, source = self.tiling.rule, self.tiling.start.path
        return Stars(self.level, x, y, fertile, under_seed, rule, source)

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
            x, y = along_chain(x, y, self.skipped)
        return self._stars(x, y, fertile, self.near_tiles[row + 1, column] == SEED)


def _earlier(x: range, y: range, levels: int) -> tuple[range, range]:
    """Where a chain must be, `levels` earlier, to lie in the cells `x` × `y`."""
    left, bottom = along_chain(x.start - 1, y.start - 1, -levels)
    right, top = along_chain(x.stop - 1, y.stop - 1, -levels)
    return range(left + 1, right + 1), range(bottom + 1, top + 1)
