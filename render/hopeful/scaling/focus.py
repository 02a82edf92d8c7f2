"""Choosing a point that is worth zooming into."""

from fractions import Fraction

from hopeful.core.window import Point, Window
from hopeful.scaling.coverage import level_within
from hopeful.scaling.tower import Tower


def central_limit_point(tower: Tower, window: Window) -> Point:
    """The limit point of the star nearest to the window's centre, or the centre if it has none."""
    x, y = window.x, window.y
    centre = window.centre
    if not tower.has_limit:
        return centre
    if (reduced := tower.reduced()).halvings:
        across, up = central_limit_point(reduced.tower, reduced.window(window))
        return across, up / reduced.stretch
    # A star born at level n has its limit point on the grid of level n - 2.
    level, reach = 2 + level_within(min(x.length, y.length) / 4), Fraction(1, 2**16)
    while reach < 1:
        reach *= 4
        near = [
            (max(side.low, c - reach * side.length), min(side.high, c + reach * side.length))
            for side, c in zip((x, y), centre, strict=True)
        ]
        stars = tower.stars(level, x=near[0], y=near[1])
        points = [p for star in stars if (p := star.limit) and window.holds(p)]
        if points:
            return min(points, key=lambda p: (p[0] - centre[0]) ** 2 + (p[1] - centre[1]) ** 2)
    return centre
