"""What is drawn on top of a diagram: rings round stars and points, and outlines of triangles."""

from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np

from hopeful.core.arrays import Shares
from hopeful.core.types import Size
from hopeful.core.window import Point, Window
from hopeful.draw.view import View


class Marks(NamedTuple):
    """Places are shares of the window's width and height."""

    rings: Shares
    """`[k]`: the centre of ring k."""
    radius: float
    """In pixels."""
    lines: Shares
    """`[k]`: the two ends of line k."""

    @classmethod
    def of(cls, view: View, size: Size) -> Self:
        window, asked = view.window, view.options.mark
        points = [(m[0], m[1]) for m in asked if len(m) == 2 and window.holds((m[0], m[1]))]
        rings = _places(window, points)
        if view.options.stars:
            rings = np.vstack([view.star_places(), rings])
        ends = [end for mark in asked if len(mark) == 3 for end in _edges(window, *mark)]
        radius = ring_radius(size, view.cell_pixels(size), len(rings))
        return cls(rings, radius, _places(window, ends).reshape(-1, 2, 2))


def ring_radius(size: Size, cell_pixels: float, count: int) -> float:
    """Wide enough to go round a cell, and smaller where there are many rings."""
    roomy = min(max(size) / 110, (size[0] * size[1] / max(count, 1)) ** 0.5 / 7)
    return max(2.0, roomy, 0.95 * cell_pixels)


def _edges(window: Window, x: Fraction, y: Fraction, legs: Fraction) -> list[Point]:
    """The ends of the triangle's sides, cut to the window while they are still exact."""
    ends = []
    for (x0, y0), dx, dy in (((x - legs, y), 1, 0), ((x, y), 0, 1), ((x - legs, y), 1, 1)):
        entries = [(window.x.low - x0) * dx, (window.y.low - y0) * dy]
        exits = [window.x.high - x0 if dx else legs, window.y.high - y0 if dy else legs]
        first, last = max(Fraction(0), *entries), min(legs, *exits)
        side = [(x0 + along * dx, y0 + along * dy) for along in (first, last)]
        if first < last and all(map(window.holds, side)):
            ends += side
    return ends


def _places(window: Window, points: list[Point]) -> Shares:
    x, y = window.x, window.y
    shares = [((px - x.low) / x.length, (py - y.low) / y.length) for px, py in points]
    return np.array(shares, float).reshape(-1, 2)
