"""What a capable person would write instead. Each takes zeros beyond the ends of its row."""

import numba
import numpy as np


@numba.njit
def numba_loop(first, gamma, left, right, blocking, steps):
    """Any rule, by running sums."""
    width = len(first)
    cells = np.zeros((steps, width), np.uint8)
    cells[0] = first
    for t in range(1, steps):
        row, inner, full = cells[t - 1], 0, 0
        for x in range(min(right, width)):
            full += row[x]
        for x in range(width):
            inner += row[x]
            if x >= gamma:
                inner -= row[x - gamma]
            if x + right < width:
                full += row[x + right]
            if x >= gamma + left:
                full -= row[x - gamma - left]
            cells[t, x] = inner > 0 and gamma + left + right - full > blocking
    return cells


def numpy_cumsum(first, gamma, left, right, blocking, steps):
    width, delta, behind = len(first), gamma + left + right, gamma - 1 + left
    cells, padded = np.zeros((steps, width), np.uint8), np.zeros(width + delta, np.uint8)
    cells[0] = first
    for t in range(1, steps):
        padded[behind + 1 : behind + 1 + width] = cells[t - 1]
        sums = np.cumsum(padded, dtype=np.int32)
        inner = sums[behind + 1 : behind + 1 + width] - sums[left : left + width]
        cells[t] = (inner > 0) & (sums[delta:] - sums[:width] < delta - blocking)
    return cells


def numpy_life(board, generations):
    padded = np.pad(board, 1)
    for _ in range(generations):
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        totals = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
        padded[1:-1, 1:-1] = (totals == 3) | ((totals == 4) & padded[1:-1, 1:-1].view(bool))
    return padded[1:-1, 1:-1]
