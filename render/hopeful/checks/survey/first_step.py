"""Row 1 of every finite start up to a width, without going through the starts one by one.

Starts are built from the left, a cell at a time. Two beginnings that have given the same part of
row 1, and end in the same Δ-1 cells, will give the same row 1 whatever follows, so they merge.
Rules that die fast forget most of their start at once, and the crowd grows far slower than 2^n.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hopeful.automaton.rule import Rule
from hopeful.checks.survey.orbits import WORD_BITS, Crowd, Words


class Beginnings(NamedTuple):
    """The first `read` cells of many starts.

    Each of the crowd's rows is the part of row 1 that is known, and below it the last Δ-1 cells
    read. Here later cells are lower bits, so that sorting keeps equal parts of row 1 together.
    """

    crowd: Crowd
    read: int


def first_cell(rule: Rule, width: int) -> Beginnings:
    """Every start begins with a one."""
    dtype = np.int64 if width + rule.gamma + rule.delta <= WORD_BITS else object
    nothing = Crowd(np.zeros(1, dtype), np.ones(1, np.int64), np.ones(1, np.int64))
    return Beginnings(nothing._replace(rows=_read(rule, nothing.rows, 1)), 1)


def pieces(rule: Rule, beginnings: Beginnings, width: int, most: int) -> Iterator[Beginnings]:
    """Read on to `width` cells, splitting the crowd whenever it outgrows `most`."""
    grown = grow(rule, beginnings, width, most)
    if len(grown.crowd.rows) <= most:
        yield grown
        return
    for half in split(grown, 2):
        yield from pieces(rule, half, width, most)


def grow(rule: Rule, beginnings: Beginnings, width: int, most: int) -> Beginnings:
    """Read on to `width` cells, or until the crowd outgrows `most`."""
    crowd, read = beginnings
    while read < width and len(crowd.rows) <= most:
        rows = np.concatenate([_read(rule, crowd.rows, bit) for bit in (0, 1)])
        witnesses = np.concatenate([crowd.witnesses, crowd.witnesses | 1 << read])
        crowd, read = Crowd(rows, np.tile(crowd.counts, 2), witnesses).merged()[0], read + 1
    return Beginnings(crowd, read)


def split(beginnings: Beginnings, parts: int) -> list[Beginnings]:
    crowd, read = beginnings
    size = -(-len(crowd.rows) // parts)
    firsts = range(0, len(crowd.rows), size)
    return [Beginnings(crowd.take(slice(first, first + size)), read) for first in firsts]


def finish(rule: Rule, beginnings: Beginnings) -> Crowd:
    """Row 1, once zeros follow: an odd number with bit x for cell x, or 0."""
    crowd = beginnings.crowd
    for _ in range(rule.gamma - 1 + rule.right):
        crowd = crowd._replace(rows=_read(rule, crowd.rows, 0))
    crowd = crowd._replace(rows=crowd.rows >> rule.delta - 1).merged()[0]
    left, mirrored = crowd.rows, np.zeros_like(crowd.rows)
    while (unread := left != 0).any():
        left, mirrored = left >> 1, np.where(unread, mirrored << 1 | left & 1, mirrored)
    return crowd._replace(rows=mirrored)


def _read(rule: Rule, rows: Words, bit: int) -> Words:
    """Take in one more cell, which completes the window of one more cell of row 1."""
    recent = (1 << rule.delta - 1) - 1
    window = (rows & recent) << 1 | bit
    has_one = window >> rule.right & (1 << rule.gamma) - 1 != 0
    roomy = np.bitwise_count(window) < rule.delta - rule.blocking
    known = (rows >> rule.delta - 1) << 1 | (has_one & roomy).astype(np.int64)
    return np.asarray(known << rule.delta - 1 | window & recent)
