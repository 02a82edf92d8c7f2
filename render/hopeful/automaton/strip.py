"""Stepping a finite strip of cells with zeros beyond its ends, in a few whole-row operations.

Both steppers cover a window of Δ cells in about log2(Δ) operations, by joining a window with a
shifted copy of itself. Without blocking, "any" and "all" are enough, and a row is one Python
integer. With blocking the zeros must be counted, and a row is an array of bytes.
"""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.rule import Rule
from hopeful.core.arrays import Bytes
from hopeful.core.runs import doubling_shifts


class Stepper(Protocol):
    def __call__(self, row: Bytes, steps: int, out: Bytes | None, first: int) -> Bytes:
        """Return the strip `steps` rows after `row`.

        If `out` is given, `out[t]` gets row t from cell `first` on, beginning with `row` itself.
        """


def stepper(rule: Rule, width: int) -> Stepper:
    return _counting_stepper(rule, width) if rule.blocking else _bitwise_stepper(rule, width)


def _bitwise_stepper(rule: Rule, width: int) -> Stepper:
    inner_shifts, full_shifts = doubling_shifts(rule.gamma), doubling_shifts(rule.delta)
    right = rule.right

    def advance(row: Bytes, steps: int, out: Bytes | None, first: int) -> Bytes:
        bits = int.from_bytes(np.packbits(row, bitorder="little").tobytes(), "little")
        kept = 0 if out is None else out.shape[1]
        mask, size, history = (1 << kept) - 1, (kept + 7) // 8, []
        for _ in range(steps):
            if kept:
                history.append((((bits >> first) if first else bits) & mask).to_bytes(size, "little"))
            some = full = bits
            for shift in inner_shifts:
                some |= some << shift
            for shift in full_shifts:
                full &= full << shift
            # A full window has a one in its inner part, so exclusive-or clears these cells.
            bits = some ^ (full >> right)
        if out is not None and kept:
            out[:] = _unpacked(b"".join(history), steps, kept)
        bits &= (1 << width) - 1
        last: Bytes = _unpacked(bits.to_bytes((width + 7) // 8, "little"), 1, width)[0]
        return last

    return advance


def _unpacked(packed: bytes, rows: int, width: int) -> Bytes:
    table = np.frombuffer(packed, np.uint8).reshape(rows, -1)
    return np.unpackbits(table, axis=1, count=width, bitorder="little")


def _counting_stepper(rule: Rule, width: int) -> Stepper:
    """One step is a fixed list of ufunc calls on fixed buffers, so nothing is allocated in it."""
    program: list[tuple[Callable[..., object], NDArray[Any], NDArray[Any], NDArray[Any]]] = []
    count = np.min_scalar_type(rule.delta)
    padded = np.zeros(width + rule.delta - 1, np.uint8)
    cells = padded[rule.behind : rule.behind + width]

    def add(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
        size = min(len(first), len(second))
        total = np.empty(size, count)
        program.append((np.add, first[:size], second[:size], total))
        return total

    sums = {1: padded if count == np.uint8 else add(padded, np.zeros(len(padded), count))}

    def window_sums(span: int) -> NDArray[Any]:
        if span not in sums:
            head = 1 << ((span - 1).bit_length() - 1)
            sums[span] = add(window_sums(head), window_sums(span - head)[head:])
        return sums[span]

    inner, full = window_sums(rule.gamma)[rule.left :][:width], window_sums(rule.delta)
    enough_zeros = np.empty(width, bool)
    program.append((np.less, full, np.full(width, rule.delta - rule.blocking, count), enough_zeros))
    program.append((np.logical_and, inner, enough_zeros.view(np.uint8), cells.view(bool)))

    def advance(row: Bytes, steps: int, out: Bytes | None, first: int) -> Bytes:
        cells[:] = row
        kept = cells[first : first + (0 if out is None else out.shape[1])]
        for t in range(steps):
            if out is not None:
                out[t] = kept
            for ufunc, a, b, result in program:
                ufunc(a, b, result)
        return cells.copy()

    return advance
