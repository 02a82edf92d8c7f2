"""Choosing a point that is worth zooming into."""

from fractions import Fraction

from hopeful.draw.view import View
from hopeful.scaling.coverage import level_within
from hopeful.scaling.triangles import Point


def central_limit_point(view: View) -> Point:
    """The limit point of the star nearest to the window's centre, or the centre if it has none."""
    x, y = view.window.x, view.window.y
    centre = (x.low + x.high) / 2, (y.low + y.high) / 2
    if not view.tower.rule.has_tiles:
        return centre
    # A star born at level n has its limit point on the grid of level n - 2.
    level, reach = 2 + level_within(min(x.length, y.length) / 4), Fraction(1, 2**16)
    while reach < 1:
        reach *= 4
        near = [
            (max(side.low, c - reach * side.length), min(side.high, c + reach * side.length))
            for side, c in zip((x, y), centre, strict=True)
        ]
        stars = view.tower.stars(level, x=near[0], y=near[1])
        points = [p for star in stars if (p := star.limit) and p[0] >= x.low and p[1] >= y.low]
        if points:
            return min(points, key=lambda p: (p[0] - centre[0]) ** 2 + (p[1] - centre[1]) ** 2)
    return centre
