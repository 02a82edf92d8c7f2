"""From a view to colour indices: how much ink each pixel gets, and which pair of colours."""

from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress, Size, silent
from hopeful.draw.palettes import Colours, along, mix, rgb, shade_table
from hopeful.draw.view import View
from hopeful.scaling.averaging import cell_at_pixel_centres
from hopeful.scaling.coverage import FINENESS
from hopeful.scaling.tower import Tower

BIRTH_LEVELS = 8
"""The colours span at most this many levels, ending at the newest that can be seen."""

BIRTH_COLOURS = BIRTH_LEVELS + 2
OVERLAY_STEPS = 16
FAINT = 0.25
MOVING_FINENESS = 16


class Painting(NamedTuple):
    """`colours[indices]` is the picture, with row 0 lowest."""

    indices: NDArray[Any]
    colours: Bytes


def paint(
    view: View, size: Size, moving: bool = False, whole: bool = True, progress: Progress = silent
) -> Painting:
    """Paint the window over all of `size`.

    A `moving` picture has at most 256 colours, and soft cell edges that do not jump. Only a
    `whole` picture, not a part of one, may be darkened when it is faint.
    """
    palette = view.palette
    classes: NDArray[Any] | None = None
    zeros, ones = rgb(palette.paper), rgb(palette.ink)
    if view.colour == "birth":
        levels, zeros = birth_colours(view, size)
        classes = np.clip(_births(view, size, moving), levels[0], levels[-1]) - levels[0]
        ones = rgb(palette.birth_ink)
    elif view.overlay is not None:
        classes = ink(replace(view, level=view.overlay), size, OVERLAY_STEPS, moving, whole)
        coarse, fine, both = rgb(*palette.overlay)
        steps = np.linspace(0, 1, OVERLAY_STEPS)
        zeros, ones = mix(zeros[0], coarse, steps), mix(fine, both, steps)
    shades = 256 // len(zeros) if moving else 256
    indices: NDArray[Any] = ink(view, size, shades, moving, whole, progress)
    if classes is not None:
        indices = classes.astype(np.uint8 if moving else np.uint16) * shades + indices
    return Painting(indices, shade_table(zeros, ones, shades))


def ink(
    view: View,
    size: Size,
    shades: int = 256,
    moving: bool = False,
    whole: bool = True,
    progress: Progress = silent,
) -> Bytes:
    """Each pixel's ink, from 0 to `shades` - 1."""
    if view.has_visible_cells(size) and not moving:
        return _enlarged(view, view.cells() * np.uint8(shades - 1), size)
    gain, pixel_level = 1.0, view.pixel_level(size)
    if _is_dust(view, pixel_level):
        # Each level keeps 3/4 of rule 60's ones, and the limit has none. So draw the level just
        # finer than the pixels, and give back what it has lost since the pixels' own level.
        view = replace(view, level=max(0, ceil(pixel_level - 1e-9) + 1))
        gain = 1.5 * (4 / 3) ** ((view.level or 0) - pixel_level)
    shares = view.coverage(size, MOVING_FINENESS if moving else FINENESS, progress)
    if whole and not moving and 0 < (darkest := shares.max()) * gain < FAINT:
        gain = 1 / darkest
    shares *= gain * (shades - 1)
    shares += 0.5
    return (np.minimum(shares, shades - 1, out=shares) if gain > 1 else shares).astype(np.uint8)


def birth_colours(view: View, size: Size) -> tuple[range, Colours]:
    """The birth levels that can be told apart, and their colours. The rest take the nearer end's.

    Colour follows size on screen, so it changes smoothly during a zoom.
    """
    newest = max(1.0, view.pixel_level(size))
    newest = newest if view.level is None else min(newest, max(1, view.level))
    oldest = max(0.0, newest - BIRTH_LEVELS)
    levels = range(int(oldest), int(oldest) + BIRTH_COLOURS)
    stops = view.palette.paper, *view.palette.births
    return levels, along(stops, (np.array(levels) - oldest) / (newest - oldest))


def _births(view: View, size: Size, moving: bool) -> NDArray[np.int16]:
    if moving or view.level is None or not view.has_visible_cells(size):
        return view.tower.births(view.level, view.window.x, view.window.y, size)
    return _enlarged(view, view.cell_births(), size)


def _enlarged(view: View, cells: NDArray[Any], size: Size) -> NDArray[Any]:
    """Each pixel takes the cell under its centre, which keeps the edges crisp."""
    columns = cell_at_pixel_centres(view.window.x, view.level or 0, size[0])
    rows = cell_at_pixel_centres(view.window.y, view.level or 0, size[1])
    return cells.take(columns, axis=1).take(rows, axis=0)


def _is_dust(view: View, pixel_level: float) -> bool:
    """Whether this is rule 60, so far below the pixels that true shares would fade away."""
    tower = view.source
    is_rule_60 = isinstance(tower, Tower) and tower.rule.delta == 2 and tower.rule.has_tiles
    return is_rule_60 and (view.level is None or view.level > max(0, pixel_level + 3))
