"""The tiles of one rule and start: level 0 by simulation, and the rest by substitution."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.line import activity
from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.window import ancestors, contains, length, overlap, within
from hopeful.scaling.search import Search
from hopeful.scaling.tiles import Tile, Value, base_tiles, substitution


class Tiling:
    def __init__(self, rule: Rule, start: Start) -> None:
        self.rule, self.start, self.rules = rule, start, substitution(rule)
        # Zooms and posters ask again and again for parts of one window.
        self._last = range(0), range(0), np.empty((0, 0), np.uint8)

    def roots(self, level: int, x: range, y: range) -> Bytes:
        """The tiles of level 0 that the cells `x` × `y` of `level` descend from."""
        x, y = ancestors(x, level), ancestors(y, level)
        held_x, held_y, tiles = self._last
        if not (contains(held_x, x) and contains(held_y, y)):
            limits.CELLS.check(length(x) * length(y))
            tiles, done = np.empty((len(y), len(x)), np.uint8), 0
            for batch in self.root_batches(x, y):
                tiles[done : done + len(batch)] = batch
                done += len(batch)
            held_x, held_y, tiles = self._last = x, y, tiles
        return tiles[within(y, held_y), within(x, held_x)]

    def root_batches(self, x: range, y: range) -> Iterator[Bytes]:
        """The tiles `x` × `y` of level 0, a few rows at a time."""
        return base_tiles(self.rule, self.start, x, y)

    def look_up(self, table: NDArray[Value], level: int, x: range, y: range) -> NDArray[Value]:
        """`table[tile]` for each of the tiles `x` × `y` of `level`."""
        limits.CELLS.check(length(x) * length(y))
        return self.rules.descend(self.roots(level, x, y), level, x, y, table)

    def tiles(self, level: int, x: range, y: range) -> Bytes:
        if level == 0:
            return self.roots(0, x, y)
        return self.look_up(np.array(list(Tile), np.uint8), level, x, y)

    def active_part(self, level: int, x: range, y: range) -> range:
        """The cells of `x` where the rows `y` can have anything but background."""
        if self.start.period:
            return x
        active = activity(self.rule, self.start, ancestors(y, level).stop)
        return overlap(x, range(active.start << level, active.stop + 1 << level))

    def search(
        self, weights: Sequence[int], level: int, x: range, y: range, every_level: bool = False
    ) -> Search:
        return Search(self.rules, self.roots(level, x, y), level, x, y, weights, every_level)
