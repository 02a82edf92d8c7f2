"""The paper's definitions, cell by cell. Slow on purpose, and independent of the package."""

from fractions import Fraction
from functools import cache
from itertools import combinations
from math import ceil, floor

import numpy as np


def first_row(text):
    """The function x -> cell of row 0, for `ones:`, `step:` and `periodic:` starts."""
    kind, rest = text.split(":")
    if kind == "ones":
        ones = {int(x) for x in rest.split(",") if x}
        return lambda x: int(x in ones)
    if kind == "step":
        return lambda x: int(x >= int(rest))
    return lambda x: int(rest[x % len(rest)])


def diagram(rule, start, xs, ys, level=0):
    """Simulate the window's whole light cone, adding up each window's cells one by one."""
    gamma, left, right, blocking = rule
    left, right = left << level, right << level
    behind, delta, start = gamma - 1 + left, gamma + left + right, first_row(start)
    low = xs[0] - behind * ys[-1]
    row = np.array([start(x >> level) for x in range(low, xs[-1] + right * ys[-1] + 1)])
    rows = []
    for t in range(ys[-1] + 1):
        if t:
            size = len(row) - delta + 1
            inner = sum(row[left + k : left + k + size] for k in range(gamma))
            full = sum(row[k : k + size] for k in range(delta))
            row, low = np.where((inner == 0) | (full >= delta - blocking), 0, 1), low + behind
        if t in ys:
            rows.append(row[xs[0] - low : xs[-1] + 1 - low])
    return np.array(rows)


def overlaps(interval, level, pixels):
    """The cells that meet an interval, and `[pixel, cell]`: the share of the pixel in the cell."""
    low, high = (Fraction(end) * 2**level for end in interval)
    cells, side = range(floor(low), ceil(high)), (high - low) / pixels
    table = np.zeros((pixels, len(cells)), object)
    for i in range(pixels):
        edge = low + side * i
        for c in range(floor(edge), ceil(edge + side)):
            table[i, c - cells.start] = (min(c + 1, edge + side) - max(c, edge)) / side
    return cells, table


def coverage(rule, start, level, x, y, size):
    (xs, across), (ys, up) = overlaps(x, level, size[0]), overlaps(y, level, size[1])
    return up.astype(float) @ diagram(rule, start, xs, ys, level) @ across.T.astype(float)


def lone_zeros(rule, start, level, xs, ys):
    """The zeros with ones on all four sides, by (y, x)."""
    cells = diagram(rule, start, range(xs[0] - 1, xs[-1] + 2), range(ys[-1] + 2), level)
    return [
        (xs[0] - 1 + int(i), int(j))
        for j, i in zip(*np.nonzero(cells == 0), strict=True)
        if j in ys
        and 0 < i <= len(xs)
        and cells[j, i - 1] == cells[j, i + 1] == cells[j + 1, i] == 1
        and (j == 0 or cells[j - 1, i] == 1)
    ]


def minimax(rule, start):
    """The function (x, y, h) -> "P" or "N", by trying every window, block and placement."""
    gamma, left, right, blocking = rule
    delta, obstacle = gamma + left + right, first_row(start)

    def legal(x, y, h):
        return y > 0 or not any(obstacle(u) for u in range(x - (h - 1) * (gamma - 1), x + 1))

    @cache
    def can_win_with_top(u, v):
        options = [(u, v - h + 1, h) for h in range(1, v + 2)]
        return any(legal(*option) and outcome(*option) == "P" for option in options)

    @cache
    def outcome(x, y, h):
        support = range(x - h * (gamma - 1) - left, x + right + 1) if y else ()
        for i in range(len(support) - delta + 1):
            window = support[i : i + delta]
            blocks = (b for n in range(blocking + 1) for b in combinations(window, n))
            if all(any(can_win_with_top(u, y - 1) for u in window if u not in b) for b in blocks):
                return "N"
        return "P"

    outcome.legal = legal
    return outcome


def life_step(cells, births=(3,), survivals=(2, 3), board=None, torus=False):
    """One generation of a set of (x, y), on the plane or on a board (width, height)."""
    counts = {}
    for x, y in cells:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                near = (x + dx, y + dy)
                if torus:
                    near = (near[0] % board[0], near[1] % board[1])
                counts[near] = counts.get(near, 0) + (dx != 0 or dy != 0)
    return {
        (x, y)
        for (x, y), count in counts.items()
        if count in (survivals if (x, y) in cells else births)
        and (board is None or (0 <= x < board[0] and 0 <= y < board[1]))
    }
