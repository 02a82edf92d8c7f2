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
    """A rectangle to draw again, top row first. No two of its colours are alike."""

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


def packed(colours: Bytes) -> NDArray[np.int64]:
    """One number for each colour."""
    return np.asarray(colours @ 256 ** np.arange(colours.shape[1], dtype=np.int64))


def _each_change(frames: Iterator[Painting], align: int, whole: bool) -> Iterator[Change | None]:
    last, shown, shown_keys = None, None, np.empty(0, np.int64)
    for frame in frames:
        if frame is last:
            yield None
            continue
        keys, first, merged = np.unique(packed(frame.colours), True, True)
        indices = looked_up(merged, frame.indices[::-1])
        if shown is None:
            differs = np.ones(indices.shape, bool)
        else:
            differs = _differences(shown, shown_keys, indices, keys)
        last, shown, shown_keys = frame, indices, keys
        rows = np.flatnonzero(differs.any(axis=1))
        if not len(rows):
            yield None
        elif whole:
            yield Change(0, 0, indices, frame.colours[first], np.ones_like(differs))
        else:
            columns = np.flatnonzero(differs[rows[0] : rows[-1] + 1].any(axis=0))
            left, top = (int(side[0]) // align * align for side in (columns, rows))
            part = slice(top, rows[-1] + 1), slice(left, columns[-1] + 1)
            yield Change(left, top, indices[part], frame.colours[first], differs[part])


def _differences(
    old: Bytes, old_keys: NDArray[np.int64], new: Bytes, keys: NDArray[np.int64]
) -> NDArray[np.bool_]:
    if np.array_equal(old_keys, keys):
        return np.asarray(old != new)
    places = np.searchsorted(keys, old_keys).clip(max=len(keys) - 1)
    is_gone = keys[places] != old_keys
    if len(keys) < 256:
        return np.asarray(looked_up(np.where(is_gone, 255, places), old) != new)
    return np.asarray((looked_up(places, old) != new) | looked_up(is_gone, old).view(bool))
