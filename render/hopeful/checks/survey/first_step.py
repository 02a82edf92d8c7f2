"""Row 1 of every finite start up to a width, without going through the starts one by one.

Starts are built from the left, a cell at a time. Two prefixes that have given the same part of
row 1, and end in the same Δ-1 cells, will give the same row 1 whatever follows, so they merge.
Rules that die fast forget most of their start at once, and the batch grows far slower than 2^n.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hopeful.automaton.rule import Rule
from hopeful.checks.survey.orbits import WORD_BITS, Batch, PackedRows


class Prefixes(NamedTuple):
    """The first `read` cells of many starts.

    Each of the batch's rows is the part of row 1 that is known, and below it the last Δ-1 cells
    read. Here later cells are lower bits, so that sorting keeps equal parts of row 1 together.
    """

    batch: Batch
    read: int


def first_cell(rule: Rule, width: int) -> Prefixes:
    """Every start begins with a one."""
    dtype = np.int64 if width + rule.gamma + rule.delta <= WORD_BITS else object
    nothing = Batch(np.zeros(1, dtype), np.ones(1, np.int64), np.ones(1, np.int64))
    return Prefixes(nothing._replace(rows=_read(rule, nothing.rows, 1)), 1)


def pieces(rule: Rule, prefixes: Prefixes, width: int, most: int) -> Iterator[Prefixes]:
    """Read on to `width` cells, splitting the batch whenever it outgrows `most`."""
    grown = grow(rule, prefixes, width, most)
    if len(grown.batch.rows) <= most:
        yield grown
        return
    for half in split(grown, 2):
        yield from pieces(rule, half, width, most)


def grow(rule: Rule, prefixes: Prefixes, width: int, most: int) -> Prefixes:
    """Read on to `width` cells, or until the batch outgrows `most`."""
    batch, read = prefixes
    while read < width and len(batch.rows) <= most:
        rows = np.concatenate([_read(rule, batch.rows, bit) for bit in (0, 1)])
        witnesses = np.concatenate([batch.witnesses, batch.witnesses | (1 << read)])
        batch, read = Batch(rows, np.tile(batch.counts, 2), witnesses).merged()[0], read + 1
    return Prefixes(batch, read)


def split(prefixes: Prefixes, parts: int) -> list[Prefixes]:
    batch, read = prefixes
    size = -(-len(batch.rows) // parts)
    firsts = range(0, len(batch.rows), size)
    return [Prefixes(batch.take(slice(first, first + size)), read) for first in firsts]


def finish(rule: Rule, prefixes: Prefixes) -> Batch:
    """Row 1, once zeros follow: an odd number with bit x for cell x, or 0."""
    batch = prefixes.batch
    for _ in range(rule.gamma - 1 + rule.right):
        batch = batch._replace(rows=_read(rule, batch.rows, 0))
    batch = batch._replace(rows=batch.rows >> (rule.delta - 1)).merged()[0]
    left, mirrored = batch.rows, np.zeros_like(batch.rows)
    while (unread := left != 0).any():
        left, mirrored = left >> 1, np.where(unread, (mirrored << 1) | (left & 1), mirrored)
    return batch._replace(rows=mirrored)


def _read(rule: Rule, rows: PackedRows, bit: int) -> PackedRows:
    """Take in one more cell, which completes the window of one more cell of row 1."""
    recent = (1 << (rule.delta - 1)) - 1
    window = ((rows & recent) << 1) | bit
    has_one = ((window >> rule.right) & ((1 << rule.gamma) - 1)) != 0
    enough_zeros = np.bitwise_count(window) < rule.delta - rule.blocking
    known = ((rows >> (rule.delta - 1)) << 1) | (has_one & enough_zeros).astype(np.int64)
    return np.asarray((known << (rule.delta - 1)) | (window & recent))
