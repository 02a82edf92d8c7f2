"""What a picture shows, whatever its format."""

import shlex
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, log2
from typing import Self, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import living_window, options
from hopeful.automaton.line import activity
from hopeful.core import limits
from hopeful.core.arrays import Bytes, Shares
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, one_of, quoted
from hopeful.core.types import Progress, Size, silent
from hopeful.core.window import Bounds, Window, checked_size, floor_log2, within
from hopeful.draw.palettes import LIGHT, PALETTES, Palette, as_palette
from hopeful.scaling.averaging import average_cells
from hopeful.scaling.coverage import FINENESS
from hopeful.scaling.tower import Tower

Source: TypeAlias = Diagram | Tower
COLOURINGS = "plain", "birth"
MARGIN_TINT = 0.08


class Look(TypedDict, total=False):
    """The keywords that `save` and `plot` share. `View.of` describes them."""

    level: int | None
    x: Bounds | None
    y: Bounds | None
    steps: int | None
    palette: Palette | str
    colour: str
    overlay: int | None
    stars: bool
    title: str


@dataclass(frozen=True)
class View:
    source: Source
    level: int | None
    window: Window
    palette: Palette = LIGHT
    colour: str = "plain"
    overlay: int | None = None
    stars: bool = False
    title: str = ""

    @classmethod
    def of(
        cls,
        source: Source,
        level: int | None = 0,
        x: Bounds | None = None,
        y: Bounds | None = None,
        steps: int | None = None,
        palette: Palette | str = "light",
        colour: str = "plain",
        overlay: int | None = None,
        stars: bool = False,
        title: str = "",
    ) -> Self:
        """A checked view of a diagram, or of a tower's `level` (None is the limit).

        `colour="birth"` colours each triangle by the level at which it was born. `overlay` is a
        coarser level to lay over `level`. `stars` rings the level's stars, or in the limit the
        points that their chains tend to.
        """
        colour = one_of("colouring", colour, COLOURINGS)
        if isinstance(source, Diagram):
            if level not in (0, source.level) or (x, y, steps) != (None, None, None):
                raise InputError("a Diagram has its own level and window: draw a Tower to choose")
            level, window = source.level, Window.around(source.x, source.y, source.level)
        elif isinstance(source, Tower):
            level, window = source.checked_level(level), source.window(x, y, steps)
            if x is None and level == 0:
                window = living_window(source.rule, source.start, window)
        else:
            raise InputError(f"cannot draw {quoted(source)}: give a Diagram or a Tower")
        view = cls(source, level, window, as_palette(palette), colour, overlay, stars, title)
        if colour == "birth" or stars:
            view.tower.require_tiles()
        if overlay is not None:
            view.tower.checked_level(overlay)
            if colour == "birth" or (level is not None and overlay >= level):
                raise InputError("an overlay needs plain colours, and a level below the one drawn")
        return view

    @property
    def tower(self) -> Tower:
        if isinstance(self.source, Diagram):
            raise InputError("births, overlays and stars need a Tower, not a Diagram")
        return self.source

    @property
    def margin_ink(self) -> float:
        """Margins are tinted if there may be ones beside the window, lest they pass for zeros."""
        if isinstance(self.source, Diagram):
            return MARGIN_TINT * bool(self.source.cells[:, [0, -1]].any())
        rule, start, x = self.source.rule, self.source.start, self.window.x
        active = activity(rule, start, ceil(self.window.y.high))
        is_whole = start.outside == "zeros" and x.low <= active.start and active.stop <= x.high
        return 0 if is_whole else MARGIN_TINT

    def cells(self) -> Bytes:
        """The cells that meet the window."""
        if self.level is None:
            raise InputError("the limit has no cells: give a finite level, or write a picture")
        x, y = self.window.cells(self.level)
        if isinstance(self.source, Tower):
            return self.source.cells(self.level, x, y).cells
        return self.source.cells[within(y, self.source.y), within(x, self.source.x)]

    def cell_births(self) -> NDArray[np.int16]:
        """The birth level of each of `cells`, at a finite level."""
        x, y = self.window.cells(self.level or 0)
        whole_cells = Window.around(x, y, self.level or 0)
        return self.tower.births(self.level, whole_cells.x, whole_cells.y, (len(x), len(y)))

    def coverage(self, size: Size, fineness: int = FINENESS, progress: Progress = silent) -> Shares:
        if isinstance(self.source, Diagram):
            limits.PIXELS.check(size[0] * size[1])
            return average_cells([self.cells()], self.source.level, self.window, size)
        x, y = self.window.x, self.window.y
        return self.source.coverage(self.level, x, y, size, fineness=fineness, progress=progress)

    def marks(self) -> Shares:
        """`[k]`: where ring k goes, as shares of the window's width and height."""
        if not self.stars:
            return np.empty((0, 2))
        x, y = self.window.x, self.window.y
        if self.level is None:
            # Level 2 has a star of every chain that any coarser level has, just past its limit.
            level, offsets = 2, (-1, -3)
            near = (x.low + Fraction(1, 4), x.high + Fraction(1, 4))
            above = (y.low + Fraction(3, 4), y.high + Fraction(3, 4))
        else:
            level, offsets, near, above = self.level, (0, 0), x, y
        limits.MARKERS.check(self.tower.star_count(level, x=near, y=above))
        stars = self.tower.stars(level, x=near, y=above)
        centre = Fraction(0 if self.level is None else 1, 2)
        return np.column_stack(
            [
                axis.locate(cells + offset, level, centre)
                for axis, cells, offset in zip((x, y), (stars.x, stars.y), offsets, strict=True)
            ]
        )

    def pixel_level(self, size: Size) -> float:
        """The level, whole or not, whose cells would be one pixel wide."""
        scale = max(size[0] / self.window.x.length, size[1] / self.window.y.length)
        return log2(scale.numerator) - log2(scale.denominator)

    def cell_pixels(self, size: Size) -> float:
        """The width of a cell in pixels, up to the picture's own."""
        if self.level is None:
            return 0.0
        return float(2 ** min(self.pixel_level(size) - self.level, log2(max(size))))

    def has_visible_cells(self, size: Size) -> bool:
        if self.level is None:
            return False
        sides = self.window.x.length, self.window.y.length
        return all(pixels >= side * 2**self.level for pixels, side in zip(size, sides, strict=True))

    def natural_size(self, longest: int = 2048) -> Size:
        """The largest size, up to `longest` a side, with a power of two pixels to the unit."""
        width, height = self._sides()
        scale = Fraction(2) ** floor_log2(longest / max(width, height))
        return max(1, round(width * scale)), max(1, round(height * scale))

    def fitted(self, size: Size) -> Size:
        """The largest size within `size` that has the window's shape."""
        (width, height), room = self._sides(), checked_size(size)
        scale = min(room[0] / width, room[1] / height)
        return max(1, round(width * scale)), max(1, round(height * scale))

    def _sides(self) -> tuple[Fraction, Fraction]:
        sides = self.window.x.length, self.window.y.length
        limits.ASPECT.check(ceil(max(sides) / min(sides)))
        return sides

    def command(self, *more: str) -> str:
        """The command that draws this view, or nothing if the command line cannot."""
        source = self.source
        named = (
            source.made_by if isinstance(source, Diagram) else options(source.rule, source.start)
        )
        if not named or PALETTES.get(self.palette.name) != self.palette:
            return ""
        words = ["hopeful", "render", *named, "--level"]
        words += ["limit" if self.level is None else str(self.level)]
        words += ["--x", str(self.window.x), "--y", str(self.window.y)]
        for option, value, default in (
            ("--palette", self.palette.name, "light"),
            ("--colour", self.colour, "plain"),
            ("--overlay", self.overlay, None),
            ("--title", self.title, ""),
        ):
            if value != default:
                words += [option, str(value)]
        return shlex.join([*words, *["--stars"] * self.stars, *more])
