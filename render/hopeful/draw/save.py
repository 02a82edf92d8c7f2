"""Writing one picture, in the format that its suffix names."""

from io import BytesIO
from pathlib import Path
from typing import Unpack
from warnings import warn

import numpy as np
from PIL.PngImagePlugin import PngInfo

from hopeful.core.diagram import digit_lines
from hopeful.core.errors import InputError
from hopeful.core.files import atomic, suffix_of
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import checked_size
from hopeful.draw.raster.canvas import Canvas, write_poster
from hopeful.draw.raster.marks import strip_height
from hopeful.draw.vector.tikz import tikz
from hopeful.draw.view import Look, Source, View
from hopeful.scaling.tower import Tower

SUFFIXES = ".png", ".svg", ".pdf", ".tex", ".tif", ".tiff", ".npy", ".txt"
LONGEST_SIDE = {".tex": 512, ".svg": 1024, ".pdf": 1024}
"""Default sizes stay within these, or 2048. For vector formats they set the finest detail."""


def save(
    source: Source,
    path: FilePath,
    *,
    size: Size | None = None,
    axes: bool = False,
    progress: Progress = silent,
    **look: Unpack[Look],
) -> Path:
    """Write a diagram, or a level of a tower, as PNG, SVG, PDF, TikZ, TIFF, NPY or TXT.

    `size` sets the resolution and never the framing. `View.of` lists the other keywords.
    """
    view, suffix = View.of(source, **look), suffix_of(path, SUFFIXES)
    size = None if size is None else checked_size(size)
    with atomic(path) as scratch:
        if suffix in (".npy", ".txt"):
            _write_numbers(view, scratch, size, axes, progress)
        else:
            size = size or _default_size(view, suffix, axes)
            extra = ["--size", "{}x{}".format(*size), *["--axes"] * axes, "-o", Path(path).name]
            _write_picture(view, scratch, size, axes, view.command(*extra), progress)
    return Path(path)


def notebook_png(source: Source) -> bytes:
    """A diagram's cells, or a tower's limit if it has one."""
    has_limit = isinstance(source, Tower) and source.rule.has_tiles
    view, file = View.of(source, None if has_limit else 0), BytesIO()
    Canvas(view, view.natural_size(800)).image().save(file, "png")
    return file.getvalue()


def _default_size(view: View, suffix: str, axes: bool) -> Size:
    width, height = view.natural_size(LONGEST_SIDE.get(suffix, 2048))
    if min(width, height) < 4:
        warn(
            f"the window x {view.window.x}, y {view.window.y} is a sliver: choose a squarer one",
            stacklevel=3,
        )
    if axes or (view.title and suffix in (".svg", ".pdf")):
        side = max(width, height)
        return max(width + side // 8, side // 2), max(height + side // 8, side // 3)
    # Just enough more for the title that the cells keep their size.
    spare = 0
    while view.title and spare < max(20, strip_height(height + spare)):
        spare += 1
    return width, height + spare


def _write_picture(
    view: View, path: Path, size: Size, axes: bool, command: str, progress: Progress
) -> None:
    suffix = path.suffix.lower()
    if suffix == ".tex":
        path.write_text(tikz(view, view.fitted(size), axes, command), encoding="utf-8")
    elif suffix in (".tif", ".tiff"):
        if axes:
            raise InputError("a TIFF poster has no axes: leave them out, or write a PNG or PDF")
        write_poster(Canvas(view, size), path, command, progress)
    elif suffix == ".png" and not axes:
        text = PngInfo()
        if command:
            text.add_text("Comment", command)
        Canvas(view, size).image(progress).save(path, pnginfo=text)
    else:
        from hopeful.draw.mpl.axes import view_figure
        from hopeful.draw.mpl.style import write_figure

        figure = view_figure(view, size, axes, vector=suffix != ".png")
        write_figure(figure, path, command, live_text=True)


def _write_numbers(
    view: View, path: Path, size: Size | None, axes: bool, progress: Progress
) -> None:
    """The cells; or in NPY, given a size or the limit, each pixel's share of ones."""
    if axes or view.title or view.stars or view.colour != "plain" or view.overlay is not None:
        raise InputError("NPY and TXT hold numbers only: write a picture to add axes or marks")
    if path.suffix.lower() == ".txt":
        if size:
            raise InputError("TXT has one digit for each cell: leave out the size, or write NPY")
        path.write_bytes(digit_lines(view.cells()).data)
        return
    with path.open("wb") as file:
        if size or view.level is None:
            np.save(file, view.coverage(size or view.natural_size(), progress=progress))
        else:
            np.save(file, view.cells())
