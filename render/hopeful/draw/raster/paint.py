"""From a view to colour indices. A pixel's colour depends on what lies under that pixel alone."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Progress, Size, silent
from hopeful.draw.colouring import colouring_of
from hopeful.draw.palettes import Colours, Palette, as_bytes, ramps, without_paper
from hopeful.draw.view import View
from hopeful.scaling.coverage import FINENESS

LEAST_INK = 1 / 12
"""A pixel with any ones at all gets this much, so that a lone one stays visible."""

MOVING_FINENESS = 16


class Painting(NamedTuple):
    """`colours[indices]` is the picture, with row 0 lowest. A fourth channel is opacity."""

    indices: NDArray[Any]
    colours: Bytes

    def image(self) -> Image.Image:
        """As Pillow has it, with the top row first."""
        indices = self.indices[::-1]
        if len(self.colours) > 256:
            return Image.fromarray(self.colours.take(indices, axis=0))
        image = Image.fromarray(np.ascontiguousarray(indices))
        image.putpalette(self.colours.tobytes(), "RGBA"[: self.colours.shape[1]])
        return image


def paint(view: View, size: Size, moving: bool = False, progress: Progress = silent) -> Painting:
    """Paint the window over all of `size`.

    A `moving` picture is a frame of a zoom: it has at most 256 colours, places edges less finely,
    and lets rule 60 fade smoothly from one doubling to the next.
    """
    colouring = colouring_of(view, size)
    shares, ramp = colouring.pixels(MOVING_FINENESS if moving else FINENESS, progress)
    if moving and view.kept_visible(size).level != view.level:
        shares *= 0.75 ** ((view.pixel_level(size) + 1e-9) % 1)
    shades = 256 // max(map(len, colouring.ramps(view.palette))) if moving else 256
    indices: NDArray[Any] = shaded(shares, shades)
    if ramp is not None:
        indices = ramp.astype(np.uint8 if moving else np.uint16) * shades + indices

    def colours_in(palette: Palette) -> Colours:
        return ramps(*colouring.ramps(palette), shades)

    if view.options.transparent:
        return Painting(indices, without_paper(colours_in, view.palette))
    return Painting(indices, as_bytes(colours_in(view.palette)))


def ink(view: View, size: Size, shades: int = 256) -> Bytes:
    """Each pixel's shade in the plain colouring."""
    return shaded(view.kept_visible(size).coverage(size), shades)


def shaded(shares: Shares, shades: int) -> Bytes:
    """Shares of ones as shades from 0 to `shades` - 1. The shares are overwritten."""
    least = (shares > 0) * np.uint8(max(1, round(LEAST_INK * (shades - 1))))
    shares *= shades - 1
    shares += 0.5
    return np.maximum(shares.astype(np.uint8), least, out=least)
