"""The tower of one rule and start: the front door to this package."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import log2

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import (
    DEFAULT_RULE,
    DEFAULT_START,
    batches,
    evolve,
    fitted_window,
    options,
)
from hopeful.automaton.rule import Rule, as_rule
from hopeful.automaton.start import Start, StartLike, as_start
from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, whole_number
from hopeful.core.notebook import ShownAsPicture
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Bounds, Number, Window, cell_ranges, checked_size, exact, length
from hopeful.scaling.averaging import average_cells
from hopeful.scaling.births import oldest_in_pixels, tile_births
from hopeful.scaling.coverage import FINENESS, level_within, pixel_side, tiled_coverage
from hopeful.scaling.measures import BoxCount, count_boxes, tiled_density
from hopeful.scaling.stars import Stars, StarSearch
from hopeful.scaling.tiles import substitution
from hopeful.scaling.tiling import Tiling
from hopeful.scaling.triangles import Triangles, find_triangles


class Tower(ShownAsPicture):
    """The diagrams CA^n = CA(Γ, 2^n L, 2^n R, B), each from the start with its cells doubled.

    `level` is n, or None for the limit. `x` and `y` are half-open bounds in normalized
    coordinates, where a cell of level n has side 2^-n; only `cells` counts in cells. `steps=N`
    is `y=(0, N)`, and `x` is fitted to the activity if it is not given.

    For Γ=2 and B=0 every level costs the same. Other rules are simulated directly at each
    level, and have only `cells` and `coverage`.

    >>> tower = Tower(Rule(2, 1, 1, 0), Start.parse("ones:0,5..9,11"))
    >>> [tower.star_count(level, steps=32) for level in (1, 2, 1000)]
    [30, 72, 72]
    """

    def __init__(self, rule: Rule | str = DEFAULT_RULE, start: StartLike = DEFAULT_START) -> None:
        self.rule, self.start = as_rule(rule), as_start(start)

    def __repr__(self) -> str:
        return f"Tower({self.rule!r}, {self.start!r})"

    @cached_property
    def tiling(self) -> Tiling:
        return Tiling(self.rule, self.start)

    @property
    def growth(self) -> int:
        """From level 2 on, each level has this many times the stars below any whole height."""
        return self.tiling.rules.growth

    @property
    def dimension(self) -> float:
        """The box dimension of the points at which stars accumulate, if there are any."""
        return log2(self.growth)

    def window(
        self, x: Bounds | None = None, y: Bounds | None = None, steps: int | None = None
    ) -> Window:
        return fitted_window(self.rule, self.start, x, y, steps)

    def cells(self, level: int, x: Bounds, y: Bounds) -> Diagram:
        """The cells `x` × `y` of `level`, counted in that level's own cells."""
        level, (x, y) = self._finite(level), cell_ranges(x, y)
        if level and self.rule.has_tiles:
            cells = self.tiling.look_up(self.tiling.rules.values, level, x, y)
        else:
            cells = evolve(*self._simulated(level), x, y).cells
        return Diagram(np.ascontiguousarray(cells), x, y, level, options(self.rule, self.start))

    def coverage(
        self,
        level: int | None,
        x: Bounds,
        y: Bounds,
        size: Size,
        *,
        fineness: int = FINENESS,
        progress: Progress = silent,
    ) -> Shares:
        """`[j, i]`: the share of ones in each pixel of a picture of `size`, row 0 lowest.

        It is exact, to rounding, when pixel edges are multiples of a power of two that is at
        least 1/`fineness` of a pixel, and whenever cells are at least half a pixel wide.
        Otherwise it is within 2/`fineness` of the true share.
        """
        level, window, size = self.checked_level(level), Window.of(x, y), _in_memory(size)
        if level is None or (level and self.rule.has_tiles):
            return tiled_coverage(
                self.tiling, level, window, size, whole_number("fineness", fineness, 2)
            )
        rows = batches(*self._simulated(level), *window.cells(level), progress)
        return average_cells(rows, level, window, size)

    def births(self, level: int | None, x: Bounds, y: Bounds, size: Size) -> NDArray[np.int16]:
        """`[j, i]`: the birth level of the oldest triangle at each pixel, or 32767 if none is."""
        level, window, size = self.checked_level(level), Window.of(x, y), _in_memory(size)
        grid = level_within(pixel_side(window, size))
        grid = grid if level is None else min(grid, level)
        columns, rows = window.cells(grid)
        limits.DETAILED_CELLS.check(length(columns) * length(rows))
        roots = self.tiling.roots(grid, columns, rows)
        births = tile_births(self.tiling.rules, roots, grid, columns, rows, level)
        return oldest_in_pixels(births, grid, window, size)

    def stars(
        self, level: int, steps: int | None = None, x: Bounds | None = None, y: Bounds | None = None
    ) -> Stars:
        """The stars of `level` whose cells have their lower left corner in the window."""
        return self._star_search(level, steps, x, y).all()

    def star_batches(
        self, level: int, steps: int | None = None, x: Bounds | None = None, y: Bounds | None = None
    ) -> Iterator[Stars]:
        """`stars` in order, some thousands at a time."""
        return self._star_search(level, steps, x, y).batches()

    def star_count(
        self, level: int, steps: int | None = None, x: Bounds | None = None, y: Bounds | None = None
    ) -> int:
        return self._star_search(level, steps, x, y).count

    def triangles(
        self,
        level: int | None,
        x: Bounds | None = None,
        y: Bounds | None = None,
        min_size: Number | None = None,
        *,
        steps: int | None = None,
    ) -> Triangles:
        """The maximal triangles that meet the window and have legs of `min_size` or more.

        By default that is all of them, or in the limit those down to 1/256 of the window.
        """
        level, window = self.checked_level(level), self._counting_window(steps, x, y)
        if min_size is None:
            min_size = max(window.x.length, window.y.length) / 256 if level is None else 0
        if exact(min_size) < 0 or (exact(min_size) == 0 and level is None):
            raise InputError("min_size must be positive: the limit has triangles of every size")
        return find_triangles(self.tiling, level, window, exact(min_size))

    def density(
        self,
        level: int | None,
        x: Bounds | None = None,
        y: Bounds | None = None,
        *,
        steps: int | None = None,
    ) -> Fraction:
        """The exact share of ones in a window whose edges lie between cells."""
        return tiled_density(self.tiling, self.checked_level(level), self.window(x, y, steps))

    def box_dimension(
        self,
        level: int = 8,
        steps: int | None = None,
        x: Bounds | None = None,
        y: Bounds | None = None,
    ) -> BoxCount:
        """Estimate `dimension` by counting the boxes that hold the stars of `level`."""
        return count_boxes(self.stars(level, steps, x, y), self.growth)

    def checked_level(self, level: int | None) -> int | None:
        """`level`, if this tower has it."""
        if level is not None:
            return self._finite(level)
        self.require_tiles()
        return None

    def require_tiles(self) -> None:
        """Refuse, with the reason, a rule that has no limit, triangles or stars."""
        substitution(self.rule)

    def _finite(self, level: int | None) -> int:
        if level is None:
            raise InputError("the limit has no cells and no stars of its own: give a finite level")
        level = whole_number(
            "level (None is the limit)" if isinstance(level, str) else "level", level, 0
        )
        (limits.LEVEL if self.rule.has_tiles else limits.SIMULATED_LEVEL).check(level)
        return level

    def _simulated(self, level: int) -> tuple[Rule, Start]:
        return self.rule.at_level(level), self.start.at_level(level)

    def _counting_window(self, steps: int | None, x: Bounds | None, y: Bounds | None) -> Window:
        if x is None and self.start.period:
            raise InputError(
                "a periodic start repeats for ever: give x as A:B, the stretch to look in"
            )
        return self.window(x, y, steps)

    def _star_search(
        self, level: int, steps: int | None, x: Bounds | None, y: Bounds | None
    ) -> StarSearch:
        return StarSearch(self.tiling, self._finite(level), self._counting_window(steps, x, y))


def _in_memory(size: Size) -> Size:
    width, height = checked_size(size)
    limits.PIXELS.check(width * height)
    return width, height
