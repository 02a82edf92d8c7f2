"""A tower's stars and triangles, which Γ=2 and B=0 have."""

from collections.abc import Iterator
from math import log2

from hopeful.core.errors import InputError
from hopeful.core.keywords import Keywords, takes
from hopeful.core.types import Level
from hopeful.core.window import Bounds, Number, Window, exact
from hopeful.scaling.measures import BoxCount, count_boxes
from hopeful.scaling.stars import Stars, StarSearch
from hopeful.scaling.tower_base import TowerBase
from hopeful.scaling.triangles import Triangles, find_triangles


class TowerShapes(TowerBase):
    """The part of `Tower` that finds stars and triangles."""

    @property
    def growth(self) -> int:
        """From level 2 on, each level has this many times the stars below any whole height."""
        return self.tiling.rules.growth

    @property
    def dimension(self) -> float:
        """The box dimension of the points at which stars accumulate, if there are any."""
        return log2(self.growth)

    @takes(Keywords)
    def stars(
        self, level: int, steps: int | None = None, x: Bounds | None = None, y: Bounds | None = None
    ) -> Stars:
        """The stars of a level whose cells have their lower left corner in a window.

        Parameters
        ----------
        level : int
            The level.
        steps : int, optional
            `y=(0, steps)`.
        x, y : pair, range or "A:B", optional
            The window, as for `window`.

        Returns
        -------
        Stars
            In order of (y, x).
        """
        return self._star_search(level, steps, x, y).all()

    @takes(Keywords)
    def star_batches(
        self, level: int, steps: int | None = None, x: Bounds | None = None, y: Bounds | None = None
    ) -> Iterator[Stars]:
        """The same stars as `stars`, without holding them all.

        Parameters
        ----------
        level : int
            The level.
        steps : int, optional
            `y=(0, steps)`.
        x, y : pair, range or "A:B", optional
            The window, as for `window`.

        Returns
        -------
        iterator of Stars
            In order, some thousands at a time.
        """
        return self._star_search(level, steps, x, y).batches()

    @takes(Keywords)
    def star_count(
        self, level: int, steps: int | None = None, x: Bounds | None = None, y: Bounds | None = None
    ) -> int:
        """Count the stars that `stars` would give, without listing them.

        Parameters
        ----------
        level : int
            The level.
        steps : int, optional
            `y=(0, steps)`.
        x, y : pair, range or "A:B", optional
            The window, as for `window`.

        Returns
        -------
        int
            Their exact number.
        """
        return self._star_search(level, steps, x, y).count

    @takes(Keywords)
    def triangles(
        self,
        level: Level,
        x: Bounds | None = None,
        y: Bounds | None = None,
        min_size: Number | None = None,
        *,
        steps: int | None = None,
    ) -> Triangles:
        """The maximal triangles of zeros that meet a window.

        Parameters
        ----------
        level : int or "limit"
            The level. None is the limit too.
        x, y : pair, range or "A:B", optional
            The window, as for `window`.
        min_size : number, optional
            The shortest legs to list. By default all are listed, or in the limit those down to
            1/256 of the window.
        steps : int, optional
            `y=(0, steps)`.

        Returns
        -------
        Triangles
            In order of (birth, y, x).
        """
        tiling = self.tiling
        level, window = self.checked_level(level), self._counting_window(steps, x, y)
        if min_size is None:
            min_size = max(window.x.length, window.y.length) / 256 if level is None else 0
        try:
            legs = exact(min_size)
        except InputError as error:
            raise InputError(f"min_size: {error}") from None
        if legs < 0 or (legs == 0 and level is None):
            raise InputError("min_size must be positive: the limit has triangles of every size")
        return find_triangles(tiling, level, window, legs)

    @takes(Keywords)
    def box_dimension(
        self,
        level: int = 8,
        steps: int | None = None,
        x: Bounds | None = None,
        y: Bounds | None = None,
    ) -> BoxCount:
        """Estimate `dimension` by counting the boxes that hold the stars of one level.

        Parameters
        ----------
        level : int
            The level: 4 or more.
        steps : int, optional
            `y=(0, steps)`.
        x, y : pair, range or "A:B", optional
            The window, as for `window`.

        Returns
        -------
        BoxCount
            The counts, the estimate and the exact dimension.
        """
        return count_boxes(self.stars(level, steps, x, y), self.growth)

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
