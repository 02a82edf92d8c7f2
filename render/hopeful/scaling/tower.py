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
    evolve,
    fitted_window,
    options,
)
from hopeful.automaton.rule import Rule, RuleLike, as_rule
from hopeful.automaton.start import StartLike, as_start
from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.notebook import ShownAsPicture
from hopeful.core.text import as_level
from hopeful.core.types import Level, Progress, Size, silent
from hopeful.core.window import (
    Bounds,
    Number,
    Window,
    ancestors,
    cell_ranges,
    checked_size,
    exact,
    length,
)
from hopeful.scaling.area import simulated_share, tiled_share
from hopeful.scaling.averaging import average_cells
from hopeful.scaling.births import oldest_in_pixels, tile_births
from hopeful.scaling.comparison import Comparison, JointCoverage
from hopeful.scaling.coverage import FINENESS, level_within, pixel_side, tiled_coverage
from hopeful.scaling.measures import BoxCount, count_boxes
from hopeful.scaling.reduction import Reduction, simulate, widened
from hopeful.scaling.region import Region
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

    >>> tower = Tower(Rule(2, 1, 1, 0), "ones:0,5..9,11")
    >>> [tower.star_count(level, steps=32) for level in (1, 2, 1000)]
    [30, 72, 72]
    """

    def __init__(
        self,
        rule: RuleLike = DEFAULT_RULE,
        start: StartLike = DEFAULT_START,
        scale_blocking: bool = False,
    ) -> None:
        self.rule, self.start = as_rule(rule), as_start(start)
        if not isinstance(scale_blocking, bool | np.bool_):
            raise InputError(f"scale_blocking must be True or False, not {quoted(scale_blocking)}")
        self.scale_blocking = bool(scale_blocking)

    def __repr__(self) -> str:
        scaled = ", scale_blocking=True" if self.scale_blocking else ""
        return f"Tower({self.rule!r}, {self.start!r}{scaled})"

    def __getstate__(self) -> dict[str, object]:
        """What is pickled and compared: all but the caches."""
        return {"rule": self.rule, "start": self.start, "scale_blocking": self.scale_blocking}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tower) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.rule, self.start))

    @property
    def options(self) -> tuple[str, ...]:
        """The words of the command line that name this tower."""
        return options(self.rule, self.start) + ("--scale-blocking",) * self.scale_blocking

    @property
    def has_limit(self) -> bool:
        """Whether its levels are known to tend to a limit: B=0, and Γ is 2, 3, 5, 9, 17, …."""
        return self.rule.has_limit

    def rule_at(self, level: int) -> Rule:
        return self.rule.at_level(_not_the_limit(as_level(level)), self.scale_blocking)

    def reduced(self, level: Level = None) -> Reduction:
        level, most = self.checked_level(level), self.rule.halvings
        halvings = most if level is None else min(level, most)
        if halvings == 0:
            return Reduction(self, level, 0)
        tower = self._smallest if halvings == most else self._with_halvings(halvings)
        return Reduction(tower, None if level is None else level - halvings, halvings)

    @cached_property
    def _smallest(self) -> "Tower":
        return self._with_halvings(self.rule.halvings)

    def _with_halvings(self, halvings: int) -> "Tower":
        return Tower(self.rule.reduced(halvings), self.start)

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
        limits.CELLS.check(length(x) * length(y))
        reduced = self.reduced(level)
        tower, lower = reduced.tower, level - reduced.halvings
        columns = ancestors(x, reduced.halvings)
        if lower and tower.rule.has_tiles:
            cells = tower.tiling.look_up(tower.tiling.rules.values, lower, columns, y)
        else:
            cells = evolve(tower.rule_at(lower), tower.start.at_level(lower), columns, y).cells
        cells = np.ascontiguousarray(widened(cells, reduced.halvings, x))
        return Diagram(cells, x, y, level, self.options)

    def coverage(
        self,
        level: Level,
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
        reduced, size = self.reduced(level), _in_memory(size)
        tower, level, window = reduced.tower, reduced.level, reduced.window(Window.of(x, y))
        fineness = whole_number("fineness", fineness, 2)
        if level is None or (level and tower.rule.has_tiles):
            region = Region(tower.tiling.rules, level)
            return tiled_coverage(tower.tiling, region, window, size, fineness)
        rows = simulate(tower, level, *window.cells(level), progress)
        return average_cells(rows, level, window, size)

    def joint_coverage(
        self,
        coarse: Level,
        fine: Level,
        x: Bounds,
        y: Bounds,
        size: Size,
        *,
        fineness: int = FINENESS,
        progress: Progress = silent,
    ) -> JointCoverage:
        coarse, fine = self.checked_level(coarse), self.checked_level(fine)
        if coarse is None or (fine is not None and coarse >= fine):
            raise InputError("coarse must be a lower level than fine")
        comparison = Comparison(self.reduced(coarse), self.reduced(fine), Window.of(x, y))
        return comparison.coverage(
            _in_memory(size), whole_number("fineness", fineness, 2), progress
        )

    def distance(
        self,
        n: Level,
        m: Level,
        x: Bounds | None = None,
        y: Bounds | None = None,
        *,
        steps: int | None = None,
        progress: Progress = silent,
    ) -> Fraction:
        window = self.window(x, y, steps)
        coarse, fine = sorted(map(self.checked_level, (n, m)), key=lambda k: (k is None, k or 0))
        if coarse == fine:
            return Fraction(0)
        return Comparison(self.reduced(coarse), self.reduced(fine), window).distance(progress)

    def births(self, level: Level, x: Bounds, y: Bounds, size: Size) -> NDArray[np.int16]:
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
        level: Level,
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
        level: Level,
        x: Bounds | None = None,
        y: Bounds | None = None,
        *,
        steps: int | None = None,
        progress: Progress = silent,
    ) -> Fraction:
        """The exact share of ones in a window."""
        reduced = self.reduced(level)
        tower, level, window = (
            reduced.tower,
            reduced.level,
            reduced.window(self.window(x, y, steps)),
        )
        if level is None or (level and tower.rule.has_tiles):
            return tiled_share(tower.tiling, [Region(tower.tiling.rules, level)], window)
        return simulated_share(
            simulate(tower, level, *window.cells(level), progress), level, window
        )

    def box_dimension(
        self,
        level: int = 8,
        steps: int | None = None,
        x: Bounds | None = None,
        y: Bounds | None = None,
    ) -> BoxCount:
        """Estimate `dimension` by counting the boxes that hold the stars of `level`."""
        return count_boxes(self.stars(level, steps, x, y), self.growth)

    def checked_level(self, level: Level) -> int | None:
        """`level`, if this tower has it."""
        level = as_level(level)
        if level is None and not self.has_limit:
            raise InputError(
                f"rule {self.rule} has no known limit, which needs B=0 and Γ = 2, 3, 5, 9, 17, …; "
                "give a finite level"
            )
        if level is not None:
            if not self.has_limit:
                limits.SIMULATED_LEVEL.check(level - self.rule.halvings)
            limits.LEVEL.check(level)
        return level

    def require_tiles(self) -> None:
        """Refuse, with the reason, a rule that has no stars or triangles."""
        substitution(self.rule)

    def _finite(self, level: Level) -> int:
        return _not_the_limit(as_level(level) and self.checked_level(level))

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


def _not_the_limit(level: int | None) -> int:
    if level is None:
        raise InputError("the limit has no cells, stars or rule of its own: give a finite level")
    return level
