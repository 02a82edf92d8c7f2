"""The tower of one rule and start: the front door to this package."""

from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.notebook import ShownAsPicture
from hopeful.core.types import Level, Progress, Size, silent
from hopeful.core.window import Bounds, Window, cell_ranges, checked_size
from hopeful.scaling import reduction
from hopeful.scaling.comparison import Comparison, JointCoverage
from hopeful.scaling.coverage import FINENESS
from hopeful.scaling.reduction import Reduction
from hopeful.scaling.tower_shapes import TowerShapes


class Tower(TowerShapes, ShownAsPicture):
    """The diagrams CA^n = CA(Γ, 2^n L, 2^n R, B), each from the start with its cells doubled.

    Windows are in normalized coordinates, where a cell of level n has side 2^-n; only `cells`
    counts in cells. With B=0 and Γ = 2, 3, 5, 9, … there is a limit, and every level costs the
    same. Other rules are simulated at each level. Stars and triangles need Γ=2 and B=0.

    Parameters
    ----------
    rule : Rule, str or tuple
        The rule of level 0.
    start : Start, str or array of bits
        Row 0 of level 0.
    scale_blocking : bool
        Whether level n blocks 2^n B, in place of B.

    Examples
    --------
    >>> tower = Tower("2,1,1,0", "ones:0,5..9,11")
    >>> [tower.star_count(level, steps=32) for level in (1, 2, 1000)]
    [30, 72, 72]
    >>> tower.density("limit", x=(0, 3), y=(1, 2))
    Fraction(7, 9)
    """

    def reduced(self, level: Level = None) -> Reduction:
        """The simplest tower that has the same picture as a level of this one, but taller.

        With B=0, each level allows Γ-1 to be halved once, for as long as it is even.

        Parameters
        ----------
        level : int or "limit"
            The level. None is the limit too.

        Returns
        -------
        Reduction
            That tower and level, which are these if there is nothing to reduce.
        """
        level, most = self.checked_level(level), self.rule.halvings
        halvings = most if level is None else min(level, most)
        if halvings == 0:
            return Reduction(self, level, 0)
        tower = self._simplest if halvings == most else self._halved(halvings)
        return Reduction(tower, None if level is None else level - halvings, halvings)

    def cells(self, level: int, x: Bounds, y: Bounds) -> Diagram:
        """A rectangle of the cells of one level.

        Parameters
        ----------
        level : int
            The level.
        x, y : pair, range or "A:B"
            Half-open ranges of that level's own cells.

        Returns
        -------
        Diagram
            The cells, and where they lie.
        """
        level, (x, y) = self._finite(level), cell_ranges(x, y)
        return Diagram(reduction.cells(self.reduced(level), x, y), x, y, level, self.options)

    @takes(Keywords)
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
        """The share of ones in each pixel of a picture.

        A share is 0 exactly when the pixel meets no one; in the limit, when its ones have no area.
        It is exact, to rounding, if the level is simulated, if its cells are at least half a pixel
        wide, or if each pixel is a cell of some level. It is always within 2/`fineness`.

        Parameters
        ----------
        level : int or "limit"
            The level. None is the limit too.
        x, y : pair, range or "A:B"
            The window: half-open bounds, in cells of level 0.
        size : pair or "WxH"
            The picture's width and height, in pixels.
        fineness : int
            A higher one is slower and more exact, where the result is not exact already.
        progress : callable, optional
            Called with the rows simulated so far, and the rows in all.

        Returns
        -------
        ndarray
            `[j, i]`, with row 0 lowest.
        """
        picture = Window.of(x, y), _in_memory(size), _fineness(fineness), progress
        return reduction.coverage(self.reduced(level), *picture)

    @takes(Keywords)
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
        """The shares of each pixel that are ones at each of two levels, and at both.

        Where the levels agree the three are equal, so a difference shows only where there is one.

        Parameters
        ----------
        coarse : int
            The lower level.
        fine : int or "limit"
            The higher level.
        x, y : pair, range or "A:B"
            The window: half-open bounds, in cells of level 0.
        size : pair or "WxH"
            The picture's width and height, in pixels.
        fineness : int
            A higher one is slower and more exact, where the result is not exact already.
        progress : callable, optional
            Called with the rows simulated so far, and the rows in all.

        Returns
        -------
        JointCoverage
            The arrays `coarse`, `fine` and `both`, each laid out like `coverage`.
        """
        coarse, fine = self.checked_level(coarse), self.checked_level(fine)
        if coarse is None or (fine is not None and coarse >= fine):
            raise InputError("coarse must be a lower level than fine")
        comparison = Comparison(self.reduced(coarse), self.reduced(fine), Window.of(x, y))
        return comparison.coverage(_in_memory(size), _fineness(fineness), progress)

    @takes(Keywords)
    def births(
        self, level: Level, x: Bounds, y: Bounds, size: Size, *, progress: Progress = silent
    ) -> NDArray[np.int16]:
        """The level at which the oldest triangle at each pixel was born.

        It is the oldest that comes within a pixel's side of the pixel. Γ = 2^k + 1 has the
        triangles of Γ=2, squashed, from level k on, and each is born k levels later.

        Parameters
        ----------
        level : int or "limit"
            The level. None is the limit too.
        x, y : pair, range or "A:B"
            The window: half-open bounds, in cells of level 0.
        size : pair or "WxH"
            The picture's width and height, in pixels.
        progress : callable, optional
            Called with the rows simulated so far, and the rows in all.

        Returns
        -------
        ndarray
            `[j, i]`, with row 0 lowest; 32767 where there is no triangle.
        """
        reduced = self.reduced(level)
        if not self.has_limit:
            raise InputError(
                f"rule {self.rule} has no triangles to colour by birth: they need B=0 and "
                "Γ = 2, 3, 5, 9, 17, …"
            )
        if not reduced.tower.rule.has_tiles:
            raise InputError(
                f"rule {self.rule} has triangles to colour by birth from level "
                f"{self.rule.halvings} on: give a higher level"
            )
        return reduction.births(reduced, Window.of(x, y), _in_memory(size), progress)

    @takes(Keywords)
    def density(
        self,
        level: Level,
        x: Bounds | None = None,
        y: Bounds | None = None,
        *,
        steps: int | None = None,
        progress: Progress = silent,
    ) -> Fraction:
        """The share of a window's area that is ones.

        Parameters
        ----------
        level : int or "limit"
            The level. None is the limit too.
        x, y : pair, range or "A:B", optional
            The window, as for `window`. In the limit, denominators must be powers of two.
        steps : int, optional
            `y=(0, steps)`.
        progress : callable, optional
            Called with the rows simulated so far, and the rows in all.

        Returns
        -------
        Fraction
            The exact share.
        """
        return reduction.density(self.reduced(level), self.window(x, y, steps), progress)

    @takes(Keywords)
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
        """The share of a window's area on which two levels differ.

        Parameters
        ----------
        n, m : int or "limit"
            The levels, in either order.
        x, y : pair, range or "A:B", optional
            The window, as for `window`. In the limit, denominators must be powers of two.
        steps : int, optional
            `y=(0, steps)`.
        progress : callable, optional
            Called with the rows simulated so far, and the rows in all.

        Returns
        -------
        Fraction
            The exact share.
        """
        window = self.window(x, y, steps)
        coarse, fine = sorted(map(self.checked_level, (n, m)), key=lambda k: (k is None, k or 0))
        if coarse == fine:
            return Fraction(0)
        comparison = Comparison(self.reduced(coarse), self.reduced(fine), window)
        return comparison.distance(progress)

    @cached_property
    def _simplest(self) -> "Tower":
        """Kept, so that its tiles of level 0 are kept."""
        return self._halved(self.rule.halvings)

    def _halved(self, halvings: int) -> "Tower":
        return Tower(self.rule.reduced(halvings), self.start)


def _in_memory(size: Size) -> Size:
    width, height = checked_size(size)
    limits.PIXELS.check(width * height)
    return width, height


def _fineness(fineness: int) -> int:
    return whole_number("fineness", fineness, 2)
