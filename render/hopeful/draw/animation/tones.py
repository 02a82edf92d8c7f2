"""The 256 colours of a frame: some shades of ink, under some strengths of the accent colour."""

from functools import cached_property

import numpy as np

from hopeful.core.arrays import Bytes
from hopeful.draw.animation.reel import looked_up
from hopeful.draw.layout import MARGIN_TINT
from hopeful.draw.options import Options
from hopeful.draw.palettes import Colours, Palette, as_bytes, mix, rgb, without_paper
from hopeful.draw.raster.paint import Painting

TINT = round(255 * MARGIN_TINT)


class Tones:
    """With all 256 `shades` there is no accent, and a frame has the very colours of a still."""

    def __init__(self, options: Options, shades: int) -> None:
        self.options, self.shades, self.glows = options, shades, 256 // shades
        self.tint = 0 if options.transparent else TINT
        self.inks = np.rint(np.linspace(0, 255, shades))
        # The margins keep their colour from one kind of frame to another.
        self.inks[round(MARGIN_TINT * (shades - 1))] = TINT

    def painting(self, ink: Bytes, glow: Bytes | None = None) -> Painting:
        """`ink` and `glow`, the accent over it, run from 0 to 255."""
        indices = ink if self.shades == 256 else looked_up(self._shade_of, ink)
        if glow is not None:
            indices = indices + looked_up(self._glow_of, glow)
        return Painting(indices, self.colours)

    @cached_property
    def colours(self) -> Bytes:
        def colours_in(palette: Palette) -> Colours:
            paper, ink, accent = rgb(palette.paper, palette.ink, palette.accent)
            strengths = np.linspace(0, 1, self.glows)[:, np.newaxis]
            return mix(mix(paper, ink, self.inks / 255), accent, strengths).reshape(-1, 3)

        if self.options.transparent:
            return without_paper(colours_in, self.options.palette)
        return as_bytes(colours_in(self.options.palette))

    @cached_property
    def letters(self) -> Bytes:
        """The colour for each amount of a caption's ink: 16 of them, on the margins' tint."""
        inks = np.maximum((np.arange(256) + 8) // 17 * 17, self.tint)
        return self._shade_of[np.where(inks == 17, TINT, inks)]

    @cached_property
    def _shade_of(self) -> Bytes:
        nearest = np.abs(np.arange(256)[:, np.newaxis] - self.inks).argmin(axis=1)
        return np.asarray(nearest, np.uint8)

    @cached_property
    def _glow_of(self) -> Bytes:
        return (np.rint(np.linspace(0, self.glows - 1, 256)) * self.shades).astype(np.uint8)


def dimmed(plane: Bytes, share: float) -> Bytes:
    return plane if share == 1 else looked_up(as_bytes(np.arange(256.0) * share), plane)


def blended(first: Bytes, second: Bytes, share: float) -> Bytes:
    """`first` when `share` is 0, and `second` when it is 1. What they agree on never changes."""
    weight = np.uint16(round(256 * share))
    return np.asarray((first * (np.uint16(256) - weight) + second * weight + 128) >> 8, np.uint8)
