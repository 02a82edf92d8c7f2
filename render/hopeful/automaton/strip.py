"""Stepping a finite strip of cells with zeros beyond its ends, in a few whole-row operations.

Without blocking, "any" and "all" are enough, and a row is one Python integer. A window of Δ cells
takes about log2(Δ) operations, each joining it with a shifted copy of itself. With blocking the
ones must be counted: see `counting`.
"""

from typing import Protocol

import numpy as np

from hopeful.automaton.counting import CountingStepper
from hopeful.automaton.rule import Rule
from hopeful.core.arrays import Bytes
from hopeful.core.runs import doubling_shifts


class Stepper(Protocol):
    def __call__(self, row: Bytes, steps: int, out: Bytes | None, first: int) -> Bytes:
        """Return the strip `steps` rows after `row`.

        If `out` is given, `out[t]` gets row t from cell `first` on, beginning with `row` itself.
        """


def stepper(rule: Rule, width: int) -> Stepper:
    return CountingStepper(rule, width) if rule.blocking else _bitwise_stepper(rule, width)


def _bitwise_stepper(rule: Rule, width: int) -> Stepper:
    inner_shifts, full_shifts = doubling_shifts(rule.gamma), doubling_shifts(rule.delta)
    right = rule.right

    def advance(row: Bytes, steps: int, out: Bytes | None, first: int) -> Bytes:
        bits = int.from_bytes(np.packbits(row, bitorder="little").tobytes(), "little")
        kept = 0 if out is None else out.shape[1]
        mask, size, history = (1 << kept) - 1, (kept + 7) // 8, []
        for _ in range(steps):
            if kept:
                history.append(
                    (((bits >> first) if first else bits) & mask).to_bytes(size, "little")
                )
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
