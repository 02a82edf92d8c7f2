"""What the checks look at: each level simulated directly, and read by the paper's definitions."""

import shlex
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import evolve, options
from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.checks.report import Counterexample, Statement
from hopeful.core import limits
from hopeful.core.runs import run_lengths, window_sums
from hopeful.core.triangle import Triangle
from hopeful.core.window import length, within

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Case:
    """Levels 0 to `level` of one tower, over the cells `x` and `steps` rows of level 0."""

    rule: Rule
    start: Start
    x: range
    steps: int
    level: int

    def simulate(self, level: int, margin: int | None = None) -> "Level":
        """One level, with spare cells at its sides and top so that no check meets an edge."""
        margin = self.rule.delta + 2 if margin is None else margin
        x = range(self.x.start - margin << level, self.x.stop + margin << level)
        limits.CHECKED_CELLS.check(length(x) * (self.steps + 1 << level))
        rule = self.rule.at_level(level)
        cells = evolve(rule, self.start.at_level(level), x, range(self.steps + 1 << level)).cells
        return Level(self, level, rule, x, cells.view(bool))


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

    @cached_property
    def inside(self) -> Mask:
        inside = np.zeros(self.ones.shape, bool)
        inside[self.inner] = True
        return inside

    @cached_property
    def safe_heights(self) -> NDArray[np.int32]:
        """`[y, i]`: the largest h for which T(x[i], y, h) is CA-safe, as far as can be seen."""
        rule, zeros = self.rule, ~self.ones
        bases = zeros.copy()
        bases[1:, : rule.behind] = bases[1:, len(self.x) - rule.right :] = False
        few_zeros = window_sums(zeros[:-1], rule.delta) <= rule.blocking
        bases[1:, rule.behind : len(self.x) - rule.right] &= few_zeros
        all_zero = fitting_heights(zeros, rule)
        for y in reversed(range(len(zeros) - 1)):
            np.minimum(all_zero[y], all_zero[y + 1] + 1, out=all_zero[y])
        return np.minimum(all_zero, fitting_heights(bases, rule))

    @cached_property
    def stars(self) -> Mask:
        """The zeros with ones on all four sides."""
        ones, stars = self.ones, np.zeros(self.ones.shape, bool)
        beside, above_and_below = ones[1:-1, :-2] & ones[1:-1, 2:], ones[:-2, 1:-1] & ones[2:, 1:-1]
        stars[1:-1, 1:-1] = ~ones[1:-1, 1:-1] & beside & above_and_below
        return stars

    def statement(
        self,
        statement_id: str,
        cases: Any,
        wrong: Mask,
        describe: Callable[[Triangle], str],
        heights: NDArray[np.int32] | None = None,
        command: Callable[[Triangle], str] | None = None,
    ) -> Statement:
        """The verdict, given the `inner` cells at which it is `wrong`, and from what height."""
        if not wrong.any():
            return Statement(statement_id, int(cases))
        y, i = map(int, np.unravel_index(wrong.argmax(), wrong.shape))
        x = self.x.start + self.inner[1].start + i
        triangle = Triangle(x, y, 1 if heights is None else int(heights[y, i]))
        example = Counterexample(
            self.number,
            y,
            x,
            triangle.h,
            rule=str(self.case.rule),
            start=str(self.case.start),
            detail=describe(triangle),
            command=(command or self.render_command)(triangle),
        )
        return Statement(statement_id, int(cases), example)

    def render_command(self, triangle: Triangle, with_next_level: bool = False) -> str:
        unit, reach = 2**self.number, triangle.h + self.rule.delta + 3
        x = triangle.x - reach, triangle.x + reach
        y = max(0, triangle.y - reach), triangle.y + reach
        words = ["hopeful", "render", *options(self.case.rule, self.case.start)]
        words += ["--level", str(self.number + with_next_level)]
        words += ["--overlay", str(self.number)] * with_next_level
        for option, (low, high) in (("--x", x), ("--y", y)):
            words += [option, f"{Fraction(low, unit)}:{Fraction(high, unit)}"]
        return shlex.join([*words, "--axes", "-o", "counterexample.png"])

    def overlay_command(self, triangle: Triangle) -> str:
        return self.render_command(triangle, with_next_level=True)


def fitting_heights(cells: Mask, rule: Rule) -> NDArray[np.int32]:
    """The height of the triangle whose base is the run of `cells` that ends at each cell."""
    lengths = run_lengths(cells)
    return lengths if rule.gamma == 2 else (lengths + rule.gamma - 2) // (rule.gamma - 1)


def shifted(cells: NDArray[Any], columns: int = 0, rows: int = 0) -> NDArray[Any]:
    """`[y, i]` is `cells[y + rows, i + columns]`. What wraps round lands among spare cells."""
    return np.roll(cells, (-rows, -columns), (0, 1))
