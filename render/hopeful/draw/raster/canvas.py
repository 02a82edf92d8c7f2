"""Pictures made of pixels, without axes: PNG files, and TIFF posters drawn band by band."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Window, checked_size, overlap
from hopeful.draw.palettes import rgb, shade_table
from hopeful.draw.raster.ink import Painting, paint
from hopeful.draw.raster.marks import lettering, ring_radius, rings, strip_height
from hopeful.draw.view import View

TIFF_TILE = 256
PIXELS_AT_ONCE = 1 << 22


class Canvas:
    """A picture of `size`: the title on top, and the window as large as fits below it."""

    def __init__(self, view: View, size: Size) -> None:
        self.view, self.size = view, checked_size(size)
        self.ramp = shade_table(rgb(view.palette.paper), rgb(view.palette.ink), 256)
        width, height = self.size
        self.title_height = strip_height(height) if view.title else 0
        self.inner = view.fitted((width, height - self.title_height))
        left, top = (width - self.inner[0]) // 2, (height + self.title_height - self.inner[1]) // 2
        self.columns, self.rows = range(left, left + self.inner[0]), range(top, top + self.inner[1])
        self.marks = view.marks() * (self.inner[0], -self.inner[1]) + (left, self.rows.stop)
        if self.title_height:
            self.title = Image.fromarray(lettering(view.title, (width, self.title_height)))

    @property
    def has_one_ramp(self) -> bool:
        """Whether every pixel lies between paper and ink, so that one byte holds it."""
        view = self.view
        return view.colour == "plain" and view.overlay is None and not (view.stars or view.title)

    def image(self, progress: Progress = silent) -> Image.Image:
        limits.PIXELS.check(self.size[0] * self.size[1])
        return self.part(range(self.size[0]), range(self.size[1]), progress)

    def part(self, columns: range, rows: range, progress: Progress = silent) -> Image.Image:
        """Some of the picture. Rows count down from its top."""
        palette, size = self.view.palette, (len(columns), len(rows))
        image = Image.new("P", size, round(255 * self.view.margin_ink))
        image.putpalette(self.ramp.tobytes())
        if not self.has_one_ramp:
            image = image.convert("RGB")
        x, y = overlap(columns, self.columns), overlap(rows, self.rows)
        if x and y:
            painted = as_image(self._paint(x, y, progress))
            image.paste(painted, (x.start - columns.start, y.start - rows.start))

        if len(self.marks):
            radius = ring_radius(self.inner, self.view.cell_pixels(self.inner), len(self.marks))
            ringed = rings(self.marks - (columns.start, rows.start), radius, size)
            image.paste(palette.accent, mask=Image.fromarray(ringed))
        if self.title_height:
            top = self.rows.start - self.title_height
            image.paste(palette.text, (-columns.start, top - rows.start), self.title)
        return image

    def _paint(self, x: range, y: range, progress: Progress) -> Painting:
        window, left, bottom = self.view.window, self.columns.start, self.rows.stop
        part = Window(
            window.x.part(x.start - left, x.stop - left, self.inner[0]),
            window.y.part(bottom - y.stop, bottom - y.start, self.inner[1]),
        )
        view = replace(self.view, window=part)
        return paint(view, (len(x), len(y)), whole=part == window, progress=progress)


def as_image(painting: Painting) -> Image.Image:
    """A Pillow image, whose first row is the top one."""
    indices = painting.indices[::-1]
    if len(painting.colours) > 256:
        return Image.fromarray(painting.colours.take(indices, axis=0))
    image = Image.fromarray(np.ascontiguousarray(indices))
    image.putpalette(painting.colours.tobytes())
    return image


def write_poster(canvas: Canvas, path: Path, command: str, progress: Progress) -> None:
    import tifffile

    width, height = canvas.size
    limits.POSTER_PIXELS.check(width * height)
    tifffile.imwrite(
        path,
        _tiles(canvas, progress),
        shape=(height, width) if canvas.has_one_ramp else (height, width, 3),
        dtype=np.uint8,
        photometric="palette" if canvas.has_one_ramp else "rgb",
        colormap=canvas.ramp.T.astype(np.uint16) * 257 if canvas.has_one_ramp else None,
        tile=(TIFF_TILE, TIFF_TILE),
        compression="zlib",
        compressionargs={"level": 3},
        bigtiff=width * height > 2**30,
        buffersize=1 << 24,
        maxworkers=2,
        description=command.encode(),
        metadata=None,
    )


def _tiles(canvas: Canvas, progress: Progress) -> Iterator[Bytes]:
    width, height = canvas.size
    # Parts are whole rows of tiles, or pieces of one, so that the tiles come in reading order.
    part_width = min(width, PIXELS_AT_ONCE // TIFF_TILE)
    part_height = TIFF_TILE * max(1, PIXELS_AT_ONCE // (TIFF_TILE * width))
    for top in range(0, height, part_height):
        rows = range(top, min(height, top + part_height))
        for left in range(0, width, part_width):
            part = np.asarray(canvas.part(range(left, min(width, left + part_width)), rows))
            for j in range(0, part.shape[0], TIFF_TILE):
                for i in range(0, part.shape[1], TIFF_TILE):
                    yield part[j : j + TIFF_TILE, i : i + TIFF_TILE]
        progress(rows.stop, height)
