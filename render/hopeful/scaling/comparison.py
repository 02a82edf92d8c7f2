"""Two levels of one tower, laid over each other.

The finer level sets the method. If it is simulated, so is the coarser one, and their rows are
compared as they stream past. If it has tiles, each way of differing is a `Region`.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Window, ancestors
from hopeful.scaling.area import simulated_share, tiled_share
from hopeful.scaling.averaging import Averager
from hopeful.scaling.coverage import tiled_coverage
from hopeful.scaling.reduction import Reduction, repeats, simulate, widened
from hopeful.scaling.region import Region
from hopeful.scaling.tiling import Tiling

BOTH, ONLY_COARSE, ONLY_FINE = (1, 1), (1, 0), (0, 1)
"""The values of a point at the coarse level and at the fine one."""


class JointCoverage(NamedTuple):
    """The shares of each pixel that are ones, as arrays `[j, i]` with row 0 lowest.

    Parameters
    ----------
    coarse, fine : ndarray
        The share that is one at each of two levels.
    both : ndarray
        The share that is one at both. The levels differ on `coarse + fine - 2 * both`.

    Examples
    --------
    >>> from hopeful import Tower
    >>> shares = Tower("1,1", "single").joint_coverage(0, 1, x=(1, 2), y=(0, 1), size=(1, 1))
    >>> [share.item() for share in shares]
    [0.0, 0.25, 0.0]
    """

    coarse: Shares
    fine: Shares
    both: Shares


class Comparison:
    """A `window` of two reduced levels, in the coordinates of the finer one."""

    def __init__(self, coarse: Reduction, fine: Reduction, window: Window) -> None:
        assert coarse.level is not None
        self.coarse, self.coarse_level = coarse, coarse.level
        self.fine, self.window = fine, fine.window(window)

    def distance(self, progress: Progress) -> Fraction:
        if (level := self._simulated_level) is not None:
            differences = (coarse ^ fine for coarse, fine in self._rows(level, progress))
            return simulated_share(differences, level, self.window)
        (tiling, lost), (other_tiling, gained) = map(self._region, (ONLY_COARSE, ONLY_FINE))
        if tiling is other_tiling:
            return tiled_share(tiling, [lost, gained], self.window, progress)
        lost_share = tiled_share(tiling, [lost], self.window, progress)
        return lost_share + tiled_share(other_tiling, [gained], self.window, progress)

    def coverage(self, size: Size, fineness: int, progress: Progress) -> JointCoverage:
        # The differences are measured in their own right: subtracting would leave rounding errors.
        if (level := self._simulated_level) is not None:
            averagers = [Averager.of(level, self.window, size) for _ in range(3)]
            for coarse, fine in self._rows(level, progress):
                common = coarse & fine
                for averager, rows in zip(
                    averagers, (common, coarse ^ common, fine ^ common), strict=True
                ):
                    averager.add(rows)
            both, lost, gained = (averager.result() for averager in averagers)
        else:
            both, lost, gained = (
                tiled_coverage(*self._region(values), self.window, size, fineness, progress)
                for values in (BOTH, ONLY_COARSE, ONLY_FINE)
            )
        for part in (lost, gained):
            np.minimum(np.add(part, both, out=part), 1, out=part)
        return JointCoverage(lost, gained, both)

    def coarse_rows(self, level: int, x: range, y: range) -> Iterator[Bytes]:
        """The coarse level's value at the cells `x` × `y` of the fine tower's `level`."""
        across = level - self.coarse_level
        up = across + self.fine.halvings - self.coarse.halvings
        stream = simulate(
            self.coarse.tower, self.coarse_level, ancestors(x, across), ancestors(y, up)
        )
        rows = (row for batch in stream for row in widened(batch, across, x))
        for row, count in zip(rows, repeats(y, up), strict=True):
            yield from repeat(row, count)

    @property
    def _simulated_level(self) -> int | None:
        return None if self.fine.tower.rule.has_tiles else self.fine.level

    def _rows(self, level: int, progress: Progress) -> Iterator[tuple[Bytes, Bytes]]:
        x, y = self.window.cells(level)
        coarse = self.coarse_rows(level, x, y)
        for fine in simulate(self.fine.tower, level, x, y, progress):
            yield np.array(list(islice(coarse, len(fine)))), fine

    def _region(self, values: tuple[int, int]) -> tuple[Tiling, Region]:
        tiling, (was, value) = self.fine.tower.tiling, values
        if self.coarse.tower.rule.has_tiles:
            return tiling, Region(tiling.rules, self.fine.level, value, self.coarse_level, was)
        region = Region(tiling.rules, self.fine.level, value)
        return _Masked(self, was, region.filler), region


class _Masked(Tiling):
    """The fine tower's tiles where the coarse level has the value `was`, and elsewhere `filler`.

    It serves for the first levels of Γ = 3, 5, 9, …, which have no tiles. Each of their cells
    covers whole tiles of level 0.
    """

    def __init__(self, comparison: Comparison, was: int, filler: np.uint8) -> None:
        super().__init__(comparison.fine.tower.rule, comparison.fine.tower.start)
        self.comparison, self.was, self.filler = comparison, was, filler

    def root_batches(self, x: range, y: range, progress: Progress = silent) -> Iterator[Bytes]:
        coarse = self.comparison.coarse_rows(0, x, y)
        for tiles in super().root_batches(x, y, progress):
            kept = np.array(list(islice(coarse, len(tiles)))) == self.was
            yield np.where(kept, tiles, self.filler)
