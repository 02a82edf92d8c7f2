"""Points of a view: choosing one that is worth zooming into, and saying what lies at one."""

from fractions import Fraction
from math import floor

from hopeful.core.window import Point
from hopeful.draw.view import View
from hopeful.scaling.coverage import level_within


def central_limit_point(view: View) -> Point:
    """The limit point of the star nearest to the window's centre, or the centre if it has none."""
    x, y = view.window.x, view.window.y
    centre = view.window.centre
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
        points = [p for star in stars if (p := star.limit) and view.window.holds(p)]
        if points:
            return min(points, key=lambda p: (p[0] - centre[0]) ** 2 + (p[1] - centre[1]) ** 2)
    return centre


def describe(view: View, point: Point, reach: Fraction) -> str:
    """Name the one star within `reach` of the point, or else the triangle that the point is in."""
    tower, level, (x, y) = view.tower, view.level, point
    if level is not None and not tower.rule.has_tiles:
        column, row = floor(x * 2**level), floor(y * 2**level)
        value = tower.cells(level, (column, column + 1), (row, row + 1)).at(column, row)
        return f"cell ({column},{row}) of level {level} is {value}"
    if level:
        back = reach + Fraction(1, 2**level)
        across, up = (x - back, x + reach), (max(Fraction(0), y - back), y + reach)
        if tower.star_count(level, x=across, y=up) == 1:
            star = tower.stars(level, x=across, y=up)[0]
            fate = "tending to ({}, {})".format(*star.limit) if star.limit else "sterile"
            return f"star ({star.x},{star.y}) of level {level}, {fate}"
    spot = reach / 64
    for triangle in tower.triangles(level, (x, x + spot), (y, y + spot), min_size=4 * spot):
        shape = f"legs {triangle.legs}, right angle at ({triangle.x}, {triangle.y})"
        if triangle.unbounded:
            shape = f"base at height {triangle.y}, unbounded {' and '.join(triangle.unbounded)}"
        return f"triangle born at level {triangle.born}: {shape}"
    return "ones: no triangle here"
