"""Rectangles in normalized coordinates, and the ranges of cells under them.

Cell (X, Y) of level n is the square [X, X+1) × [Y, Y+1) / 2^n, so one window frames the same
part of the picture at every level:

        level 0         level 1
      1 +-------+     2 +---+---+
        |       |       |   |   |      the window [0, 1) × [0, 1) holds
        |       |     1 +---+---+      one cell of level 0, four of level 1
        |       |       |   |   |
      0 +-------+     0 +---+---+
        0       1       0   1   2

Bounds are Fractions and cell numbers are Python ints. A float appears only after the window's
corner has been subtracted, when what is left is a small number of pixels.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from numbers import Rational
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopeful.core import limits
from hopeful.core.arrays import Shares
from hopeful.core.errors import InputError, quoted, whole_number
from hopeful.core.text import fields, parse_interval, parse_number, parse_size
from hopeful.core.types import Size

Number: TypeAlias = int | Fraction | float | str
Bounds: TypeAlias = tuple[Number, Number] | range | str
Point: TypeAlias = tuple[Fraction, Fraction]
Mark: TypeAlias = tuple[Fraction, ...]
"""A point (x, y) to ring, or the right angle and legs (x, y, h) of a triangle to outline."""


def exact(number: Number) -> Fraction:
    if isinstance(number, str):
        return parse_number(number)
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    try:
        return Fraction(float(number))
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{quoted(number)} is not a finite number") from None


class Interval(NamedTuple):
    """One side of a `Window`: the half-open interval [low, high), in cells of level 0.

    Parameters
    ----------
    low, high : Fraction
        Its ends.

    Examples
    --------
    >>> side = Interval.of("x", "1/2:2")
    >>> side.length, side.cells(level=2)
    (Fraction(3, 2), range(2, 8))
    """

    low: Fraction
    high: Fraction

    @classmethod
    def of(cls, name: str, bounds: Bounds) -> Self:
        if isinstance(bounds, str):
            bounds = parse_interval(bounds)
        if isinstance(bounds, range) and bounds.step == 1:
            bounds = bounds.start, bounds.stop
        if not isinstance(bounds := _array_as_list(bounds), tuple | list) or len(bounds) != 2:
            raise InputError(
                f'{name} must be a pair (low, high), "low:high" or a range in steps of 1, '
                f"not {quoted(bounds)}"
            )
        low, high = map(exact, bounds)
        for end in (low, high):
            limits.COORDINATE_BITS.check(max(map(int.bit_length, end.as_integer_ratio())))
        if low >= high:
            raise InputError(f"the {name} window {low}:{high} is empty: A:B needs A < B")
        return cls(low, high)

    def __str__(self) -> str:
        return f"{self.low}:{self.high}"

    @property
    def length(self) -> Fraction:
        return self.high - self.low

    @property
    def centre(self) -> Fraction:
        return (self.low + self.high) / 2

    def mapped(self, factor: Fraction, source: Fraction, target: Fraction) -> "Interval":
        """Scaled by `factor` about `source`, which then moves to `target`."""
        return Interval(*(target + (end - source) * factor for end in self))

    def cells(self, level: int) -> range:
        """The cells of `level` that meet the interval."""
        return range(floor(self.low * 2**level), ceil(self.high * 2**level))

    def corners(self, level: int) -> range:
        """The cells of `level` whose low edge lies in the interval."""
        return range(ceil(self.low * 2**level), ceil(self.high * 2**level))

    def locate(self, cells: NDArray[Any], level: int, offset: Fraction = Fraction(0)) -> Shares:
        """Where the points `cells + offset` of `level` lie: 0 at `low`, and 1 at `high`."""
        low, length = self.low * 2**level - offset, self.length * 2**level
        if cells.dtype != object and abs(low) < 2**62 and length >= 1:
            return np.asarray(((cells - floor(low)) - float(low % 1)) * float(1 / length))
        # Python divides integers of any size correctly.
        above = (cells.astype(object) * low.denominator - low.numerator) * length.denominator
        span = low.denominator * length.numerator
        return np.array([max(-span << 60, min(n, span << 60)) / span for n in above], float)

    def edges(self, level: int, parts: int) -> Shares:
        """The edges of equal `parts`, in cells of `level` from the first that meets it."""
        low, width = self.low * 2**level % 1, self.length * 2**level / parts
        return np.asarray(float(low) + np.arange(parts + 1) * float(width))

    def part(self, start: int, stop: int, parts: int) -> "Interval":
        """Parts `start` to `stop`, when the interval is cut into equal `parts`."""
        each = self.length / parts
        return Interval(self.low + start * each, self.low + stop * each)


@dataclass(frozen=True)
class Window:
    """A rectangle, in cells of level 0, which frames the same place at every level.

    Parameters
    ----------
    x, y : Interval
        Its sides. Time, y, runs upward from 0.

    Examples
    --------
    >>> Window.of("-1:3", (0, 2)).cells(level=1)
    (range(-2, 6), range(0, 4))
    """

    x: Interval
    y: Interval

    @classmethod
    def of(cls, x: Bounds, y: Bounds) -> Self:
        window = cls(Interval.of("x", x), Interval.of("y", y))
        if window.y.low < 0:
            raise InputError(f"the y window starts at {window.y.low}: time starts at 0")
        return window

    @classmethod
    def around(cls, x: range, y: range, level: int) -> Self:
        """The window that holds exactly these cells of `level`."""
        unit = 2**level
        return cls.of(*((Fraction(c.start, unit), Fraction(c.stop, unit)) for c in (x, y)))

    @property
    def aspect(self) -> Fraction:
        return self.x.length / self.y.length

    @property
    def centre(self) -> Point:
        return self.x.centre, self.y.centre

    def holds(self, point: Point) -> bool:
        """Whether the point lies inside the window or on its edge."""
        return self.x.low <= point[0] <= self.x.high and self.y.low <= point[1] <= self.y.high

    def mapped(self, factor: Fraction, source: Point, target: Point) -> "Window":
        x = self.x.mapped(factor, source[0], target[0])
        return Window(x, self.y.mapped(factor, source[1], target[1]))

    def cells(self, level: int) -> tuple[range, range]:
        return self.x.cells(level), self.y.cells(level)


def cell_ranges(x: Bounds, y: Bounds) -> tuple[range, range]:
    """Check two ranges of cells."""
    window = Window.of(x, y)
    if any(end.denominator != 1 for end in (*window.x, *window.y)):
        raise InputError("x and y count cells here: give ranges of whole numbers")
    return window.cells(0)


def as_point(name: str, point: tuple[Number, Number] | str) -> Point:
    parts = fields(point, "X,Y") if isinstance(point, str) else _array_as_list(point)
    if not isinstance(parts, tuple | list) or len(parts) != 2:
        raise InputError(f'{name} must be a pair (x, y) or "x,y", not {quoted(point)}')
    return exact(parts[0]), exact(parts[1])


def _array_as_list(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


def checked_size(size: Size | str) -> Size:
    size = parse_size(size) if isinstance(size, str) else size
    if np.ndim(np.array(size, object)) != 1 or len(size) != 2:
        raise InputError(f'size must be a pair (width, height) or "WxH", not {quoted(size)}')
    width, height = (whole_number("a picture's width and height", side, 1) for side in size)
    limits.SIDE.check(max(width, height))
    return width, height


def length(cells: range) -> int:
    """`len`, for ranges past 2^63."""
    return max(0, cells.stop - cells.start)


def overlap(first: range, second: range) -> range:
    start = max(first.start, second.start)
    return range(start, max(start, min(first.stop, second.stop)))


def contains(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop


def within(inner: range, outer: range) -> slice:
    """Where the cells `inner` lie in an array that holds the cells `outer`."""
    return slice(inner.start - outer.start, inner.stop - outer.start)


def ancestors(cells: range, levels: int) -> range:
    """The cells, `levels` further up the tower, that `cells` descend from."""
    return range(cells.start >> levels, ((cells.stop - 1) >> levels) + 1)


def floor_log2(number: Fraction) -> int:
    guess = number.numerator.bit_length() - number.denominator.bit_length()
    return guess if Fraction(2) ** guess <= number else guess - 1
