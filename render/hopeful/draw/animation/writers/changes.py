"""What changes from each frame to the next. GIF, APNG and WebP store only that.

Their files are put together here from frames that Pillow compresses. imageio's writers, and
Pillow's own, hold every frame in memory, and take several times as long as we do to draw and
encode: see scripts/benchmarks/animations.py.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes
from hopeful.draw.animation.reel import Reel, looked_up
from hopeful.draw.raster.paint import Painting


class Change(NamedTuple):
    """A rectangle to draw again, top row first."""

    left: int
    top: int
    indices: Bytes
    colours: Bytes
    differs: NDArray[np.bool_]
    """Where it is not what was there before."""

    def painting(self) -> Painting:
        return Painting(self.indices[::-1], self.colours)


def changes(
    reel: Reel, ticks_a_second: int, longest: int, *, align: int = 1, whole: bool = False
) -> Iterator[tuple[Change, int]]:
    """Each change, and the ticks for which it stays: at most `longest`.

    Its corner is a multiple of `align`. If `whole`, it is all of the frame.
    """
    waiting, began, now = None, 0, 0
    for number, change in enumerate(_each_change(reel.frames, align, whole), 1):
        # Rounding the ends, and not the lengths, keeps the errors from adding up.
        end = round(number * ticks_a_second / reel.fps)
        if waiting and (change or end - began > longest):
            yield waiting, now - began
            began = now
        waiting, now = change or waiting, end
    assert waiting
    yield waiting, now - began


def first_alike(colours: Bytes) -> NDArray[np.intp]:
    """For each colour, the index of the first that is the same."""
    numbers = colours @ 256 ** np.arange(colours.shape[1], dtype=np.int64)
    _, first, merged = np.unique(numbers, return_index=True, return_inverse=True)
    return first[merged]


def _each_change(frames: Iterator[Painting], align: int, whole: bool) -> Iterator[Change | None]:
    shown = None
    for frame in frames:
        if frame is shown:
            yield None
            continue
        indices = frame.indices[::-1]
        differs = _differences(shown, frame)[::-1] if shown else np.ones(indices.shape, bool)
        shown, rows = frame, np.flatnonzero(differs.any(axis=1))
        if not len(rows):
            yield None
        elif whole:
            yield Change(0, 0, indices, frame.colours, np.ones_like(differs))
        else:
            columns = np.flatnonzero(differs[rows[0] : rows[-1] + 1].any(axis=0))
            left, top = (int(side[0]) // align * align for side in (columns, rows))
            part = slice(top, rows[-1] + 1), slice(left, columns[-1] + 1)
            yield Change(left, top, indices[part], frame.colours, differs[part])


def _differences(old: Painting, new: Painting) -> NDArray[np.bool_]:
    if np.array_equal(old.colours, new.colours):
        return np.asarray(old.indices != new.indices)
    alike, count = first_alike(np.vstack([new.colours, old.colours])), len(new.colours)
    is_gone, indices = alike[count:] >= count, looked_up(alike[:count], new.indices)
    if spare := set(range(256)) - set(alike[:count].tolist()):
        before = looked_up(np.where(is_gone, min(spare), alike[count:]), old.indices)
        return np.asarray(before != indices)
    before = looked_up(alike[count:], old.indices)
    return np.asarray((before != indices) | looked_up(is_gone, old.indices).view(bool))
