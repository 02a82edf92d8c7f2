"""Names for the kinds of arrays that pass between packages."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
"""Cells, tiles or colour indices. In two dimensions, [j, i] is row j, and row 0 is the lowest."""

Shares: TypeAlias = NDArray[np.float64]
"""Shares of ones, from 0 to 1."""
