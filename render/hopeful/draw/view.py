"""What a picture shows, whatever its format."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, log2
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopeful.automaton.evolution import living_window
from hopeful.automaton.line import activity
from hopeful.core import limits
from hopeful.core.arrays import Bytes, Shares
from hopeful.core.diagram import Diagram
from hopeful.core.errors import InputError, quoted
from hopeful.core.text import level_name
from hopeful.core.types import FilePath, Level, Progress, Size, silent
from hopeful.core.window import Window, within
from hopeful.draw.formulas import split_formulas
from hopeful.draw.options import Options
from hopeful.draw.palettes import Palette
from hopeful.scaling.averaging import average_cells
from hopeful.scaling.coverage import FINENESS
from hopeful.scaling.tower import Tower

Source: TypeAlias = Diagram | Tower

FADING_LEVELS = 3
"""Rule 60 loses a quarter of its ones at each level. It stops so many levels below the pixels."""


@dataclass(frozen=True)
class View:
    """One level of a source in one window. `options` says how it looks."""

    source: Source
    level: int | None
    window: Window
    options: Options

    @classmethod
    def of(cls, source: Source, level: Level = 0, **keywords: Any) -> Self:
        """The view that keywords of `Options` ask for."""
        return cls.showing(source, Options().changed(level=level, **keywords))

    @classmethod
    def showing(cls, source: Source, options: Options) -> Self:
        level, x, y, steps = options.only_level, options.x, options.y, options.steps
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
        view = cls(source, level, window, options)
        if options.stars or (options.colour == "birth" and not view.is_tiled):
            view.tower.require_tiles()
        if options.math:
            split_formulas(options.title)
        if options.overlay is not None:
            view.tower.checked_level(options.overlay)
            if options.colour != "plain" or (level is not None and options.overlay >= level):
                raise InputError("an overlay needs plain colours, and a level below the one drawn")
        return view

    def changed(self, **keywords: Any) -> Self:
        """The same level and window, with another look."""
        return replace(self, options=self.options.changed(**keywords))

    @property
    def palette(self) -> Palette:
        return self.options.palette

    @property
    def tower(self) -> Tower:
        if isinstance(self.source, Diagram):
            raise InputError("births, overlays and stars need a Tower, not a Diagram")
        return self.source

    @property
    def is_tiled(self) -> bool:
        """Whether tiles can draw it, at a cost that does not grow with the level."""
        tower = self.source
        return isinstance(tower, Tower) and tower.reduced(self.level).tower.rule.has_tiles

    @property
    def fades(self) -> bool:
        """Whether it is a gasket, like rule 60's, whose limit has no area."""
        tower = self.source
        return isinstance(tower, Tower) and tower.has_limit and tower.rule.delta == tower.rule.gamma

    @property
    def inputs(self) -> list[FilePath | None]:
        """The files that it was read from, which a picture must not replace."""
        return [self.source.start.path] if isinstance(self.source, Tower) else []

    @property
    def level_name(self) -> str:
        return level_name(self.level)

    def open_sides(self) -> tuple[bool, bool]:
        """Whether there may be ones to the left of the window, and to its right."""
        if isinstance(self.source, Diagram):
            return True, True
        rule, start, x = self.source.rule, self.source.start, self.window.x
        if start.period:
            return True, True
        active = activity(rule, start, ceil(self.window.y.high))
        return active.start < x.low, start.outside != "zeros" or x.high < active.stop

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

    def pixel_level(self, size: Size) -> float:
        """The level, whole or not, whose cells would be one pixel wide."""
        scale = max(size[0] / self.window.x.length, size[1] / self.window.y.length)
        return log2(scale.numerator) - log2(scale.denominator)

    def cell_pixels(self, size: Size) -> float:
        """The width of a cell in pixels, up to the picture's own."""
        if self.level is None:
            return 0.0
        return float(2 ** min(self.pixel_level(size) - self.level, log2(max(size))))

    def kept_visible(self, size: Size) -> Self:
        """The view itself; or, if it is rule 60's and has faded, the level at which it stops."""
        if not self.fades:
            return self
        first_gasket = self.tower.reduced(None).halvings
        last = max(first_gasket, floor(self.pixel_level(size) + 1e-9) + FADING_LEVELS)
        return self if self.level is not None and self.level <= last else replace(self, level=last)

    def star_places(self) -> Shares:
        """`[k]`: where star k is ringed, as shares of the window's width and height."""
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
