"""The layout that captioned animations share: a picture, with a line of text above it."""

import numpy as np

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.draw.animation.film import frame_size
from hopeful.draw.layout import MARGIN_TINT, fitted, natural_size, strip_height
from hopeful.draw.palettes import Palette, mix, rgb, shade_table
from hopeful.draw.raster.lettering import lettering
from hopeful.draw.raster.paint import Painting
from hopeful.draw.view import View

SHADES, GLOWS = 32, 8
"""A frame's 256 colours: each shade of ink, under each strength of the accent colour."""


class Stage:
    def __init__(self, view: View, size: Size | None) -> None:
        if size is None:
            width, height = self.inner = natural_size(view.window, 1280)
            self.size, self.caption_height = (max(width, 480), height + 48), 48
        else:
            width, height = self.size = frame_size(size)
            self.caption_height = strip_height(height)
            self.inner = fitted(view.window, (width, height - self.caption_height))
        left = (self.size[0] - self.inner[0]) // 2
        bottom = (self.size[1] - self.caption_height - self.inner[1]) // 2
        self.place = slice(bottom, bottom + self.inner[1]), slice(left, left + self.inner[0])
        self.colours, self.margin = _colours(view.palette), round(MARGIN_TINT * (SHADES - 1))

    def caption(self, left: str, right: str) -> Bytes:
        width, height = self.size[0], self.caption_height
        if height == 0 or width < 2:
            return np.zeros((height, width), np.uint8)
        halves = [
            lettering(left, (width * 3 // 5, height), "l"),
            lettering(right, (width - width * 3 // 5, height), "r"),
        ]
        return np.hstack(halves)[::-1] // (256 // SHADES)

    def frame(self, shades: Bytes, glow: Bytes, caption: Bytes) -> Painting:
        indices = np.zeros(self.size[::-1], np.uint8)
        indices[self.place[0]] = self.margin
        indices[self.place] = glow * np.uint8(SHADES) + shades
        indices[self.place[0].stop :][: self.caption_height] = caption
        return Painting(indices, self.colours)


def _colours(palette: Palette) -> Bytes:
    paper, ink, accent = rgb(palette.paper, palette.ink, palette.accent)
    strengths = np.linspace(0, 1, GLOWS)
    return shade_table(mix(paper, accent, strengths), mix(ink, accent, strengths), SHADES)
