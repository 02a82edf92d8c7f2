"""Solving the game row by row, from its own rules, in time linear in the board.

A cell is *good* if some P-position has its top there. The next player wins iff some window in
the support has more good cells than can be blocked. So call a cell *guarded* if the window
under it has at most b good cells (in row 0: if it is no obstacle). Then a triangle is P iff its
whole base is guarded, and a cell is good iff a long enough guarded run ends somewhere below it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.line import activity, light_cone
from hopeful.automaton.rule import Rule
from hopeful.automaton.start import Start
from hopeful.core import limits
from hopeful.core.arrays import repeated
from hopeful.core.runs import run_lengths, window_sums
from hopeful.core.window import length, overlap, within


class SolvedCells(NamedTuple):
    """A rectangle of the board, solved. `[j, i]` is cell (x[i], y[j]).

    Parameters
    ----------
    x, y : range
        Its columns and rows.
    guarded : ndarray
        Where the window under the cell has at most b good cells; in row 0, no obstacle.
    good : ndarray
        Where some P-position has its top.

    Examples
    --------
    >>> from hopeful import Game
    >>> Game("1,1", "single").board(range(-1, 3), range(1, 2)).good.tolist()
    [[True, False, False, True]]
    """

    x: range
    y: range
    guarded: NDArray[np.bool_]
    good: NDArray[np.bool_]


def solve(rule: Rule, obstacles: Start, x: range, y: range) -> SolvedCells:
    limits.UPDATE_WINDOW.check(rule.delta)
    limits.ROWS.check(y.stop)
    limits.CELLS.check(length(x) * length(y))
    strip, is_ring = _strip(rule, obstacles, x, y.stop)
    limits.GAME_UPDATES.check((length(strip) + rule.delta) * y.stop)
    limits.START_WIDTH.check(length(strip))
    board = SolvedCells(x, y, np.zeros((len(y), len(x)), bool), np.ones((len(y), len(x)), bool))
    if y.start == 0:
        board.guarded[0] = board.good[0] = obstacles.cells(x) == 0
    if obstacles.outside == "ones to the right" and 1 in y:
        board.guarded[1 - y.start, max(0, obstacles.origin + rule.behind - x.start) :] = True
    if not strip:
        return board

    width = len(strip)
    shown = x if is_ring else overlap(x, strip)
    first, columns = shown.start - strip.start, within(shown, x)
    # Beside a finite strip every cell is good; beside a ring lies the ring again.
    padded = np.ones(width + rule.delta - 1, bool)
    guarded, spare = obstacles.cells(strip) == 0, np.zeros(width, np.int32)
    # How many leading cells stand over a guarded run that has no left end.
    endless = 0
    for row in range(y.stop):
        run = run_lengths(guarded)
        if is_ring or row == 0:
            leading = width if run[-1] == width else int(guarded.argmin())
            if is_ring and leading < width:
                run[:leading] += run[-1]
            else:
                endless = leading
        # Each row up uses γ-1 more cells of the run, to widen the triangle's base.
        spare = np.maximum(run, spare - (rule.gamma - 1))
        good = spare > 0
        good[:endless] = True
        if row >= max(1, y.start):
            board.guarded[row - y.start, columns] = repeated(guarded, first, len(shown))
            board.good[row - y.start, columns] = repeated(good, first, len(shown))
        if is_ring:
            padded = repeated(good, -rule.behind, len(padded))
        else:
            padded[rule.behind : rule.behind + width] = good
            padded[rule.behind + width :] = row > 0 or obstacles.outside != "ones to the right"
        guarded = window_sums(padded, rule.delta) <= rule.blocking
    return board


def _strip(rule: Rule, obstacles: Start, x: range, rows: int) -> tuple[range, bool]:
    """The cells that must be solved, and whether they are one period of a ring."""
    cone = light_cone(rule, x, rows - 1)
    if obstacles.period:
        return (cone, False) if length(cone) <= obstacles.period else (obstacles.span, True)
    # Out of a window's reach from the ones, cells above row 0 are good. They are not guarded,
    # except in row 1 over a half-line of obstacles.
    active = activity(rule, obstacles, rows)
    reach = 2 * rule.delta
    return overlap(cone, range(active.start - reach, active.stop + reach)), False
