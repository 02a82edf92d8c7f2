"""Runs of equal cells along the rows of an array."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Runs(NamedTuple):
    """Run k covers `[row[k], start[k]:stop[k]]`. Runs come in reading order."""

    row: NDArray[np.intp]
    start: NDArray[np.intp]
    stop: NDArray[np.intp]


def runs(cells: NDArray[Any]) -> Runs:
    """The maximal runs of true cells in each row.

    >>> [part.tolist() for part in runs(np.array([[1, 1, 0, 1]]))]
    [[0, 0], [0, 3], [2, 4]]
    """
    height, width = cells.shape
    padded = np.zeros((height, width + 2), bool)
    padded[:, 1:-1] = cells
    edges = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
    row, start = np.divmod(edges[::2], width + 1)
    return Runs(row, start, edges[1::2] - row * (width + 1))


def doubling_shifts(width: int) -> list[int]:
    """Shifts that grow a one-cell window to `width`, each joining it with a shifted copy.

    >>> doubling_shifts(11)
    [1, 2, 4, 3]
    """
    return [min(1 << k, width - (1 << k)) for k in range((width - 1).bit_length())]


def all_in_window(cells: NDArray[np.bool_], width: int) -> NDArray[np.bool_]:
    """`[..., i]` says whether all of `cells[..., i:i + width]` are true."""
    if width == 0:
        return np.ones((*cells.shape[:-1], cells.shape[-1] + 1), bool)
    for shift in doubling_shifts(width):
        cells = cells[..., :-shift] & cells[..., shift:]
    return cells


def window_sums(cells: NDArray[Any], width: int) -> NDArray[np.int32]:
    """`[..., i]` is the sum of `cells[..., i:i + width]`."""
    totals = np.zeros((*cells.shape[:-1], cells.shape[-1] + 1), np.int32)
    np.cumsum(cells, axis=-1, out=totals[..., 1:])
    return totals[..., width:] - totals[..., :-width]


def run_lengths(cells: NDArray[np.bool_]) -> NDArray[np.int32]:
    """`[..., i]` is the length of the run of true cells that ends at i."""
    places = np.arange(1, cells.shape[-1] + 1, dtype=np.int32)
    return places - np.maximum.accumulate(places * ~cells, axis=-1)
