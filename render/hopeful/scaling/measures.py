"""The dimension of the stars, by counting boxes."""

from math import log2
from typing import NamedTuple

import numpy as np

from hopeful.core.errors import InputError
from hopeful.scaling.stars import Stars


class BoxCount(NamedTuple):
    """An estimate of the box dimension of the points at which stars accumulate.

    Parameters
    ----------
    counts : tuple of int
        `counts[k]` boxes of side 2^-k hold a star.
    estimate : float
        The slope of their logarithm.
    exact : float
        The dimension by the growth law.

    Examples
    --------
    >>> from hopeful import Tower
    >>> Tower("0,0", "step").box_dimension(level=5, steps=4).counts
    (9, 27, 81, 243)
    """

    counts: tuple[int, ...]
    estimate: float
    exact: float


def count_boxes(stars: Stars, growth: int) -> BoxCount:
    """Count boxes down to four cells a side. Below that, each star has a box to itself."""
    if stars.level < 4 or not stars:
        raise InputError("counting boxes needs some stars of level 4 or more: widen the window")
    boxes, counts = set(zip((stars.x >> 2).tolist(), (stars.y >> 2).tolist(), strict=True)), []
    for _ in range(stars.level - 1):
        counts.append(len(boxes))
        boxes = {(x >> 1, y >> 1) for x, y in boxes}
    counts.reverse()
    slope = np.polyfit(np.arange(len(counts)), np.log2(counts), 1)[0]
    return BoxCount(tuple(counts), abs(float(slope)), log2(growth))
