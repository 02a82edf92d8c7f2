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

from hopeful.automaton.evolution import batches
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress, silent
from hopeful.core.window import Interval, Window, ancestors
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
        low, high = (Fraction(end * self.stretch) for end in window.y)
        return Window(window.x, Interval(low, high))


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
