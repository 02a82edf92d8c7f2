"""Stepping a strip of cells under a rule with blocking, which has to count each window's ones.

A step is a fixed list of whole-row operations on fixed buffers, so nothing is allocated in it. A
short window is two shorter ones added. A long one is cut into pieces as long as a 64-bit word has
counts. The pieces of a window then lie a word apart, and one running sum of words adds them all:

    pieces   a0 a1 a2 a3 | b0 b1 b2 b3 | c0 c1 c2 c3        a1 + b1 + c1 is the window at 1

The running sum overflows, but a difference of two of its words fits, and so comes out right.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from hopeful.automaton.rule import Rule
from hopeful.core.arrays import Bytes

CACHE_LINE = 64
FEW_WORDS = 8
"""A window of fewer words than this is quicker by halves."""


class CountingStepper:
    """A `Stepper` for strips of `width` cells."""

    def __init__(self, rule: Rule, width: int) -> None:
        self.program: list[tuple[Callable[..., object], tuple[object, ...]]] = []
        self.padded = _zeros(width + rule.delta + 16, np.uint8, aligned_at=rule.behind)
        self.cells = self.padded[rule.behind : rule.behind + width]
        self.known: dict[tuple[int, int], NDArray[Any]] = {(1, 1): self.padded}
        inner, full = self._sums(rule.gamma)[rule.left :][:width], self._sums(rule.delta)[:width]
        roomy, too_many = _zeros(width, np.uint8), _zeros(width, full.dtype)
        too_many += rule.delta - rule.blocking
        self._then(np.less, full, too_many, roomy.view(bool))
        self._then(np.logical_and, inner, roomy, self.cells.view(bool))

    def __call__(self, row: Bytes, steps: int, out: Bytes | None, first: int) -> Bytes:
        self.cells[:] = row
        kept = self.cells[first : first + (0 if out is None else out.shape[1])]
        for t in range(steps):
            if out is not None:
                out[t] = kept
            for operation, operands in self.program:
                operation(*operands)
        return self.cells.copy()

    def _then(self, operation: Callable[..., object], *operands: object) -> None:
        self.program.append((operation, operands))

    def _sums(self, span: int, size: int = 0) -> NDArray[Any]:
        """`[i]` will be the sum of `padded[i : i + span]`, in `size` bytes or as few as hold it."""
        least = np.min_scalar_type(span).itemsize
        size = size or least
        if (span, size) not in self.known:
            sums = self.known[span, size] = _zeros(len(self.padded) - span + 1, f"u{size}")
            piece = 8 // size
            is_long = span >= FEW_WORDS * piece
            if size > least:
                self._then(np.copyto, sums, self._sums(span))
            elif is_long and span % piece == 0:
                self._by_words(sums, self._sums(piece, size), span // piece)
            else:
                head = span - span % piece if is_long else 1 << ((span - 1).bit_length() - 1)
                first, second = self._sums(head, size), self._sums(span - head, size)[head:]
                self._then(np.add, first[: len(sums)], second, sums)
        return self.known[span, size]

    def _by_words(self, sums: NDArray[Any], pieces: NDArray[Any], count: int) -> None:
        """Only whole words are filled, which the padding of the row allows for."""
        words, windows = (
            a[: len(a) - len(a) % (8 // a.itemsize)].view("u8") for a in (pieces, sums)
        )
        running = np.zeros(len(words) + 1, np.uint64)
        windows = windows[: len(running) - count]
        self._then(np.add.accumulate, words, 0, None, running[1:])
        self._then(np.subtract, running[count:][: len(windows)], running[: len(windows)], windows)


def _zeros(count: int, dtype: DTypeLike, aligned_at: int = 0) -> NDArray[Any]:
    """Zeros whose byte `aligned_at` begins a cache line, from where they are written fastest."""
    size = count * np.dtype(dtype).itemsize
    room = np.zeros(size + CACHE_LINE, np.uint8)
    return room[-(room.ctypes.data + aligned_at) % CACHE_LINE :][:size].view(dtype)
