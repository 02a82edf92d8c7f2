"""Which pixels are blank, although their edges cut through tiles that hold ones.

A blank pixel lies inside one triangle. Tiles no larger than the pixel line up with the triangle's
right side, so the pixel can share a tile with ones in only two places:

        . . S
        . S+-----+      its upper left corner may lie under the hypotenuse, in a SLOPE;
        S  |     |
      C F F+F-F-F+F     its lower edge may lie above the one row of ones of a FLOOR.

Both are decided here in integers, at any depth.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Shares
from hopeful.scaling.averaging import Edges
from hopeful.scaling.region import Region

LEAST_PART, LEAST_OF_TILE = 2.0**-6, 2.0**-42
"""A pixel takes this much or more of a tile that it meets, and a tile with any ones has this share
or more. So no tile is lost in rounding, and a sum that equals one of its terms has no other."""


def visible_shares(region: Region) -> Shares:
    return np.asarray(np.maximum(region.shares, LEAST_OF_TILE * (region.shares > 0)))


def sloping(region: Region) -> NDArray[np.bool_]:
    """`[tile]`: whether it has some of the region, and all of that above its diagonal."""
    return np.asarray((region.rules.values == 0) & (region.shares > 0) & (region.value == 1))


def above_floor(region: Region, up: Edges) -> NDArray[np.bool_]:
    """`[j]`: whether the pixel's lower edge leaves out all that the region has in a FLOOR."""
    if region.level is None or not region.value:
        return np.zeros(len(up.cell) - 1, bool)
    return np.asarray(up.part[:-1] > (up.unit - 1) >> region.level)


def corner_cells(region: Region, across: Edges, up: Edges) -> tuple[NDArray[Any], NDArray[Any]]:
    """The cell, within its tile, at each pixel's upper left corner: column `[i]` and row `[j]`.

    The pixel misses the ones of a sloping tile there iff the column is no less than the row.
    """
    # Cells of this level already tell apart any two places that differ.
    depth = (across.unit * up.unit).bit_length() + 1
    depth = depth if region.level is None else min(depth, region.level)
    dtype = np.int64 if max(across.unit, up.unit) << depth < 2**63 else object
    left, top = across.part[:-1].astype(dtype), (up.part[1:].astype(dtype) - 1) % up.unit + 1
    return (left << depth) // across.unit, ((top << depth) - 1) // up.unit
