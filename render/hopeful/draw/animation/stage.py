"""The frame: one panel for each view, each a picture under its caption."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from PIL import Image

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.core.types import Size
from hopeful.core.window import Window
from hopeful.draw.animation.captions import Caption, caption_ink
from hopeful.draw.animation.options import FilmOptions
from hopeful.draw.animation.reel import looked_up
from hopeful.draw.animation.tones import TINT, Tones
from hopeful.draw.layout import Box, Layout, natural_size, strip_height
from hopeful.draw.raster.paint import Painting
from hopeful.draw.view import View

WIDE_SCREEN = 960, 540
CAPTION_HEIGHTS = {0: 0, 1: 48, 2: 80}
GAP, GAP_INK = 4, 85


class Shot(NamedTuple):
    """One panel at one moment."""

    painting: Painting
    letters: Bytes
    """The painting's colour for each amount of a caption's ink."""
    caption: Caption


def toned(tones: Tones, caption: Caption, ink: Bytes, glow: Bytes | None = None) -> Shot:
    return Shot(tones.painting(ink, glow), tones.letters, caption)


class Stage:
    """`area` is the size of each panel's picture.

    With no size given it suits `window`; or, with no window either, a camera that moves.
    """

    def __init__(
        self, options: FilmOptions, grid: Size, lines: int, window: Window | None = None
    ) -> None:
        """`grid` counts the panels across and down, and `lines` those of a caption."""
        self.panels, self.lines = grid[0] * grid[1], lines * options.caption
        if min(grid) == 1:
            across = self.panels if self.panels <= 3 else ceil(sqrt(self.panels))
            grid = across, ceil(self.panels / across)
        self.across, gaps = grid[0], [GAP * (count - 1) for count in grid]
        if options.size:
            self.size = options.size
            width, height = ((self.size[k] - gaps[k]) // grid[k] for k in (0, 1))
            if min(width, height) < 1:
                raise InputError(f"the size has no room for {self.panels} panels: use a larger one")
            lettered = round(strip_height(height) * CAPTION_HEIGHTS[self.lines] / 48)
            self.caption_height = min(lettered, height // 3)
            self.area = width, height - self.caption_height
        else:
            self.caption_height = CAPTION_HEIGHTS[self.lines]
            self.area = width, height = self._usual_area(window, max(grid))
            height += self.caption_height
            self.size = width * grid[0] + gaps[0], height * grid[1] + gaps[1]
        limits.FRAME_SIDE.check(max(self.size))

    def _usual_area(self, window: Window | None, abreast: int) -> Size:
        if window is None:
            width = min(WIDE_SCREEN[0], 1440 // abreast)
            return width, min(WIDE_SCREEN[1], width) - self.caption_height
        width, height = natural_size(window, min(1280, 1920 // abreast))
        return (max(width, min(480, 1920 // abreast)) if self.lines else width), height

    def frame(self, shots: Sequence[Shot]) -> Painting:
        if self.area == self.size:
            return shots[0].painting
        shots = _in_one_table(shots)
        (width, height), above = self.area, self.caption_height
        indices = np.full(self.size[::-1], shots[0].letters[GAP_INK], np.uint8)
        for number, (painting, letters, caption) in enumerate(shots):
            row, column = divmod(number, self.across)
            top, left = self.size[1] - row * (height + above + GAP), column * (width + GAP)
            panel = indices[top - above - height : top, left : left + width]
            panel[:height] = painting.indices
            if above:
                panel[height:] = looked_up(
                    letters, caption_ink(caption, (width, above), self.lines)
                )
        return Painting(indices, shots[0].painting.colours)


class Fixed:
    """A window that stays where a still of `area` would have it."""

    def __init__(self, view: View, area: Size) -> None:
        layout = Layout.of(view.window, area)
        self.size, self.place = layout.inner.size, _slices(layout.inner, area)
        self.margins = np.zeros(area[::-1], np.uint8)
        for margin in layout.tinted(view):
            self.margins[_slices(margin, area)] = TINT

    def ink(self, inner: Bytes) -> Bytes:
        """The window's ink, with that of the margins round it."""
        plane = self.margins.copy()
        plane[self.place] = inner
        return plane

    def glow(self, inner: Bytes) -> Bytes:
        plane = np.zeros_like(self.margins)
        plane[self.place] = inner
        return plane


def _slices(box: Box, size: Size) -> tuple[slice, slice]:
    """Where the box lies in an array whose row 0 is lowest."""
    columns, rows = box
    return slice(size[1] - rows.stop, size[1] - rows.start), slice(columns.start, columns.stop)


def _in_one_table(shots: Sequence[Shot]) -> Sequence[Shot]:
    """Levels coloured by birth have colours of their own. The nearest are merged to leave 256."""
    tables = [shot.painting.colours for shot in shots]
    if all(np.array_equal(table, tables[0]) for table in tables[1:]):
        return shots
    colours, merged = np.unique(np.vstack(tables), axis=0, return_inverse=True)
    if len(colours) > 256:
        groups = np.asarray(Image.fromarray(colours[np.newaxis, :, :3]).quantize(254))[0] + 2
        # The paper and the ink stay exact.
        paper, ink = merged[0], merged[shots[0].letters[255]]
        groups[[paper, ink]] = 0, 1
        _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
        colours, merged = colours[first], groups[merged]
    lookups = np.split(merged.astype(np.uint8), np.cumsum([len(table) for table in tables]))
    return [
        Shot(Painting(looked_up(lookup, painting.indices), colours), lookup[letters], caption)
        for (painting, letters, caption), lookup in zip(shots, lookups, strict=False)
    ]
