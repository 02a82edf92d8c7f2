"""Following many small starts at once until each dies or recurs.

A row is one integer, with bit x for cell x, kept in a normal form: shifted until it is odd, or on
a ring rotated until it is least. Rows that become equal are merged, and go on as one.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.rule import Rule
from hopeful.automaton.strip import stepper
from hopeful.core.arrays import Bytes

PackedRows: TypeAlias = NDArray[Any]
"""int64 while the rows fit, and Python ints once they do not."""

Step: TypeAlias = Callable[[PackedRows], tuple[PackedRows, PackedRows]]
"""The next rows in normal form, and how far right of that form each really lies."""

WORD_BITS = 62
CELLS_AT_ONCE = 1 << 17


class Batch(NamedTuple):
    """`counts[k]` starts, of which `witnesses[k]` is the least, have all become `rows[k]`."""

    rows: PackedRows
    counts: PackedRows
    witnesses: PackedRows

    def take(self, which: NDArray[Any] | slice) -> "Batch":
        return Batch(self.rows[which], self.counts[which], self.witnesses[which])

    def merged(self) -> tuple["Batch", NDArray[np.intp]]:
        """One entry for each distinct row, in order, and where one of each stood before."""
        order = np.argsort(self.rows)
        rows = self.rows[order]
        firsts = np.flatnonzero(np.concatenate([[True], rows[1:] != rows[:-1]]))
        counts = np.add.reduceat(self.counts[order], firsts)
        witnesses = np.minimum.reduceat(self.witnesses[order], firsts)
        return Batch(rows[firsts], counts, witnesses), order[firsts]


class Ending(NamedTuple):
    """`steps` is the first empty row if it dies, and the period if it recurs.

    On a ring, `repeat` is the least period in space of the rows that recur.
    """

    kind: str
    steps: int
    shift: int = 0
    repeat: int = 0


def follow(batch: Batch, step: Step, time: int, last: int) -> Iterator[tuple[Ending, Batch]]:
    """Group the rows of `time` by their endings, looking no further than row `last`.

    Each row is compared with one that was saved at the last power of two (Brent's method).
    The witness of a row that recurs is the least row of its cycle.
    """
    saved, drift, saved_at = batch.rows, np.zeros(len(batch.rows), np.int64), time
    while True:
        dead = batch.rows == 0
        back = ~dead & (batch.rows == saved) & (time > saved_at)
        yield Ending("dies", time), batch.take(dead)
        for shift in np.unique(drift[back]).tolist():
            cycling = batch.take(back & (drift == shift))
            least = _least_on_cycle(cycling.rows, step, time - saved_at)
            yield Ending("recurs", time - saved_at, shift), cycling._replace(witnesses=least)
        going = np.flatnonzero(~(dead | back))
        if time >= last or not len(going):
            yield Ending("undecided", last), batch.take(going)
            return
        batch, kept = batch.take(going).merged()
        saved, drift = saved[going[kept]], drift[going[kept]]
        if time.bit_count() == 1:
            saved, drift, saved_at = batch.rows, np.zeros_like(drift), time
        rows, shifts = step(batch.rows)
        batch, drift, time = batch._replace(rows=rows), drift + shifts, time + 1


def _least_on_cycle(rows: PackedRows, step: Step, period: int) -> PackedRows:
    least = rows
    for _ in range(period - 1):
        rows = step(rows)[0]
        least = np.minimum(least, rows)
    return least


def follow_on_ring(rule: Rule, period: int, last: int) -> Iterator[tuple[Ending, Batch]]:
    for ending, batch in follow(
        _periodic_starts(period), partial(_step_on_ring, rule, period), 0, last
    ):
        if ending.kind != "recurs":
            yield ending, batch
            continue
        # The rows may have fallen into a shorter period, and then so does their shift.
        for repeat in range(1, period + 1):
            repeats = _rotated(batch.rows, repeat, period) == batch.rows
            shift = (ending.shift + (repeat - 1) // 2) % repeat - (repeat - 1) // 2
            yield ending._replace(shift=shift, repeat=repeat), batch.take(repeats)
            batch = batch.take(~repeats)


def _periodic_starts(period: int) -> Batch:
    """The rows with a one whose least period is `period`, each in its least rotation."""
    rows = np.arange(1, 2**period, 2)
    for shift in range(1, period):
        rows = rows[rows < _rotated(rows, shift, period)]
    return Batch(rows, np.ones_like(rows), rows)


def step_on_line(rule: Rule, rows: PackedRows) -> tuple[PackedRows, PackedRows]:
    width = int(rows.max()).bit_length() + rule.gamma - 1
    # Zeros after each row keep it out of its neighbours' windows.
    lane = -(-(width + max(rule.behind, rule.right)) // 64) * 64
    rows = _packed(_stepped(rule, _cells(rows, lane)), width)
    shifts = np.bitwise_count((rows & -rows) - 1).astype(np.int64) * (rows != 0)
    return rows >> shifts, shifts


def _step_on_ring(rule: Rule, period: int, rows: PackedRows) -> tuple[PackedRows, PackedRows]:
    unrolled = _cells(rows, 64).take(np.arange(-rule.behind, period + rule.right) % period, axis=1)
    ring = _stepped(rule, unrolled)[:, rule.behind : rule.behind + period]
    return _least_rotations(_packed(ring, period), period)


def _least_rotations(rows: PackedRows, period: int) -> tuple[PackedRows, PackedRows]:
    least, shifts = rows, np.zeros(len(rows), np.int64)
    for shift in range(1, period):
        rotated = _rotated(rows, shift, period)
        shifts[rotated < least] = shift
        least = np.minimum(least, rotated)
    return least, shifts


def _rotated(rows: PackedRows, shift: int, period: int) -> PackedRows:
    return (rows >> shift) | ((rows & ((1 << shift) - 1)) << (period - shift))


def _stepped(rule: Rule, lanes: Bytes) -> Bytes:
    """Step all the lanes as one long strip, a cache-sized piece at a time."""
    count = max(1, min(len(lanes), CELLS_AT_ONCE // lanes.shape[1]))
    step, stepped = stepper(rule, count * lanes.shape[1]), np.empty_like(lanes)
    for first in range(0, len(lanes), count):
        piece = slice(min(first, len(lanes) - count), first + count)
        stepped[piece] = step(lanes[piece].ravel(), 1, None, 0).reshape(count, -1)
    return stepped


def _cells(rows: PackedRows, lane: int) -> Bytes:
    if rows.dtype == object:
        packed = b"".join(row.to_bytes(lane // 8, "little") for row in rows)
    else:
        packed = np.pad(rows.astype("<i8")[:, np.newaxis], ((0, 0), (0, lane // 64 - 1))).tobytes()
    return np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(-1, lane)


def _packed(cells: Bytes, width: int) -> PackedRows:
    """The lanes as integers. They have only zeros after `width` cells."""
    if cells.shape[1] % 64:
        cells = np.pad(cells, ((0, 0), (0, -cells.shape[1] % 64)))
    packed = np.packbits(cells, bitorder="little").reshape(len(cells), -1)
    if width <= WORD_BITS:
        return packed.view("<i8")[:, 0]
    lanes = packed.view(f"V{packed.shape[1]}").ravel().tolist()
    return np.array([int.from_bytes(lane, "little") for lane in lanes], object)
