"""Counting and listing the tiles in a deep window without laying them all out.

Seen from a window, a tile at any level is in one of few states: its kind, and which of the
window's four edges it lies on. A child's state follows from its parent's and from one binary
digit of each edge. So a pass from the deepest level up to level 0 gives, for every state, the
exact number of wanted tiles below it. A count is then a sum over level 0, and a listing follows
only the tiles that lead somewhere.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.window import ancestors
from hopeful.scaling.tiles import Substitution, Tile

LEFT, RIGHT, BOTTOM, TOP = (1 << bit for bit in range(4))
PLACES = 16
OUTSIDE = len(Tile) * PLACES
"""A state is `tile * PLACES + edges`, or OUTSIDE."""

MOST_AT_ONCE = 1 << 14


class Found(NamedTuple):
    """Tiles of one level, by (y, x). Coordinates too large for int64 are Python ints."""

    level: int
    x: NDArray[Any]
    y: NDArray[Any]
    states: Bytes

    def take(self, which: NDArray[Any] | slice) -> "Found":
        return Found(self.level, self.x[which], self.y[which], self.states[which])


class Search:
    """The tiles `x` × `y` of `level`, each with a weight by its kind.

    `tiles` are their ancestors at level 0. With `every_level`, the ancestors count too.
    """

    def __init__(
        self,
        rules: Substitution,
        tiles: Bytes,
        level: int,
        x: range,
        y: range,
        weights: Sequence[int],
        every_level: bool = False,
    ) -> None:
        self.level, self.x, self.y, self.every_level = level, x, y, every_level
        self.roots = root_states(tiles)
        self.children = child_states(rules, level, x, y)
        own = np.array([*(weight for weight in weights for _ in range(PLACES)), 0], object)
        self.wanted = own != 0
        self.totals, self.leads_on = own, [self.wanted]
        for children in reversed(self.children):
            self.totals = self.totals[children].sum(axis=1) + (own if every_level else 0)
            self.leads_on.append(self.totals != 0)
        self.leads_on.reverse()

    @cached_property
    def total(self) -> int:
        """The sum of the weights."""
        bands = np.array_split(self.roots.ravel(), 1 + self.roots.size // 2**20)
        census = sum(np.bincount(band, minlength=OUTSIDE + 1) for band in bands)
        return int(np.asarray(census, object) @ self.totals)

    def __iter__(self) -> Iterator[Found]:
        """The tiles whose weight is not zero, in batches. Each level's come in order."""
        row, column = np.nonzero(self.leads_on[0][self.roots])
        dtype = coordinate_type(self.x, self.y)
        x: NDArray[Any] = column.astype(dtype) + ancestors(self.x, self.level).start
        y: NDArray[Any] = row.astype(dtype) + ancestors(self.y, self.level).start
        pending = [Found(0, x, y, self.roots[row, column])]
        while pending:
            found = pending.pop()
            if len(found.x) > MOST_AT_ONCE and found.y[0] != found.y[-1]:
                # Whole rows stay together, since their children's rows interleave.
                middle = max(found.y[len(found.y) // 2], found.y[0] + 1)
                cut = int(np.searchsorted(found.y, middle))
                pending += found.take(slice(cut, None)), found.take(slice(cut))
                continue
            if found.level == self.level or self.every_level:
                yield found.take(self.wanted[found.states])
            if found.level < self.level and len(found.x):
                pending.append(self._refined(found))

    def _refined(self, found: Found) -> Found:
        states = self.children[found.level][found.states]
        parent, quarter = np.nonzero(self.leads_on[found.level + 1][states])
        row_rank = np.concatenate([[0], np.cumsum(found.y[1:] != found.y[:-1])])
        order = np.argsort(2 * row_rank[parent] + (quarter >> 1), kind="stable")
        parent, quarter = parent[order], quarter[order]
        x, y = 2 * found.x[parent] + (quarter & 1), 2 * found.y[parent] + (quarter >> 1)
        return Found(found.level + 1, x, y, states[parent, quarter])


def root_states(tiles: Bytes, has_bottom: bool = True, has_top: bool = True) -> Bytes:
    """The states of a window's tiles of level 0, or of some whole rows of them."""
    states = tiles * np.uint8(PLACES)
    states[:, 0] |= LEFT
    states[:, -1] |= RIGHT
    states[0] |= BOTTOM * has_bottom
    states[-1] |= TOP * has_top
    return states


def child_states(rules: Substitution, level: int, x: range, y: range) -> list[Bytes]:
    """`[n][state, quarter]`: the children of a state of level n, on the way to `x` × `y`."""
    edges = x.start, x.stop - 1, y.start, y.stop - 1
    return [
        _child_states(rules, *((edge >> shift) & 1 for edge in edges))
        for shift in reversed(range(level))
    ]


def coordinate_type(*ranges: range) -> type:
    """int64 if it holds these cells with room for a few more doublings, else Python's int."""
    largest = max(abs(end) for cells in ranges for end in (cells.start, cells.stop))
    return np.int64 if largest < 2**58 else object


@cache
def _child_states(rules: Substitution, left: int, right: int, bottom: int, top: int) -> Bytes:
    """`[state, quarter]`, given in which half of its parent each edge of the window lies."""
    table = np.full((OUTSIDE + 1, 4), OUTSIDE, np.uint8)
    edges = np.arange(PLACES)
    for dy, dx in product((0, 1), repeat=2):
        past = LEFT * (dx < left) | RIGHT * (dx > right) | BOTTOM * (dy < bottom) | TOP * (dy > top)
        on = LEFT * (dx == left) | RIGHT * (dx == right)
        on |= BOTTOM * (dy == bottom) | TOP * (dy == top)
        states = rules.children[:, 2 * dy + dx, np.newaxis] * PLACES + (edges & on)
        table[:OUTSIDE, 2 * dy + dx] = np.where(edges & past, OUTSIDE, states).ravel()
    return table
