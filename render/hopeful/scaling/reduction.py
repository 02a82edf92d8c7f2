"""One level of a tower, computed the cheapest way: from a smaller Γ, by tiles or by simulation.

If B=0 and 2^k divides Γ-1, then level n is level n-k of the rule with (Γ-1)/2^k in place of Γ-1,
with each cell repeated 2^k times across. So the two pictures differ by a vertical stretch, and
Γ = 3, 5, 9, … need no engine of their own. docs/tiles.md has the proof.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import batches, evolve
from hopeful.core import limits
from hopeful.core.arrays import Bytes, Shares
from hopeful.core.errors import instance_of
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Interval, Window, ancestors, length
from hopeful.scaling.area import simulated_share, tiled_share
from hopeful.scaling.averaging import average_cells
from hopeful.scaling.births import NO_TRIANGLE, pixel_births
from hopeful.scaling.coverage import tiled_coverage
from hopeful.scaling.region import Region
from hopeful.scaling.tiles import Value

if TYPE_CHECKING:
    from hopeful.scaling.tower import Tower


@dataclass(frozen=True)
class Reduction:
    """Another tower's level that is the same picture as a given one, but taller.

    The point (x, y) of the given tower is the point (x, y × `stretch`) of this one.

    Parameters
    ----------
    tower : Tower
        The tower with the smaller Γ and the same start.
    level : int or None
        Its level; None is the limit.
    halvings : int
        How many levels lower that is, and how often Γ-1 was halved.

    Examples
    --------
    >>> from hopeful import Tower
    >>> reduction = Tower("5,1,2,0").reduced(7)
    >>> print(reduction.tower.rule, reduction.level, reduction.stretch)
    2,1,2,0 5 4
    """

    tower: "Tower"
    level: int | None
    halvings: int

    @property
    def stretch(self) -> int:
        """How many times taller the picture is: 2^`halvings`."""
        return 1 << self.halvings

    def window(self, window: Window) -> Window:
        """Where a window of the given tower lies in this one.

        Parameters
        ----------
        window : Window
            In the given tower's coordinates.

        Returns
        -------
        Window
            The same x, and y times `stretch`.
        """
        window = instance_of("window", window, Window, "a Window, as from Tower.window")
        low, high = (end * self.stretch for end in window.y)
        return Window(window.x, Interval(low, high))


def cells(reduced: Reduction, x: range, y: range) -> Bytes:
    """The cells `x` × `y` of the level that was reduced."""
    limits.CELLS.check(length(x) * length(y))
    tower, level, columns = reduced.tower, reduced.level, ancestors(x, reduced.halvings)
    assert level is not None
    if level and tower.rule.has_tiles:
        narrow = tower.tiling.look_up(tower.tiling.rules.values, level, columns, y)
    else:
        narrow = evolve(tower.rule_at(level), tower.start.at_level(level), columns, y).cells
    return np.ascontiguousarray(widened(narrow, reduced.halvings, x))


def coverage(
    reduced: Reduction, window: Window, size: Size, fineness: int, progress: Progress
) -> Shares:
    tower, level, window = reduced.tower, reduced.level, reduced.window(window)
    if level is None or (level and tower.rule.has_tiles):
        region = Region(tower.tiling.rules, level)
        return tiled_coverage(tower.tiling, region, window, size, fineness, progress)
    return average_cells(
        simulate(tower, level, *window.cells(level), progress), level, window, size
    )


def density(reduced: Reduction, window: Window, progress: Progress) -> Fraction:
    tower, level, window = reduced.tower, reduced.level, reduced.window(window)
    if level is None or (level and tower.rule.has_tiles):
        return tiled_share(tower.tiling, [Region(tower.tiling.rules, level)], window, progress)
    return simulated_share(simulate(tower, level, *window.cells(level), progress), level, window)


def births(reduced: Reduction, window: Window, size: Size, progress: Progress) -> NDArray[np.int16]:
    tiling, window = reduced.tower.tiling, reduced.window(window)
    oldest = pixel_births(tiling, reduced.level, window, size, progress)
    if reduced.halvings:
        np.add(oldest, reduced.halvings, out=oldest, where=oldest != NO_TRIANGLE)
    return oldest


def simulate(
    tower: "Tower", level: int, x: range, y: range, progress: Progress = silent
) -> Iterator[Bytes]:
    """The cells `x` × `y` of `level`, a few rows at a time, with no use of tiles."""
    return batches(tower.rule_at(level), tower.start.at_level(level), x, y, progress)


def widened(cells: NDArray[Value], doublings: int, x: range) -> NDArray[Value]:
    """The columns `x`, from their ancestors `cells`, if each doubling repeats every column."""
    if doublings == 0:
        return cells
    return cells.repeat(repeats(x, doublings), axis=1)


def repeats(cells: range, doublings: int) -> NDArray[np.intp]:
    """How many of `cells` descend from each of their ancestors."""
    parents, size = ancestors(cells, doublings), 1 << doublings
    counts = np.full(len(parents), min(size, len(cells)))
    counts[-1] = cells.stop - max(cells.start, parents[-1] * size)
    counts[0] = min(cells.stop, (parents[0] + 1) * size) - cells.start
    return counts
