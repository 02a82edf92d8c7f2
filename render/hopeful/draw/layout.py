"""Where a window goes in a picture, and how large the picture is."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple, Self

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.types import Size
from hopeful.core.window import Window, checked_size, floor_log2
from hopeful.draw.options import Options
from hopeful.draw.view import View

MARGIN_TINT = 0.08
"""The ink of a margin in which the diagram may go on, lest it pass for zeros."""

LONGEST_SIDE = 2048
PAGE_WIDTH = 6.5
"""Inches: a journal's text width."""

PRINT_DPI = 600


class Box(NamedTuple):
    """Pixels of a picture. Rows count down from its top."""

    columns: range
    rows: range

    @property
    def size(self) -> Size:
        return len(self.columns), len(self.rows)


class Layout(NamedTuple):
    """A picture of `size`, with the window in `inner` and a strip for a title just above."""

    size: Size
    inner: Box
    title_height: int = 0

    @classmethod
    def of(cls, window: Window, size: Size, title_height: int = 0) -> Self:
        """The window as large as fits, in the middle."""
        width, height = checked_size(size)
        across, up = fitted(window, (width, height - title_height))
        left, top = (width - across) // 2, (height + title_height - up) // 2
        return cls(size, Box(range(left, left + across), range(top, top + up)), title_height)

    def tinted(self, view: View) -> list[Box]:
        """The margins in which the diagram may go on. Only below time 0 does it surely not."""
        (width, height), (columns, rows) = self.size, self.inner
        left, right = view.open_sides()
        margins = [
            Box(range(width), range(rows.start)),
            Box(range(columns.start * left), rows),
            Box(range(columns.stop, width * right), rows),
            Box(range(width), range(rows.stop, height * (view.window.y.low > 0))),
        ]
        return [] if view.options.transparent else [box for box in margins if all(box.size)]


class Sheet(NamedTuple):
    """The finished file: its pixels, and how many of them make an inch."""

    size: Size
    dpi: float

    @classmethod
    def of(cls, options: Options, usual: Size) -> Self:
        """Any two of size, width and dpi give the third. `usual` gives the shape if none does."""
        size, width, dpi = options.size, options.width, options.dpi
        if width is None:
            size = size or usual
            return cls(size, dpi or max(size) / PAGE_WIDTH)
        across = size[0] if size and not dpi else max(1, round(width.inches * (dpi or PRINT_DPI)))
        if size and size[0] != across:
            raise InputError(
                f"{width} at {dpi:g} dpi is {across} pixels, not {size[0]}: "
                "give only two of size, width and dpi"
            )
        size = checked_size(size or (across, max(1, round(across * usual[1] / usual[0]))))
        return cls(size, dpi or (across / width.inches if options.size else PRINT_DPI))

    def inches(self, options: Options) -> tuple[float, float]:
        """The size of a vector file, whose width need not be a whole number of pixels."""
        width = options.width.inches if options.width else self.size[0] / self.dpi
        return width, width * self.size[1] / self.size[0]


def natural_size(window: Window, longest: int = LONGEST_SIDE) -> Size:
    """The largest size, up to `longest` a side, with a power of two pixels to the unit."""
    return _scaled(window, Fraction(2) ** floor_log2(longest / max(_sides(window))))


def fitted(window: Window, room: Size) -> Size:
    """The largest size within `room` that has the window's shape."""
    (width, height), room = _sides(window), checked_size(room)
    return _scaled(window, min(room[0] / width, room[1] / height))


def strip_height(picture_height: int) -> int:
    """Room for one line of lettering."""
    return min(max(picture_height // 12, 20), picture_height // 3, 600)


def _scaled(window: Window, scale: Fraction) -> Size:
    return max(1, round(window.x.length * scale)), max(1, round(window.y.length * scale))


def _sides(window: Window) -> tuple[Fraction, Fraction]:
    sides = window.x.length, window.y.length
    limits.ASPECT.check(ceil(max(sides) / min(sides)))
    return sides
