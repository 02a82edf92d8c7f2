"""A view as layers of polygons, for SVG, PDF, EPS and TikZ.

Hairline seams appear where two filled shapes share an edge. Here none do: a region is one path,
and each colour is laid on top of a layer that goes on underneath it.
"""

from dataclasses import replace
from typing import NamedTuple

from hopeful.core.types import Size
from hopeful.draw.colouring import colouring_of
from hopeful.draw.colouring.base import Region
from hopeful.draw.vector.outline import NO_POLYGONS, Polygons
from hopeful.draw.vector.tracing import CellTracer, TooFineError, Tracer, TriangleTracer, tracer_of
from hopeful.draw.view import View

MOST_CORNERS = 600_000
"""Past this, pixels make a smaller file and a quicker one."""


class Layer(NamedTuple):
    """Polygons in the unit square, which stands for the window, seen only inside `clip`."""

    colour: str
    polygons: Polygons
    clip: Polygons | None = None

    @property
    def corners(self) -> int:
        return len(self.polygons.points) + (len(self.clip.points) if self.clip else 0)


def layers(
    view: View, size: Size, most_corners: int = MOST_CORNERS, or_pixels: bool = True
) -> list[Layer] | None:
    """The picture of `size`, bottom layer first; or None if polygons cannot truly draw it.

    With `or_pixels`, it is None too where pixels would draw it better.
    """
    found = (
        [] if view.options.transparent else [Layer(view.palette.paper, NO_POLYGONS.complement())]
    )
    tracers: dict[int | None, Tracer] = {}
    try:
        for colour, region in colouring_of(view, size).fills():
            levels = region.ones or (view.level,)
            for level in set(levels) - tracers.keys():
                tracers[level] = tracer_of(replace(view, level=level), size, most_corners)
            # Two levels of triangles share edges, along which a viewer shows the lower as a fringe.
            if or_pixels and sum(isinstance(each, TriangleTracer) for each in tracers.values()) > 1:
                return None
            found.append(_layer(colour, region, [tracers[level] for level in levels]))
            if sum(layer.corners for layer in found) > most_corners:
                return None
    except TooFineError:
        return None
    return [layer for layer in found if len(layer.polygons.sizes)]


def _layer(colour: str, region: Region, tracers: list[Tracer]) -> Layer:
    coarse, fine = tracers[0], tracers[-1]
    if coarse is fine:
        return Layer(colour, fine.trace(bool(region.ones), region.births))
    if isinstance(coarse, CellTracer) and isinstance(fine, CellTracer):
        return Layer(colour, fine.shared_with(coarse))
    return Layer(colour, fine.trace(True, range(0)), clip=coarse.trace(True, range(0)))
