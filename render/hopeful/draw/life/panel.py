"""One generation under its caption."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from PIL import Image

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.draw.animation.captions import text_width, write
from hopeful.draw.layout import MARGIN_TINT, strip_height
from hopeful.draw.life.options import LifeOptions
from hopeful.draw.palettes import Colours, Palette, as_bytes, ramps, rgb, without_paper
from hopeful.draw.raster.lettering import SANS
from hopeful.draw.raster.paint import shaded
from hopeful.life.pattern import Pattern
from hopeful.life.simulation import Run

SHADES, GREYS = 240, 16
"""From the paper to the ink; then from the paper to the colour of letters."""

GRID, BORDER, TINT = SHADES + 2, SHADES + 8, SHADES + round(MARGIN_TINT * (GREYS - 1))
LEAST_RULED = 6
"""The pixels that a cell needs to have lines round it."""


def colours(options: LifeOptions) -> Bytes:
    def colours_in(palette: Palette) -> Colours:
        paper, ink, text = rgb(palette.paper), rgb(palette.ink), rgb(palette.text)
        return np.vstack([ramps(paper, ink, SHADES), ramps(paper, text, GREYS)])

    if options.transparent:
        return without_paper(colours_in, options.palette)
    return as_bytes(colours_in(options.palette))


def caption_of(generation: int, population: int) -> str:
    return f"generation {generation:,}  ·  {population:,} live"


def longest_caption(run: Run, numbers: Sequence[int], options: LifeOptions) -> str:
    most = max(run.populations[number] for number in numbers)
    return caption_of(run.last.generation, most) if options.caption else ""


class Panel:
    """Cells are whole pixels, or share one. Rows count down from the top.

    With no size asked for, it loses the height that it does not need. `points` are pixels.
    """

    def __init__(
        self,
        run: Run,
        numbers: Sequence[int],
        options: LifeOptions,
        size: Size,
        points: float | None = None,
        face: str = SANS,
    ) -> None:
        box = self.box = run.box(numbers, options.view)
        (width, height), margin, self.face = size, min(size) // 32, face
        # Past a view Life goes on, so that margin must not pass for dead cells.
        self.background = TINT if options.view and not options.transparent else 0
        longest = longest_caption(run, numbers, options)
        usual = strip_height(min(height * 4 // 3, height // 2 + 240))
        above = self.caption_height = (round(2 * points) if points else usual) * bool(longest)
        if longest:
            self.points = points or min(above / 2, (width - above) / text_width(longest, face))
        above = above or margin
        room = max(1, width - 2 * margin - 2), max(1, height - above - margin - 2)
        self.shrink = max(-(-box.width // room[0]), -(-box.height // room[1]))
        self.shape = -(-box.height // self.shrink), -(-box.width // self.shrink)
        self.cell = min(room[0] // self.shape[1], room[1] // self.shape[0])
        drawn = self.shape[0] * self.cell + 2, self.shape[1] * self.cell + 2
        self.size = options.size or (width, drawn[0] + above + margin)
        top = (self.size[1] + above - margin - drawn[0]) // 2
        self.corner = max(0, top), max(0, (width - drawn[1]) // 2)

    def draw(self, pattern: Pattern) -> Bytes:
        pixels = self._cells(pattern)
        if self.cell > 1:
            pixels = pixels.repeat(self.cell, axis=1).repeat(self.cell, axis=0)
        if self.cell >= LEAST_RULED:
            pixels[self.cell :: self.cell] = pixels[:, self.cell :: self.cell] = GRID
        (width, _), (top, left), panel = self.size, self.corner, self._empty.copy()
        inside = panel[top + 1 :, left + 1 :][: pixels.shape[0], : pixels.shape[1]]
        inside[:] = pixels[: inside.shape[0], : inside.shape[1]]
        if 0 < (height := self.caption_height) <= top:
            strip = Image.new("L", (width, height))
            caption = caption_of(pattern.generation, pattern.population)
            # Set from the left, the words stay still while the numbers change.
            x = min(left, width - self.points * text_width(caption, self.face) - 1)
            write(strip, caption, max(0, x), 0.68 * height, self.points, face=self.face)
            greys = np.asarray(strip) // (256 // GREYS)
            above = panel[top - height : top]
            np.copyto(above, SHADES + greys, where=greys > 0)
        return panel

    @cached_property
    def _empty(self) -> Bytes:
        (top, left), panel = self.corner, np.full(self.size[::-1], self.background, np.uint8)
        height, width = (side * self.cell + 2 for side in self.shape)
        panel[top : top + height, left : left + width] = BORDER
        return panel

    def _cells(self, pattern: Pattern) -> Bytes:
        (x, y), width = pattern.cells_in(self.box).T, self.shape[1]
        cells = np.zeros(self.shape, np.uint8)
        if self.shrink == 1:
            cells.put(y * width + x, SHADES - 1)
        else:
            pixels = y // self.shrink * width + x // self.shrink
            places, counts = np.unique(pixels, return_counts=True)
            cells.put(places, shaded(counts / float(self.shrink) ** 2, SHADES))
        return cells
