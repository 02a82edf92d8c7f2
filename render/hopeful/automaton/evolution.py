"""Any window of a diagram, whole or streamed."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile

import numpy as np

from hopeful.automaton.line import activity, line
from hopeful.automaton.rule import Rule, RuleLike, as_rule
from hopeful.automaton.start import Start, StartLike, as_start
from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, whole_number
from hopeful.core.keywords import Keywords, takes
from hopeful.core.types import Progress, silent
from hopeful.core.window import Bounds, Interval, Window, cell_ranges, length

DEFAULT_RULE = Rule(2, 1, 1, 0)
DEFAULT_START = Start.parse("ones:0,5..9,11")
DEFAULT_STEPS = 32
"""The defaults everywhere are the rule and start of the paper's Figure 8."""

BATCH_CELLS = 1 << 22
UNREPORTED_ROWS = 4096


@takes(Keywords)
def evolve(
    rule: RuleLike,
    start: StartLike,
    x: Bounds | None = None,
    y: Bounds | None = None,
    *,
    steps: int | None = None,
) -> Diagram:
    """A window of the diagram on the infinite line. The rows below it are not kept.

    Parameters
    ----------
    rule : Rule, str or tuple
        The rule.
    start : Start, str or array of bits
        Row 0.
    x, y : pair, range or "A:B", optional
        Half-open ranges of cells. By default `x` holds all that happens.
    steps : int, optional
        `y=range(steps)`, which is 32 by default.

    Returns
    -------
    Diagram
        The cells, and where they lie.

    Examples
    --------
    >>> print(evolve("0,0", "single", x=range(4), y=range(4)))
    1111
    1010
    1100
    1000
    """
    rule, start = as_rule(rule), as_start(start)
    x, y = _cells(rule, start, x, y, steps)
    row = line(rule, start, x, y.stop)
    limits.CELLS.check(length(x) * length(y))
    cells = np.zeros((len(y), len(x)), np.uint8)
    row.advance(y.start)
    row.advance(len(y), cells)
    return Diagram(cells, x, y, made_by=options(rule, start))


def rows(
    rule: RuleLike,
    start: StartLike,
    x: Bounds | None = None,
    y: Bounds | None = None,
    *,
    steps: int | None = None,
) -> Iterator[Bytes]:
    """The rows of `evolve`, without keeping them.

    Parameters
    ----------
    rule : Rule, str or tuple
        The rule.
    start : Start, str or array of bits
        Row 0.
    x, y : pair, range or "A:B", optional
        Half-open ranges of cells. By default `x` holds all that happens.
    steps : int, optional
        `y=range(steps)`, which is 32 by default.

    Returns
    -------
    iterator of ndarray
        One row of zeros and ones at a time, earliest first.

    Examples
    --------
    >>> [int(row.sum()) for row in rows("0,0", "single", steps=8)]
    [1, 2, 2, 4, 2, 4, 4, 8]
    """
    rule, start = as_rule(rule), as_start(start)
    stream = batches(rule, start, *_cells(rule, start, x, y, steps))
    return (row for batch in stream for row in batch)


def batches(
    rule: Rule, start: Start, x: range, y: range, progress: Progress = silent
) -> Iterator[Bytes]:
    """The rows of `evolve`, a few at a time. Limits are checked at the call."""
    row = line(rule, start, x, y.stop)
    limits.CELLS.check(length(x))
    limits.UPDATES.check(length(x) * length(y))
    height = max(1, BATCH_CELLS // len(x))

    def stream() -> Iterator[Bytes]:
        while row.time < y.start:
            row.advance(min(UNREPORTED_ROWS, y.start - row.time))
            progress(row.time, y.stop)
        while row.time < y.stop:
            batch = np.zeros((min(height, y.stop - row.time), len(x)), np.uint8)
            row.advance(len(batch), batch)
            progress(row.time, y.stop)
            yield batch

    return stream()


def fitted_window(
    rule: Rule, start: Start, x: Bounds | None, y: Bounds | None, steps: int | None
) -> Window:
    """The window that `x`, `y` and `steps` ask for, with what is left out filled in.

    Given both `y` and `steps`, it is the part of `y` below that height.
    """
    top = DEFAULT_STEPS if steps is None else whole_number("steps", steps, 1)
    if y is None:
        y = 0, top
    elif steps is not None:
        low, high = Interval.of("y", y)
        if low >= top:
            raise InputError(f"the y window begins above the {top} steps: leave the steps out")
        y = low, min(high, Fraction(top))
    if x is None:
        height = max(1, Interval.of("y", y).cells(0).stop)
        if start.period:
            x = 0, start.period * -(-3 * height // (2 * start.period))
        else:
            active = activity(rule, start, height)
            x = active.start - 1, active.stop + 1
    return Window.of(x, y)


def living_window(rule: Rule, start: Start, window: Window) -> Window:
    """A fitted window, less the columns on its right that the ones of level 0 never reach."""
    if start.period or rule.always_advances:
        return window
    (x, y), reached = window.cells(0), 0
    # A half-line's row 0 goes on for ever, and says nothing of the rows above it.
    first = max(y.start, int(start.outside == "ones to the right"))
    for batch in takewhile(np.any, batches(rule, start, x, range(first, y.stop))):
        reached = max(reached, int(np.flatnonzero(batch.any(axis=0))[-1]) + 1)
    width = min(length(x), max(reached + 1, len(y) // 4, 4))
    return Window.of((x.start, x.start + width), window.y)


def options(rule: Rule, start: Start) -> tuple[str, ...]:
    """The command-line options that name a rule and a start."""
    seed = () if start.seed is None else ("--seed", str(start.seed))
    return "--rule", str(rule), "--start", str(start), *seed


def _cells(
    rule: Rule, start: Start, x: Bounds | None, y: Bounds | None, steps: int | None
) -> tuple[range, range]:
    window = fitted_window(rule, start, x, y, steps)
    return cell_ranges(window.x, window.y)
