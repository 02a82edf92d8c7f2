"""The infinite line, reduced to the finite strip that matters to a window.

Three facts keep the strip small. A window depends only on its light cone. Ones never spread
left, and spread right by at most Γ-1 cells a step. And a stretch of ones wider than Δ dies at
once, so a half-line is finite from row 1 on.
"""

from abc import ABC, abstractmethod

import numpy as np

from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.automaton.strip import stepper
from hopeful.core import limits
from hopeful.core.arrays import Bytes, repeated
from hopeful.core.window import length, overlap, within

LONGEST_LEG = 512
"""Rows between two trimmings of the strip."""


class Line(ABC):
    """The current row of a diagram, as far as the cells `x` will feel it before row `stop`."""

    def __init__(self, rule: Rule, start: Start, x: range, stop: int) -> None:
        self.rule, self.start, self.x, self.stop = rule, start, x, stop
        self.time = 0

    def advance(self, steps: int, out: Bytes | None = None) -> None:
        """Move on by `steps` rows, copying those left behind into `out`, which holds zeros."""
        done = 0
        while done < steps:
            taken = self._leg(steps - done, None if out is None else out[done:])
            done += taken
            self.time += taken

    @abstractmethod
    def _leg(self, most: int, out: Bytes | None) -> int:
        """Advance by at least one row and at most `most`, and say by how many."""


class _Patch(Line):
    """Finitely many ones, or a light cone cut out of something wider."""

    def __init__(self, rule: Rule, start: Start, x: range, stop: int) -> None:
        super().__init__(rule, start, x, stop)
        cone = light_cone(rule, x, stop - 1)
        self.cells = cone if start.period else overlap(cone, activity(rule, start, 0))
        self.row = start.cells(self.cells)

    def _leg(self, most: int, out: Bytes | None) -> int:
        if self.time == 0 and self.start.outside == "ones to the right":
            return self._leave_half_line(out)
        self._trim()
        if not self.cells:
            return most
        spread = self.rule.gamma - 1
        steps = min(most, LONGEST_LEG, max(1, max(len(self.cells) // 8, 2048) // spread))
        self.cells = range(self.cells.start, self.cells.stop + spread * steps)
        row = np.concatenate([self.row, np.zeros(spread * steps, np.uint8)])
        shown = overlap(self.cells, self.x)
        kept = out[:steps, within(shown, self.x)] if out is not None and shown else None
        first = shown.start - self.cells.start if shown else 0
        self.row = stepper(self.rule, len(row))(row, steps, kept, first)
        return steps

    def _leave_half_line(self, out: Bytes | None) -> int:
        if out is not None:
            out[0] = self.start.cells(self.x)
        needed = light_cone(self.rule, self.cells, 1)
        row = stepper(self.rule, len(needed))(self.start.cells(needed), 1, None, 0)
        self.row = row[within(self.cells, needed)]
        return 1

    def _trim(self) -> None:
        ones = self.row.tobytes()
        alive = range(self.cells.start + max(0, ones.find(1)), self.cells.start + ones.rfind(1) + 1)
        cells = overlap(alive, light_cone(self.rule, self.x, self.stop - 1 - self.time))
        self.row, self.cells = self.row[within(cells, self.cells)], cells


class _Ring(Line):
    """One period, unrolled far enough that the strip's ends cannot reach it within a leg."""

    def __init__(self, rule: Rule, start: Start, x: range, stop: int) -> None:
        super().__init__(rule, start, x, stop)
        self.row = start.bits
        self.leg = min(LONGEST_LEG, max(1, max(len(self.row) // 2, 1024) // (rule.delta - 1)))
        self.margin = self.leg * rule.behind
        self.width = len(self.row) + self.leg * (rule.delta - 1)
        self.step = stepper(rule, self.width)

    def _leg(self, most: int, out: Bytes | None) -> int:
        steps, period = min(most, self.leg), len(self.row)
        kept = None if out is None else np.empty((steps, period), np.uint8)
        strip = self.step(repeated(self.row, -self.margin, self.width), steps, kept, self.margin)
        self.row = strip[self.margin : self.margin + period]
        if out is not None and kept is not None:
            out[:steps] = repeated(kept, self.x.start - self.start.origin, len(self.x))
        return steps


def line(rule: Rule, start: Start, x: range, stop: int) -> Line:
    """Row 0, ready to advance, unless the work is past a limit."""
    limits.UPDATE_WINDOW.check(rule.delta)
    limits.ROWS.check(stop)
    cone = light_cone(rule, x, stop - 1)
    if start.period:
        width = min(length(cone), start.period)
    else:
        width = length(overlap(cone, activity(rule, start, stop)))
    limits.CELLS.check(width)
    limits.UPDATES.check(stop * (width + rule.delta))
    kind = _Ring if start.period == width else _Patch
    return kind(rule, start, x, stop)


def light_cone(rule: Rule, x: range, steps: int) -> range:
    """The cells that can affect the cells `x`, `steps` rows later."""
    return range(x.start - rule.behind * steps, x.stop + rule.right * steps)


def activity(rule: Rule, start: Start, steps: int) -> range:
    """Cells that hold every one up to row `steps`, in normalized units at every level.

    The start is not periodic. A half-line's row 0 goes on to the right, but changes no more.
    """
    stop = start.span.stop + (rule.behind if start.outside == "ones to the right" else 0)
    return range(start.origin, stop + (rule.gamma - 1) * steps)
