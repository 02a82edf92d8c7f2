"""A picture as a `tikzpicture`, to be `\\input` into a LaTeX paper, whose font it takes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.errors import InputError, LimitError
from hopeful.core.types import Progress, Size
from hopeful.draw.colouring import colouring_of
from hopeful.draw.layout import fitted
from hopeful.draw.marks import Marks
from hopeful.draw.picture import Picture
from hopeful.draw.vector.layers import Layer, layers
from hopeful.draw.vector.outline import Polygons
from hopeful.draw.vector.tikz_page import TikzPage, colour_line

POINTS_A_LINE = 6
CORNERS_A_RING = 16
"""What a circle costs of TeX's memory."""

COARSEST = 16


def write_tikz(picture: Picture, path: Path, progress: Progress) -> None:
    if picture.options.font:
        raise InputError("TikZ takes the font of the document: leave out the font")
    page, (size, found) = TikzPage(picture), _detail(picture)
    lines = [f"% {picture.command(size)}", page.opening()]
    for (view, corner), panel in zip(page.panels(), found, strict=True):
        lines.append(rf"\begin{{scope}}[shift={{({corner[0]:.4f},{corner[1]:.4f})}}]")
        lines += (line for layer in panel for line in _filled(layer, page.extent))
        lines += _marked(Marks.of(view, size), view.palette.accent, page.extent, size)
        lines += [*page.labels(view), r"\end{scope}"]
    lines += page.surroundings(colouring_of(picture.views[-1], size).key())
    path.write_text("\n".join([*lines, r"\end{tikzpicture}", ""]), encoding="utf-8")


def _detail(picture: Picture) -> tuple[Size, list[list[Layer]]]:
    """The size asked for, or else the finest that TeX can hold; and each panel's layers."""
    asked, window = picture.options.size, picture.view.window
    size = fitted(window, asked) if asked else picture.natural_size()
    rings = sum(len(Marks.of(view, size).rings) for view in picture.views)
    limits.TIKZ_RINGS.check(rings)
    room = (limits.TIKZ_VERTICES.most - CORNERS_A_RING * rings) // len(picture.views)
    while True:
        found = [layers(view, size, room, or_pixels=False) for view in picture.views]
        if None not in found:
            return size, [panel or [] for panel in found]
        if asked or min(size) < 2 * COARSEST:
            limit = limits.TIKZ_VERTICES
            raise LimitError(f"{limit.what}: past the limit of {limit.most:,}; {limit.remedy}")
        size = fitted(window, (size[0] // 2, size[1] // 2))


def _filled(layer: Layer, extent: NDArray[Any]) -> Iterator[str]:
    if layer.clip:
        yield from (r"\begin{scope}\clip", *_path(layer.clip, extent))
    yield from (colour_line(layer.colour), r"\fill[hopeful]", *_path(layer.polygons, extent))
    if layer.clip:
        yield r"\end{scope}"


def _path(polygons: Polygons, extent: NDArray[Any]) -> Iterator[str]:
    for polygon in np.split(polygons.points * extent, np.cumsum(polygons.sizes))[:-1]:
        words = [*(f"({x:.4f},{y:.4f})--" for x, y in polygon.tolist()), "cycle"]
        yield from (
            "".join(words[k : k + POINTS_A_LINE]) for k in range(0, len(words), POINTS_A_LINE)
        )
    yield ";"


def _marked(marks: Marks, colour: str, extent: NDArray[Any], size: Size) -> Iterator[str]:
    radius = marks.radius * extent[0] / size[0]
    strokes = [f"({x:.4f},{y:.4f}) circle[radius={radius:.4f}]" for x, y in marks.rings * extent]
    strokes += [
        "({:.4f},{:.4f})--({:.4f},{:.4f})".format(*ends.flat) for ends in marks.lines * extent
    ]
    if strokes:
        yield r"\begin{{scope}}\clip (0,0) rectangle ({:.4f},{:.4f});".format(*extent)
        yield from (colour_line(colour), r"\draw[hopeful,semithick]", *strokes, r";\end{scope}")
