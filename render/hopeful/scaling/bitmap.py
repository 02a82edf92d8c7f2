"""A second locator: it reads triangles and stars off a bitmap, and knows nothing of tiles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core.diagram import Diagram
from hopeful.core.triangle import Triangle


@dataclass(frozen=True)
class Located:
    """The connected patches of zeros in a diagram, each list by (y, x).

    `whole` are triangles. `cut` are the boxes (x, y) of patches that touch the picture's edge and
    may go on beyond it. `misshapen` are the boxes of any others; Γ=2 and B=0 give none.
    """

    whole: list[Triangle]
    cut: list[tuple[range, range]]
    misshapen: list[tuple[range, range]]

    @property
    def stars(self) -> list[Triangle]:
        """The triangles of one cell. From level 1 on, these are the stars."""
        return [triangle for triangle in self.whole if triangle.h == 1]


def locate(diagram: Diagram | NDArray[Any]) -> Located:
    """Find the maximal triangles in a diagram or an array. Row 0 is no edge: nothing is below it.

    >>> from hopeful import evolve
    >>> locate(evolve("0,0", "single", x=range(-1, 6), y=range(5))).whole
    [Triangle(x=1, y=2, h=1)]
    """
    from skimage.measure import label, regionprops

    if not isinstance(diagram, Diagram):
        diagram = Diagram(diagram, range(diagram.shape[-1]), range(len(diagram)))
    found = Located([], [], [])
    height, width = diagram.shape
    for patch in regionprops(label(diagram.cells == 0, connectivity=1), cache=False):
        bottom, left, top, right = patch.bbox
        x, y = diagram.x[left:right], diagram.y[bottom:top]
        if left == 0 or right == width or top == height or (bottom == 0 and y.start > 0):
            found.cut.append((x, y))
        elif np.array_equal(patch.image, np.tri(len(y), dtype=bool).T):
            found.whole.append(Triangle(x[-1], y.start, len(y)))
        else:
            found.misshapen.append((x, y))
    return found
