"""What the checks look at: each level simulated directly, and read by the paper's definitions.

Only a level's cells are held whole. Its stars and the bases of its triangles are few, and are
held as sorted *places*: the place of `ones[y, i]` is `y * width + i`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import evolve
from hopeful.automaton.rule import Rule
from hopeful.checks.counterexample import Counterexample, counterexample, ring
from hopeful.checks.report import Statement
from hopeful.core import limits
from hopeful.core.runs import all_in_window, window_sums
from hopeful.core.triangle import Triangle
from hopeful.core.window import Mark, length, within
from hopeful.scaling.tower import Tower

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]

BAND_CELLS = 1 << 21


@dataclass(frozen=True)
class Case:
    """Levels 0 to `level` of one tower, over the cells `x` and `steps` rows of level 0."""

    tower: Tower
    x: range
    steps: int
    level: int

    def simulate(self, level: int, margin: int | None = None) -> "Level":
        """One level, with spare cells at its sides and top so that no check meets an edge."""
        margin = self.tower.rule.delta + 2 if margin is None else margin
        x = range((self.x.start - margin) << level, (self.x.stop + margin) << level)
        y = range((self.steps + 1) << level)
        limits.CHECKED_CELLS.check(length(x) * length(y))
        return Level(self, level, self.tower.rule_at(level), x, simulated(self.tower, level, x, y))


def simulated(tower: Tower, level: int, x: range, y: range) -> Mask:
    """By the update rule alone, with none of the tower's short cuts."""
    return evolve(tower.rule_at(level), tower.start.at_level(level), x, y).cells.view(bool)


class Heights(NamedTuple):
    """At each of the `places`, the triangles up to this height have some property."""

    places: Places
    heights: NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Level:
    case: Case
    number: int
    rule: Rule
    x: range
    ones: Mask

    @cached_property
    def inner(self) -> tuple[slice, slice]:
        """The case's own rows and columns, without the spare ones."""
        x = range(self.case.x.start << self.number, self.case.x.stop << self.number)
        return slice(0, self.case.steps << self.number), within(x, self.x)

    def bands(self, rows: range) -> list[range]:
        """`rows`, an even number at a time."""
        height = 2 * max(1, BAND_CELLS // (2 * len(self.x)))
        return [rows[first : first + height] for first in range(0, len(rows), height)]

    def place(self, row: Places, column: Places) -> Places:
        return row * len(self.x) + column

    def row_and_column(self, places: Places) -> tuple[Places, Places]:
        row = places // len(self.x)
        return row, places - row * len(self.x)

    def is_inner(self, places: Places) -> Mask:
        (row, column), (rows, columns) = self.row_and_column(places), self.inner
        in_rows = (row >= 0) & (row < rows.stop)
        return np.asarray(in_rows & (column >= columns.start) & (column < columns.stop))

    def first_cell(self, places: Places) -> Triangle | None:
        """The least of the inner cells at `places`, by (y, x)."""
        if not len(places := places[self.is_inner(places)]):
            return None
        row, column = divmod(int(places.min()), len(self.x))
        return Triangle(self.x[column], row, 1)

    def first_true(self, inner: Mask, first_row: int = 0) -> Triangle | None:
        """The least true cell of a mask of the inner columns."""
        if not inner.any():
            return None
        row, column = divmod(int(inner.argmax()), inner.shape[1])
        return Triangle(self.x[self.inner[1]][column], first_row + row, 1)

    def holds(self, places: Places, cell: Triangle) -> bool:
        return cell.y * len(self.x) + cell.x - self.x.start in places

    @cached_property
    def stars(self) -> Places:
        """The zeros with ones on all four sides."""
        found = [np.empty(0, np.intp)]
        for band in self.bands(range(1, len(self.ones) - 1)):
            ones = self.ones[band.start - 1 : band.stop + 1]
            stars = ~ones[1:-1] & ones[:-2] & ones[2:]
            stars[:, 1:-1] &= ones[1:-1, :-2] & ones[1:-1, 2:]
            stars[:, [0, -1]] = False
            found.append(np.flatnonzero(stars) + band.start * len(self.x))
        return np.concatenate(found)

    @cached_property
    def safe(self) -> Heights:
        """The CA-safe triangles, by their right angles, as far as can be seen.

        A base cell d columns left of the right angle, with u zeros from it upward, allows a height
        of ⌈(u(Γ-1) + d) / (Γ-1)⌉. The base's first cell allows ⌈(1 + d) / (Γ-1)⌉.
        """
        spread, found = self.rule.gamma - 1, []
        zeros_upward = np.full(len(self.x), len(self.x), np.int32)
        for band in reversed(self.bands(range(len(self.ones)))):
            zeros = ~self.ones[band.start : band.stop]
            upward = zeros.astype(np.int32)
            for row in upward[::-1]:
                zeros_upward = np.multiply(row, zeros_upward + 1, out=row)
            places = np.flatnonzero(zeros & self._has_few_zeros_below(band))
            is_first = np.diff(places, prepend=-2) > 1
            allowed = np.where(is_first, 1, upward.ravel()[places].astype(np.intp) * spread)
            heights = (np.minimum.accumulate(allowed - places) + places + spread - 1) // spread
            found.append((places + band.start * len(self.x), heights))
        return Heights(*map(np.concatenate, zip(*reversed(found), strict=True)))

    @cached_property
    def safe_heights(self) -> NDArray[np.int32]:
        """`[y, i]`: the largest h for which T(x[i], y, h) is CA-safe."""
        heights = np.zeros(self.ones.shape, np.int32)
        heights.ravel()[self.safe.places] = self.safe.heights
        return heights

    def _has_few_zeros_below(self, band: range) -> Mask:
        rule, few = self.rule, np.zeros((len(band), len(self.x)), bool)
        below = self.ones[max(0, band.start - 1) : band.stop - 1]
        few[: len(band) - len(below)] = True
        few[len(band) - len(below) :, rule.behind : len(self.x) - rule.right] = (
            window_sums(below, rule.delta) >= rule.delta - rule.blocking
            if rule.blocking
            else all_in_window(below, rule.delta)
        )
        return few

    def example(
        self, at: Triangle, detail: str, marks: Sequence[Mark] = (), through: int | None = None
    ) -> Counterexample:
        """A failure `at` a triangle of this level. Its picture also shows the level `through`."""
        marks = marks or [ring(self.number, at.x, at.y)]
        return counterexample(self.case.tower, self.number, at, detail, marks, through)

    def same_cells(
        self, statement_id: str, predict: Callable[[range], Mask], source: str
    ) -> Statement:
        """Compare the inner cells with what `predict` gives for each band of rows."""
        inner = self.ones[self.inner]
        for band in self.bands(range(len(inner))):
            if cell := self.first_true(predict(band) != inner[band.start : band.stop], band.start):
                value = int(self.ones[cell.y, cell.x - self.x.start])
                detail = f"cell ({cell.x},{cell.y}) is {value}, and {source} gives {1 - value}"
                return Statement(statement_id, inner.size, self.example(cell, detail))
        return Statement(statement_id, inner.size)
