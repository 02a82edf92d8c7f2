"""A second locator: it reads triangles and stars off a bitmap, and knows nothing of tiles."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core.diagram import Diagram
from hopeful.core.runs import runs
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
    from skimage.measure import label

    if not isinstance(diagram, Diagram):
        diagram = Diagram(diagram, range(diagram.shape[-1]), range(len(diagram)))
    zeros, (height, width) = diagram.cells == 0, diagram.shape
    patches, count = label(zeros, connectivity=1, return_num=True)
    row, start, stop = runs(zeros)
    patch = patches[row, start] - 1

    def over_patches(extreme: np.ufunc, values: NDArray[Any]) -> NDArray[Any]:
        found = np.zeros(count, values.dtype)
        found[patch] = values
        extreme.at(found, patch, values)
        return found

    bottom, top = over_patches(np.minimum, row), over_patches(np.maximum, row + 1)
    left, right = over_patches(np.minimum, start), over_patches(np.maximum, stop)
    cut = (left == 0) | (right == width) | (top == height) | ((bottom == 0) & (diagram.y.start > 0))
    # In a triangle each run ends at the right side, and begins one cell on from the run below.
    in_line = (stop == right[patch]) & (start - row == (left - bottom)[patch])
    whole = over_patches(np.minimum, in_line) & (right - left == top - bottom) & ~cut

    def boxes(which: NDArray[np.bool_]) -> list[tuple[range, range]]:
        sides = np.column_stack([left, right, bottom, top])[which].tolist()
        return [(diagram.x[a:b], diagram.y[c:d]) for a, b, c, d in sides]

    triangles = [Triangle(x[-1], y.start, len(y)) for x, y in boxes(whole)]
    return Located(triangles, boxes(cut), boxes(~whole & ~cut))
