"""PNG files, and TIFF posters drawn band by band."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Progress
from hopeful.draw.layout import Box, Sheet, strip_height
from hopeful.draw.picture import Picture
from hopeful.draw.raster.canvas import Canvas

TIFF_TILE = 256
PIXELS_AT_ONCE = 1 << 22


def write_png(picture: Picture, path: Path, progress: Progress) -> None:
    sheet, text = _sheet(picture), PngInfo()
    if command := picture.command(sheet.size):
        text.add_text("Comment", command)
    dpi = (sheet.dpi, sheet.dpi) if picture.is_for_print else None
    Canvas(picture.view, sheet.size).image(progress).save(path, pnginfo=text, dpi=dpi)


def write_tiff(picture: Picture, path: Path, progress: Progress) -> None:
    import tifffile

    sheet = _sheet(picture)
    width, height = sheet.size
    limits.POSTER_PIXELS.check(width * height)
    parts = _parts(Canvas(picture.view, sheet.size), progress)
    first = next(parts)
    is_indexed, channels = first.mode == "P", len(first.getbands())
    colours = np.reshape(first.getpalette() or [], (-1, 3)).T.astype(np.uint16) * 257
    tifffile.imwrite(
        path,
        (tile for part in chain([first], parts) for tile in _tiles(np.asarray(part))),
        shape=(height, width) if is_indexed else (height, width, channels),
        dtype=np.uint8,
        photometric="palette" if is_indexed else "rgb",
        colormap=colours if is_indexed else None,
        extrasamples=["unassalpha"] if channels == 4 else None,
        resolution=(sheet.dpi, sheet.dpi) if picture.is_for_print else None,
        tile=(TIFF_TILE, TIFF_TILE),
        compression="zlib",
        compressionargs={"level": 3},
        bigtiff=width * height > 2**30,
        buffersize=1 << 24,
        maxworkers=2,
        description=picture.command(sheet.size).encode(),
        metadata=None,
    )


def _sheet(picture: Picture) -> Sheet:
    width, height = picture.natural_size()
    # Just enough more for the title that the cells keep their size.
    spare = 0
    while picture.options.title and spare < max(20, strip_height(height + spare)):
        spare += 1
    return Sheet.of(picture.options, (width, height + spare))


def _parts(canvas: Canvas, progress: Progress) -> Iterator[Image.Image]:
    width, height = canvas.layout.size
    # Parts are whole rows of tiles, or pieces of one, so that the tiles come in reading order.
    part_width = min(width, PIXELS_AT_ONCE // TIFF_TILE)
    part_height = TIFF_TILE * max(1, PIXELS_AT_ONCE // (TIFF_TILE * width))
    for top in range(0, height, part_height):
        rows = range(top, min(height, top + part_height))
        for left in range(0, width, part_width):
            part = canvas.part(Box(range(left, min(width, left + part_width)), rows))
            # A TIFF's table of colours has no opacity.
            yield part.convert("RGBA") if canvas.view.options.transparent else part
        progress(rows.stop, height)


def _tiles(part: Bytes) -> Iterator[Bytes]:
    for top in range(0, part.shape[0], TIFF_TILE):
        for left in range(0, part.shape[1], TIFF_TILE):
            yield part[top : top + TIFF_TILE, left : left + TIFF_TILE]
