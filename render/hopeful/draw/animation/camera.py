"""A camera that closes in on a point."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple, Self

import numpy as np

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Size
from hopeful.core.window import Interval, Point, Window
from hopeful.draw.view import View

CENTRE = Fraction(1, 2), Fraction(1, 2)


class Camera(NamedTuple):
    point: Point
    place: Point
    """Where the point is on screen, as shares of its width and height."""
    pixel: Fraction
    """The side of a pixel, normalized."""
    size: Size

    @classmethod
    def showing(cls, window: Window, point: Point, size: Size) -> Self:
        """With the window as large as fits: in the middle, but for any room below time 0."""
        pixel = max(window.x.length / size[0], window.y.length / size[1])
        left = window.x.centre - pixel * size[0] / 2
        bottom = max(Fraction(0), window.y.centre - pixel * size[1] / 2)
        place = (point[0] - left) / (pixel * size[0]), (point[1] - bottom) / (pixel * size[1])
        return cls(point, place, pixel, size)

    def closer(self, doublings: float) -> Self:
        whole = floor(doublings)
        factor = Fraction(round(2 ** (20 + whole - doublings)), 1 << 20) / Fraction(2) ** whole
        return self._replace(pixel=self.pixel * factor)

    def moved(self, place: Point, share: float) -> Self:
        """With the point `share` of the way to `place`."""
        along = Fraction(round(share * 2**16), 2**16)
        across, up = (a + (b - a) * along for a, b in zip(self.place, place, strict=True))
        return self._replace(place=(across, up))

    def pixels_of(self, point: Point) -> Shares:
        """The column and the row of a point."""
        parts = zip(point, self.point, self.place, self.size, strict=True)
        return np.array([(p - own) / self.pixel + s * side for p, own, s, side in parts], float)

    def framing(self, view: View) -> "Framing":
        """To bound the cost, the diagram is drawn only about a window's length past the window."""
        x, y = view.window.x, view.window.y
        reach = max(min(x.length, y.length), min(max(x.length, y.length), Fraction(256)))
        bounds = (x.low - reach, x.high + reach), (max(Fraction(0), y.low - reach), y.high + reach)
        sides, margins = [], []
        for (least, most), p, share, pixels in zip(
            bounds, self.point, self.place, self.size, strict=True
        ):
            low = p - share * pixels * self.pixel
            first = max(0, min(pixels - 1, ceil((least - low) / self.pixel)))
            stop = max(first + 1, min(pixels, floor((most - low) / self.pixel)))
            start = max(least, low + first * self.pixel)
            sides.append(Interval(start, start + (stop - first) * self.pixel))
            margins.append((first, pixels - stop))
        width, height = (side - sum(ends) for side, ends in zip(self.size, margins, strict=True))
        return Framing(replace(view, window=Window(*sides)), (width, height), margins[::-1])


class Framing(NamedTuple):
    """The part of a camera's picture that is drawn."""

    view: View
    size: Size
    margins: list[tuple[int, int]]
    """The pixels below and above it, and to its left and right."""

    def padded(self, drawn: Bytes, margin: int) -> Bytes:
        return (
            np.pad(drawn, self.margins, constant_values=margin) if np.any(self.margins) else drawn
        )
