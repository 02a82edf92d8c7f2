"""A view as layers of polygons, for SVG, PDF and TikZ.

Hairline seams appear where two filled shapes share an edge. Here none do: a connected region is
one polygon, and each colour is laid on top of a layer that goes on underneath it.
"""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.types import Size
from hopeful.core.window import Interval, ancestors, length
from hopeful.draw.palettes import hexed
from hopeful.draw.raster.ink import birth_colours
from hopeful.draw.vector.outline import Polygons, outline
from hopeful.draw.view import View
from hopeful.scaling.coverage import pixel_side
from hopeful.scaling.tower import Tower
from hopeful.scaling.triangles import find_triangles

WHOLE_WINDOW = Polygons(np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]]), np.array([4]))


class Layer(NamedTuple):
    """Polygons in the unit square, which stands for the window."""

    colour: str
    polygons: Polygons


def layers(view: View, size: Size) -> list[Layer]:
    """Bottom layer first. Later-born triangles smaller than a pixel of `size` are left out."""
    tiled = isinstance(view.source, Tower) and view.source.rule.has_tiles
    if view.overlay is not None and tiled:
        # Two levels overlap in whole cells, so the finer one stops where cells are pixels.
        deepest = max(view.overlay + 1, ceil(view.pixel_level(size)))
        view = replace(view, level=deepest if view.level is None else min(view.level, deepest))
        tiled = False
    if view.level is None or (view.level and tiled and not view.has_visible_cells(size)):
        found = _triangle_layers(view, size)
    else:
        found = _cell_layers(view, view.level, size)
    limits.VERTICES.check(sum(len(layer.polygons.points) for layer in found))
    return [layer for layer in found if len(layer.polygons.sizes)]


def _cell_layers(view: View, level: int, size: Size) -> list[Layer]:
    palette, (x, y) = view.palette, view.window.cells(level)
    limits.DETAILED_CELLS.check(length(x) * length(y))
    cells, ground = view.cells().astype(bool), palette.paper
    masks: list[tuple[str, NDArray[np.bool_]]] = [(palette.ink, cells)]
    if view.colour == "birth":
        levels, colours = birth_colours(view, size)
        births, ground = np.clip(view.cell_births(), levels[0], levels[-1]), palette.birth_ink
        masks = [(hexed(c), ~cells & (births == n)) for n, c in zip(levels, colours, strict=True)]
    elif view.overlay is not None:
        coarse = replace(view, level=view.overlay).cells().astype(bool)
        for axis, fine in enumerate((y, x)):
            first = ancestors(fine, level - view.overlay).start
            coarse = coarse.take([(c >> level - view.overlay) - first for c in fine], axis)
        masks = list(zip(palette.overlay, (coarse, cells, coarse & cells), strict=True))

    xs = view.window.x.locate(np.array(range(x.start, x.stop + 1), object), level).clip(0, 1)
    ys = view.window.y.locate(np.array(range(y.start, y.stop + 1), object), level).clip(0, 1)
    found = [Layer(ground, WHOLE_WINDOW)]
    for colour, mask in masks:
        points, sizes = outline(mask)
        found.append(Layer(colour, Polygons(np.c_[xs[points[:, 0]], ys[points[:, 1]]], sizes)))
    return found


def _triangle_layers(view: View, size: Size) -> list[Layer]:
    palette = view.palette
    polygons, born = _triangles(view, size)
    if view.colour == "birth":
        levels, colours = birth_colours(view, size)
        born = born.clip(levels[0], levels[-1])
        return [Layer(palette.birth_ink, WHOLE_WINDOW)] + [
            Layer(hexed(colour), _distinct(polygons[born == level]))
            for level, colour in zip(levels, colours, strict=True)
        ]
    return [Layer(palette.ink, WHOLE_WINDOW), Layer(palette.paper, _distinct(polygons))]


def _triangles(view: View, size: Size) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """`[k]`: five corners, some of them equal, of triangle k cut to the window; and its birth."""
    window = view.window
    found = find_triangles(view.tower.tiling, view.level, window, pixel_side(window, size), True)
    bases, scale, aspect = found.bases, found.scale, float(window.aspect)
    # Subtracting before rounding keeps the hypotenuse exact when its ends are far out of sight.
    corner = window.x.low - window.y.low
    lead = Interval(corner, corner + window.x.length).locate(bases.left - bases.y, scale)
    bottom = window.y.locate(bases.y, scale).clip(0, 1)
    right = window.x.locate(bases.right, scale).clip(0, 1)
    top = np.clip((right - lead) * aspect, bottom, 1)
    xs = [lead + bottom / aspect, right, right, lead + top / aspect, lead + bottom / aspect]
    ys = [bottom, bottom, top, top, np.clip(-lead * aspect, bottom, top)]
    return np.stack([np.clip(xs, 0, right).T, np.transpose(ys)], axis=-1), bases.born


def _distinct(corners: NDArray[np.float64]) -> Polygons:
    differs = (np.abs(corners - np.roll(corners, 1, axis=1)) > 1e-9).any(axis=2)
    differs &= differs.sum(axis=1, keepdims=True) >= 3
    sizes = differs.sum(axis=1)
    return Polygons(corners[differs], sizes[sizes > 0])
