"""Tracing the boundary of a set of cells."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.runs import runs


class Polygons(NamedTuple):
    """Closed polygons laid end to end: polygon k has the next `sizes[k]` of `points`."""

    points: NDArray[Any]
    sizes: NDArray[np.intp]

    def complement(self) -> "Polygons":
        """The unit square, with these as holes. They must be anticlockwise and apart."""
        square = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
        return Polygons(np.vstack([square, self.points[::-1]]), np.r_[4, self.sizes[::-1]])


NO_POLYGONS = Polygons(np.empty((0, 2)), np.empty(0, np.intp))


def corner_count(cells: NDArray[np.bool_]) -> int:
    """How many points `outline` would give, at a small part of its cost."""
    steps = np.diff(np.pad(cells, 1).view(np.int8), axis=0)
    return int(np.abs(np.diff(steps, axis=1)).sum(dtype=np.intp))


def outline(cells: NDArray[Any]) -> Polygons:
    """The boundary of the true cells, anticlockwise round them and clockwise round holes.

    >>> outline(np.array([[1, 1]])).points.tolist()
    [[0, 0], [2, 0], [2, 1], [0, 1]]
    """
    padded = np.pad(cells.astype(bool), ((1, 1), (0, 0)))
    bottoms, tops = runs(padded[1:] > padded[:-1]), runs(padded[1:] < padded[:-1])
    limits.VERTICES.check(2 * (len(bottoms.row) + len(tops.row)))
    y = np.concatenate([bottoms.row, tops.row])
    tail = np.concatenate([bottoms.start, tops.stop])
    head = np.concatenate([bottoms.stop, tops.start])
    # Upright edges do not overlap, so on each vertical line the k-th head joins the k-th tail.
    following = np.empty(len(y), np.intp)
    following[np.lexsort((y, head))] = np.lexsort((y, tail))
    unvisited, order, sizes = dict(enumerate(following.tolist())), list[int](), []
    for edge in range(len(y)):
        before = len(order)
        while edge in unvisited:
            order.append(edge)
            edge = unvisited.pop(edge)
        if len(order) > before:
            sizes.append(2 * (len(order) - before))
    points = np.column_stack([tail, y, head, y])[np.array(order, np.intp)].reshape(-1, 2)
    return Polygons(points, np.array(sizes, np.intp))
