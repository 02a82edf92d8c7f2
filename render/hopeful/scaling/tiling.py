"""The tiles of one rule and start: level 0 by simulation, and the rest by substitution."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.line import activity
from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress, silent
from hopeful.core.window import Window, ancestors, contains, length, overlap, within
from hopeful.scaling.classifying import base_tiles
from hopeful.scaling.search import Search
from hopeful.scaling.tiles import ALL_TILES, Value, substitution

TILES_AT_ONCE = 1 << 23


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

    def root_batches(self, x: range, y: range, progress: Progress = silent) -> Iterator[Bytes]:
        """The tiles `x` × `y` of level 0, a few rows at a time."""
        return base_tiles(self.rule, self.start, x, y, progress)

    def strips(
        self, level: int, window: Window, height: int, progress: Progress = silent
    ) -> Iterator[tuple[range, Window, Bytes]]:
        """Cut a picture into strips that hold few enough tiles of `level` to be laid out at once.

        Each comes as its rows of pixels, its window, and the tiles of level 0 that meet it.
        """
        x, y = window.cells(0)
        tiles = prod(map(length, window.cells(level)))
        limits.UPDATES.check(tiles)
        limits.CELLS.check(tiles // height)
        count = -(-tiles // TILES_AT_ONCE)
        is_small = length(x) * length(y) <= TILES_AT_ONCE
        stream = iter([self.roots(0, x, y)]) if is_small else self.root_batches(x, y, progress)
        held, first = np.empty((0, len(x)), np.uint8), y.start
        for low in range(0, height, step := -(-height // count)):
            rows = range(low, min(height, low + step))
            strip = Window(window.x, window.y.part(rows.start, rows.stop, height))
            wanted = strip.y.cells(0)
            parts, first = [held[wanted.start - first :]], wanted.start
            while sum(map(len, parts)) < len(wanted):
                parts.append(next(stream))
            held = np.concatenate(parts)
            yield rows, strip, held[: len(wanted)]

    def look_up(self, table: NDArray[Value], level: int, x: range, y: range) -> NDArray[Value]:
        """`table[tile]` for each of the tiles `x` × `y` of `level`."""
        limits.CELLS.check(length(x) * length(y))
        return self.rules.descend(self.roots(level, x, y), level, x, y, table)

    def tiles(self, level: int, x: range, y: range) -> Bytes:
        if level == 0:
            return self.roots(0, x, y)
        return self.look_up(ALL_TILES, level, x, y)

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
