"""How far the leftmost one must move right in k steps, whatever the row.

A *state* is the `window` cells that begin at the leftmost one, with bit j for cell j. What lies
beyond is an adversary's choice, made anew at each step. If the same cells of the next row begin
with z zeros, the edge has advanced by z or more, and only a *prefix* of the next state is known:

    this row   0 0 0 [1 0 1 1 1 0] ? ? ?
    next row   0 0 0 [0 0 1 0 1 1]           z = 2, and the prefix is 1011

So the least advance from a state in k steps is at least the least, over the adversary's choices,
of z plus the least advance in k-1 steps from any state with that prefix. docs/proofs.md has more.
"""

from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.rule import Rule

CASES_AT_ONCE = 1 << 21


class Moves(NamedTuple):
    """The moves from consecutive states. States with the same moves share a group.

    Those of group g begin at `firsts[g]`. A prefix of m cells is numbered 2^(m-1) + (prefix >> 1),
    since it begins with a one, and the empty prefix is 0.
    """

    groups: NDArray[np.int32]
    firsts: NDArray[np.int32]
    advances: NDArray[np.uint8]
    prefixes: NDArray[np.int32]


def least_advances(rule: Rule, window: int) -> Iterator[int]:
    """Lower bounds on the left edge's advance in 1, 2, 3, … steps."""
    states = range(1, 1 << window, 2)
    size = max(1, CASES_AT_ONCE // choices(rule, window))
    parts = [_moves(rule, window, states[k : k + size]) for k in range(0, len(states), size)]
    least, standing = np.zeros(1 << window, np.int16), -1
    while True:
        from_states = [
            np.minimum.reduceat(least.take(prefixes) + advances, firsts).take(groups)
            for groups, firsts, advances, prefixes in parts
        ]
        np.concatenate(from_states, out=least[len(states) :])
        for cells in reversed(range(1, window)):
            then_zero, then_one = least[1 << cells : 2 << cells].reshape(2, -1)
            np.minimum(then_zero, then_one, out=least[1 << (cells - 1) : 1 << cells])
        least[0] = least[1]
        yield int(least[0])
        # Once the states that can stand still stop dwindling, they can do so for ever.
        before, standing = standing, len(least) - int(np.count_nonzero(least))
        if standing == before > 0:
            break
    del parts, least, from_states
    yield from repeat(0)


def choices(rule: Rule, window: int) -> int:
    """How many of the adversary's choices the next row can tell apart."""
    exposed = min(rule.right, window)
    return (rule.right - exposed + 1) << exposed


def _moves(rule: Rule, window: int, span: range) -> Moves:
    """The next row's head depends on the state alone; its tail on the state's end and on choice."""
    states = np.arange(span.start, span.stop, 2, dtype=np.int32)
    head_width, unseen = max(0, window - rule.right), max(0, window - (rule.delta - 1))
    heads = _next_cells(rule, window, states, range(head_width), np.zeros(head_width, np.uint8))
    first_end = span[0] >> unseen
    ends = (states >> unseen) - first_end
    keys, groups = np.unique((ends.astype(np.int64) << head_width) | heads, return_inverse=True)

    end_states = (np.arange(ends[-1] + 1, dtype=np.int32) + first_end) << unseen
    further = _further_ones(rule, window)
    tails = _next_cells(rule, window, end_states[:, np.newaxis], range(head_width, window), further)
    tails.sort(axis=1)
    is_new = np.diff(tails, axis=1, prepend=-1) != 0

    group_ends, group_heads = keys >> head_width, keys & ((1 << head_width) - 1)
    counts = is_new.sum(axis=1)[group_ends]
    # A one past the window's end stops the count of zeros there, and marks the prefix's length.
    rows = tails[group_ends][is_new[group_ends]] | group_heads.repeat(counts) | (1 << window)
    advances = np.bitwise_count((rows & -rows) - 1)
    firsts, prefixes = counts.cumsum() - counts, rows >> (advances + 1)
    return Moves(
        groups.astype(np.int32), firsts.astype(np.int32), advances, prefixes.astype(np.int32)
    )


def _further_ones(rule: Rule, window: int) -> NDArray[np.int16]:
    """`[j, choice]`: how many ones beyond the state the tail's cell j sees."""
    exposed = min(rule.right, window)
    choice = np.arange(choices(rule, window))
    seen = (2 << np.arange(exposed)[:, np.newaxis]) - 1
    # Of the cells that the whole tail sees, only the number of ones matters.
    return np.asarray((choice >> exposed) + np.bitwise_count(choice & seen), np.int16)


def _next_cells(
    rule: Rule, window: int, states: NDArray[np.int32], cells: range, further: NDArray[Any]
) -> NDArray[np.int32]:
    """Those bits of the next row, if each sees that many `further` ones beyond the state."""

    def mask(first: int, last: int) -> int:
        return (2 << min(last, window - 1)) - (1 << max(first, 0))

    rows = np.zeros(np.broadcast_shapes(states.shape, further.shape[1:]), np.int32)
    for cell, beyond in zip(cells, further, strict=True):
        has_one = (states & mask(cell - rule.gamma + 1, cell)) != 0
        ones = np.bitwise_count(states & mask(cell - rule.behind, cell + rule.right)) + beyond
        rows |= (has_one & (ones < rule.delta - rule.blocking)).astype(np.int32) << cell
    return rows
