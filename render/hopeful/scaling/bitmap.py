"""A second locator: it reads triangles and stars off a bitmap, and knows nothing of tiles."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, quoted
from hopeful.core.keywords import Keywords, takes
from hopeful.core.reading import as_array, holds_bits
from hopeful.core.runs import runs
from hopeful.core.text import as_path
from hopeful.core.triangle import Triangle
from hopeful.core.types import FilePath


@dataclass(frozen=True)
class Located:
    """The connected patches of zeros in a diagram, each list by (y, x).

    Parameters
    ----------
    whole : list of Triangle
        The patches that are triangles.
    cut : list of (range, range)
        The boxes (x, y) of patches that touch the picture's edge, and may go on beyond it.
        Row 0 is no edge: nothing is below it.
    misshapen : list of (range, range)
        The boxes of any others. Rules with Γ=2 and B=0 give none.

    Examples
    --------
    >>> locate([[1, 0, 1], [1, 1, 1]])
    Located(whole=[Triangle(x=1, y=0, h=1)], cut=[], misshapen=[])
    """

    whole: list[Triangle]
    cut: list[tuple[range, range]]
    misshapen: list[tuple[range, range]]

    @property
    def stars(self) -> list[Triangle]:
        """The triangles of one cell. From level 1 on, these are the stars."""
        return [triangle for triangle in self.whole if triangle.h == 1]


@takes(Keywords)
def locate(diagram: Diagram | ArrayLike | FilePath, *, zeros: str | None = None) -> Located:
    """Find the maximal triangles and the stars in a diagram, an array or a picture file.

    Parameters
    ----------
    diagram : Diagram, array_like, str or Path
        An array holds 0 and 1, with row 0 first. A picture has two colours and time running
        upward, and each of its cells is a square of whole pixels. One that `hopeful render` wrote
        keeps its coordinates; in any other, and in an array, the earliest row begins at (0, 0).
    zeros : str, optional
        The colour of a picture's zeros, like `"#ffffff"`. By default it is told from the picture.

    Returns
    -------
    Located

    Examples
    --------
    >>> from hopeful import evolve, save
    >>> diagram = evolve("0,0", "single", x=range(-1, 6), y=range(5))
    >>> locate(diagram).whole
    [Triangle(x=1, y=2, h=1)]
    >>> locate(save(diagram, "diagram.png", palette="dark")).whole
    [Triangle(x=1, y=2, h=1)]
    """
    if isinstance(diagram, str | os.PathLike):
        from hopeful.scaling.picture_file import read_diagram

        return _patches(read_diagram(as_path("diagram", diagram), zeros))
    if zeros is not None:
        raise InputError("zeros is a colour in a picture file: leave it out for cells")
    if isinstance(diagram, Diagram):
        return _patches(diagram)
    cells = as_array(diagram)
    if cells.ndim != 2 or not holds_bits(cells):
        raise InputError(
            "diagram must be a Diagram, rows of 0 and 1, or a picture's file name, "
            f"not {quoted(diagram)}"
        )
    return _patches(Diagram(cells.astype(np.uint8), range(cells.shape[1]), range(len(cells))))


def _patches(diagram: Diagram) -> Located:
    from skimage.measure import label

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
