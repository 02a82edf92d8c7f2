"""A picture made of pixels, without axes, which can be drawn a part at a time."""

from dataclasses import replace

import numpy as np
from PIL import Image

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Window, overlap, within
from hopeful.draw.layout import MARGIN_TINT, Box, Layout, strip_height
from hopeful.draw.marks import Marks
from hopeful.draw.raster.lettering import lettering
from hopeful.draw.raster.paint import Painting, paint
from hopeful.draw.raster.strokes import lines, rings, stroke_width
from hopeful.draw.view import View


class Canvas:
    """A picture of `size`: the title on top, and the window as large as fits below it."""

    def __init__(self, view: View, size: Size) -> None:
        self.view, options = view, view.options
        self.layout = Layout.of(view.window, size, strip_height(size[1]) if options.title else 0)
        self.tinted = self.layout.tinted(view)
        self.marks = Marks.of(view, self.layout.inner.size)
        self.has_marks = bool(len(self.marks.rings) or len(self.marks.lines))
        if self.layout.title_height:
            self.title = lettering(options.title, (size[0], self.layout.title_height))

    def image(self, progress: Progress = silent) -> Image.Image:
        width, height = self.layout.size
        limits.PIXELS.check(width * height)
        return self.part(Box(range(width), range(height)), progress)

    def part(self, box: Box, progress: Progress = silent) -> Image.Image:
        """Some of the picture. Every part has the same mode: indexed colours if they will do."""
        layout, palette = self.layout, self.view.palette
        painting = self._painting(box, progress)
        image = painting.image()
        if self.has_marks or layout.title_height:
            image = image.convert("RGBA"[: painting.colours.shape[1]])
        if self.has_marks:
            _stamp(image, palette.accent, self._mark_ink(box), (0, 0))
        if layout.title_height:
            top = layout.inner.rows.start - layout.title_height
            _stamp(image, palette.text, self.title, (-box.columns.start, top - box.rows.start))
        return image

    def _painting(self, box: Box, progress: Progress) -> Painting:
        inner, window = self.layout.inner, self.view.window
        seen = _shared(box, inner)
        # A part that is all margin still needs the colours, which any one pixel gives.
        columns, rows = seen if all(seen.size) else (side[:1] for side in inner)
        left, bottom = inner.columns.start, inner.rows.stop
        part = Window(
            window.x.part(columns.start - left, columns.stop - left, inner.size[0]),
            window.y.part(bottom - rows.stop, bottom - rows.start, inner.size[1]),
        )
        size = len(columns), len(rows)
        indices, colours = paint(replace(self.view, window=part), size, progress=progress)
        if seen == box:
            return Painting(indices, colours)
        # Every colouring's first ramp begins at the paper.
        framed = np.zeros(box.size[::-1], indices.dtype)
        for margin in self.tinted:
            framed[_slices(_shared(box, margin), box)] = round(255 * MARGIN_TINT)
        if all(seen.size):
            framed[_slices(seen, box)] = indices[::-1]
        return Painting(framed[::-1], colours)

    def _mark_ink(self, box: Box) -> Bytes:
        inner, marks = self.layout.inner, self.marks
        scale = inner.size[0], -inner.size[1]
        corner = inner.columns.start - box.columns.start, inner.rows.stop - box.rows.start
        ink = rings(marks.rings * scale + corner, marks.radius, box.size)
        if len(marks.lines):
            width = stroke_width(max(inner.size) / 110)
            np.maximum(ink, lines(marks.lines * scale + corner, width, box.size), out=ink)
        return ink


def _stamp(image: Image.Image, colour: str, ink: Bytes, corner: tuple[int, int]) -> None:
    if image.mode == "RGB":
        image.paste(colour, corner, Image.fromarray(ink))
        return
    # Pasting would blend the edges with the colour of pixels that cannot be seen.
    layer, opacity = Image.new("RGBA", image.size, colour), Image.new("L", image.size)
    opacity.paste(Image.fromarray(ink), corner)
    layer.putalpha(opacity)
    image.alpha_composite(layer)


def _shared(first: Box, second: Box) -> Box:
    return Box(overlap(first.columns, second.columns), overlap(first.rows, second.rows))


def _slices(inner: Box, outer: Box) -> tuple[slice, slice]:
    """Where `inner` lies in an array of `outer`."""
    return within(inner.rows, outer.rows), within(inner.columns, outer.columns)
