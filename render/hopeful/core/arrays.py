"""The kinds of arrays that pass between packages, and reading one that repeats."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
"""Cells, tiles or colour indices. In two dimensions, [j, i] is row j, and row 0 is the lowest."""

Shares: TypeAlias = NDArray[np.float64]
"""Shares of ones, from 0 to 1."""


def repeated(period: NDArray[Any], first: int, width: int) -> NDArray[Any]:
    """`width` cells from cell `first` on, when the last axis repeats for ever."""
    size = period.shape[-1]
    first %= size
    if first + width <= size:
        return period[..., first : first + width].copy()
    return np.tile(period, -(-(first + width) // size))[..., first : first + width]
