"""The polygons of one level: the outlines of its cells, or its triangles if cells are too small."""

from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopeful.core.types import Size
from hopeful.core.window import Interval, length
from hopeful.draw.vector.outline import Polygons, corner_count, outline
from hopeful.draw.view import FADING_LEVELS, View
from hopeful.scaling.coverage import level_within, pixel_side
from hopeful.scaling.triangles import find_triangles

MOST_CELLS = 1 << 24
SHORTEST_LEGS = Fraction(1, 2)
"""In pixels. Triangles born after level 0 are left out if they are smaller."""


class TooFineError(Exception):
    """There is more under the window than polygons should hold."""


class CellTracer:
    def __init__(self, view: View, size: Size, most_corners: int) -> None:
        self.view, self.level, self.most_corners = view, view.level or 0, most_corners
        self.x, self.y = view.window.cells(self.level)
        is_too_small = view.pixel_level(size) + 1e-9 < self.level - FADING_LEVELS
        if is_too_small or length(self.x) * length(self.y) > MOST_CELLS:
            raise TooFineError
        self.ones = view.cells().astype(bool)

    def trace(self, ones: bool, births: range) -> Polygons:
        """The ones, if asked for, with the triangles born at the levels `births`."""
        cells = self.ones & ones
        if births:
            cells |= ~self.ones & _among(self._births, births)
        return self._outline(cells)

    def shared_with(self, coarse: "CellTracer") -> Polygons:
        """The ones that lie in ones of a coarser level."""
        cells, levels = coarse.ones, self.level - coarse.level
        for axis, own, first in ((0, self.y, coarse.y.start), (1, self.x, coarse.x.start)):
            cells = cells.take([(cell >> levels) - first for cell in own], axis)
        return self._outline(cells & self.ones)

    @cached_property
    def _births(self) -> NDArray[np.int16]:
        return self.view.cell_births()

    def _outline(self, cells: NDArray[np.bool_]) -> Polygons:
        if corner_count(cells) > self.most_corners:
            raise TooFineError
        points, sizes = outline(cells)
        xs, ys = (
            side.locate(np.array(range(own.start, own.stop + 1), object), self.level).clip(0, 1)
            for side, own in ((self.view.window.x, self.x), (self.view.window.y, self.y))
        )
        return Polygons(np.c_[xs[points[:, 0]], ys[points[:, 1]]], sizes)


class TriangleTracer:
    def __init__(self, view: View, size: Size, most_corners: int) -> None:
        # The unit square is the same picture, however the window is stretched.
        reduced = view.tower.reduced(view.level)
        window, tower = reduced.window(view.window), reduced.tower
        view = replace(view, source=tower, level=reduced.level, window=window)
        legs = pixel_side(window, size) * SHORTEST_LEGS
        newest = level_within(legs) if view.level is None else min(view.level, level_within(legs))
        if view.pixel_level(size) < 0:
            raise TooFineError
        if 3 * tower.star_count(newest, x=window.x, y=window.y) > most_corners:
            raise TooFineError
        found = find_triangles(tower.tiling, view.level, window, legs, True)
        bases, scale, aspect = found.bases, found.scale, float(window.aspect)
        # A hypotenuse runs through the middle of its steps. Subtracting before rounding keeps it
        # exact when its ends are far out of sight.
        half_step = 0 if view.level is None else Fraction(1, 2 << view.level)
        corner = window.x.low - window.y.low + half_step
        lead = Interval(corner, corner + window.x.length).locate(bases.left - bases.y, scale)
        bottom = window.y.locate(bases.y, scale).clip(0, 1)
        right = window.x.locate(bases.right, scale).clip(0, 1)
        top = np.clip((right - lead) * aspect, bottom, 1)
        xs = [lead + bottom / aspect, right, right, lead + top / aspect, lead + bottom / aspect]
        ys = [bottom, bottom, top, top, np.clip(-lead * aspect, bottom, top)]
        self.born = bases.born + reduced.halvings
        self.corners = np.stack([np.clip(xs, 0, right).T, np.transpose(ys)], axis=-1)
        """`[k]`: five corners, some of them equal, of triangle k cut to the window."""

    def trace(self, ones: bool, births: range) -> Polygons:
        """As `CellTracer.trace`."""
        corners = self.corners[_among(self.born, births) != ones]
        differs = (np.abs(corners - np.roll(corners, 1, axis=1)) > 1e-9).any(axis=2)
        differs &= differs.sum(axis=1, keepdims=True) >= 3
        sizes = differs.sum(axis=1)
        triangles = Polygons(corners[differs], sizes[sizes > 0])
        return triangles.complement() if ones else triangles


Tracer: TypeAlias = CellTracer | TriangleTracer


def tracer_of(view: View, size: Size, most_corners: int) -> Tracer:
    view = view.kept_visible(size)
    # Rule 60's ones are what its smallest triangles leave, so none of those may be left out.
    has_small_cells = view.level != 0 and view.cell_pixels(size) < 1 - 1e-9 and not view.fades
    if view.level is None or (has_small_cells and view.is_tiled):
        return TriangleTracer(view, size, most_corners)
    return CellTracer(view, size, most_corners)


def _among(born: NDArray[Any], births: range) -> NDArray[np.bool_]:
    return np.asarray((born >= births.start) & (born < births.stop))
