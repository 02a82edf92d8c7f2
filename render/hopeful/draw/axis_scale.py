"""Coordinates for axes, whose floats cannot tell apart the edges of a deep window."""

from fractions import Fraction
from math import ceil
from textwrap import wrap
from typing import NamedTuple, Self

from hopeful.core.window import Interval, Window, floor_log2

LONGEST_ORIGIN = 24


class AxisScale(NamedTuple):
    """The axes show (x - `origin[0]`) · 2^`zoom`, and likewise y."""

    origin: tuple[Fraction, Fraction] = (Fraction(0), Fraction(0))
    zoom: int = 0

    @classmethod
    def of(cls, window: Window) -> Self:
        """Plain coordinates if they make short tick labels; otherwise ones near 0 and 10."""
        side = max(window.x.length, window.y.length)
        zoom = 0 if Fraction(1, 64) <= side < 2**40 else 3 - floor_log2(side)
        x, y = (
            Fraction(0) if not zoom and abs(axis.low) < 10**4 * side else _simplest(axis)
            for axis in (window.x, window.y)
        )
        return cls((x, y), zoom)

    @classmethod
    def for_scripts(cls, window: Window) -> Self:
        """Plain coordinates as long as floats will do, so that callers can draw on the axes too."""
        side, largest = min(window.x.length, window.y.length), max(map(abs, (*window.x, *window.y)))
        return cls() if max(largest, Fraction(1)) < 2**36 * side < 2**500 else cls.of(window)

    def shown(self, axis: int, value: Fraction) -> float:
        return float((value - self.origin[axis]) * Fraction(2) ** self.zoom)

    def exact(self, axis: int, shown: float) -> Fraction:
        return self.origin[axis] + Fraction(shown) / Fraction(2) ** self.zoom

    def limits(self, window: Window) -> tuple[tuple[float, float], tuple[float, float]]:
        across = self.shown(0, window.x.low), self.shown(0, window.x.high)
        return across, (self.shown(1, window.y.low), self.shown(1, window.y.high))

    def label(self, axis: int) -> str:
        """As TeX. An origin too long to print is called x_0, and `notes` states it."""
        name, origin = "xy"[axis], self.origin[axis]
        if len(str(origin)) > LONGEST_ORIGIN:
            name = f"{name} - {name}_0"
        elif origin:
            name = f"{name} {'-' if origin > 0 else '+'} {abs(origin)}"
        if self.zoom:
            name = (f"({name})" if origin else name) + rf" \cdot 2^{{{self.zoom}}}"
        return f"${name}$"

    def notes(self, letters: int = 44) -> list[str]:
        """Lines of TeX, of about so many `letters`, that state the origins that `label` names."""
        lines = []
        for name, origin in zip("xy", self.origin, strict=True):
            if len(str(origin)) > LONGEST_ORIGIN:
                wrapped = wrap(f"{name}_0 = {_shortest_text(origin)}", letters)
                lines += [f"${line}$" for line in wrapped]
        return lines


def _shortest_text(number: Fraction) -> str:
    """A number whose denominator is a power of two, as a fraction or as a sum of such powers."""
    depth = number.denominator.bit_length() - 1
    texts = [f"{number.numerator}" + f" / 2^{{{depth}}}" * bool(depth)]
    terms, rest = list[str](), number
    while rest and len(terms) < 40:
        if abs(rest) < 10**6 and round(rest):
            term, text = Fraction(round(rest)), str(abs(round(rest)))
        else:
            power = floor_log2(abs(rest) * Fraction(3, 2))
            term, text = Fraction(2) ** power * (1 if rest > 0 else -1), f"2^{{{power}}}"
        terms.append(f"{'+' if term > 0 else '-'} {text}")
        rest -= term
    return min(texts + [" ".join(terms).removeprefix("+ ")] * (not rest), key=len)


def _simplest(interval: Interval) -> Fraction:
    """The multiple of the largest power of two in the interval."""
    if interval.low <= 0 <= interval.high:
        return Fraction(0)
    step = Fraction(2) ** (floor_log2(interval.length) + 1)
    while (point := ceil(interval.low / step) * step) > interval.high:
        step /= 2
    return point
