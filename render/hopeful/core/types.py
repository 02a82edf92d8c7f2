"""Names for the kinds of arrays and callbacks that pass between packages."""

import os
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
"""Cells, tiles or colour indices. In two dimensions, [j, i] is row j, and row 0 is the lowest."""

Shares: TypeAlias = NDArray[np.float64]
"""Shares of ones, from 0 to 1."""

Size: TypeAlias = tuple[int, int]
"""Width and height, in pixels."""

FilePath: TypeAlias = str | os.PathLike[str]

Progress: TypeAlias = Callable[[int, int], None]
"""Called with the work done so far and the work in all."""


def silent(done: int, total: int) -> None:
    """The `Progress` that reports nothing."""
