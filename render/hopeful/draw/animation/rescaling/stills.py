"""The finished levels of one panel, which its motions leave from and arrive at."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.core.window import Window
from hopeful.draw.animation.captions import Caption, level_title, short_number
from hopeful.draw.animation.reel import looked_up
from hopeful.draw.animation.script import Beat
from hopeful.draw.animation.stage import Fixed, Shot, toned
from hopeful.draw.animation.tones import Tones, dimmed
from hopeful.draw.marks import ring_radius
from hopeful.draw.raster.paint import MOVING_FINENESS, ink, shaded
from hopeful.draw.raster.strokes import rings
from hopeful.draw.view import View
from hopeful.scaling.averaging import average_cells

MOVING_SHADES = 16
GHOST = 0.4
"""The strength of the accent colour in an old level."""

EDGE_INKS = np.rint(np.arange(256) / 51) * 51
"""Where only the edges of cells are grey, six shades make them smooth, in a much smaller file."""

LEAST_RADIUS = 3
"""In pixels. Where stars are too crowded for this, rings would only hide them."""


class Stills:
    """`view` is of the last level. Pictures are of the window alone, without its margins."""

    def __init__(self, view: View, area: Size) -> None:
        self.view, self.fixed = view, Fixed(view, area)
        self.size, self.tones = self.fixed.size, Tones(view.options, MOVING_SHADES)
        # The last level is the costliest, so one that is past a limit is refused first.
        self._last = ink(view, self.size)
        self.ink, self.marks = lru_cache(2)(self._ink), lru_cache(1)(self._marks)
        self.enlarged, self._doubled = lru_cache(1)(self._enlarged), lru_cache(1)(self._twice)

    def at(self, level: int | None) -> View:
        return replace(self.view, level=level)

    def title(self, level: int | None) -> str:
        return level_title(self.at(level))

    def held(self, level: int | None, seconds: float, line: str = "", note: str = "") -> Beat:
        """A pause on exactly what `render` draws."""

        def shot(time: float) -> Shot:
            caption = Caption(self.title(level), note, line)
            return toned(Tones(self.view.options, 256), caption, self.fixed.ink(self.ink(level)))

        return Beat(shot, pause=seconds, is_needed=True)

    def moving(self, caption: Caption, ink: Bytes, glow: Bytes | None = None) -> Shot:
        glow = None if glow is None else self.fixed.glow(glow)
        return toned(self.tones, caption, self.fixed.ink(ink), glow)

    def ghost(self, level: int, ink: Bytes) -> Bytes:
        """The glow of a level, where it has more ones than `ink`."""
        return dimmed(np.maximum(self.ink(level), ink) - ink, GHOST)

    def star_count(self, level: int) -> int | None:
        """None if the rule has no stars."""
        tower, window = self.view.tower, self.view.window
        return tower.star_count(level, x=window.x, y=window.y) if tower.rule.has_tiles else None

    def star_note(self, level: int) -> str:
        count = self.star_count(level)
        return "" if count is None else f"{short_number(count)} new star{'s' * (count != 1)}"

    def _ink(self, level: int | None) -> Bytes:
        return self._last if level == self.view.level else ink(self.at(level), self.size)

    def _enlarged(self, level: int, part: Window) -> Bytes:
        """A part of the window, at least half as wide, over all of the picture."""
        view, window = self.at(level), self.view.window
        if view.is_tiled or view.cell_pixels(self.size) >= 1 / 2:
            view = replace(view.kept_visible(self.size), window=part)
            shades = shaded(view.coverage(self.size, MOVING_FINENESS), 256)
            return looked_up(EDGE_INKS, shades) if view.cell_pixels(self.size) >= 1 else shades
        # A deep level is simulated once, and not for every frame. Its pixels then serve as cells.
        x, y = (
            side.mapped(2 * pixels / whole.length, whole.low, Fraction(0))
            for side, whole, pixels in zip(
                (part.x, part.y), (window.x, window.y), self.size, strict=True
            )
        )
        columns, rows = x.cells(0), y.cells(0)
        cells = self._doubled(level)[rows.start : rows.stop, columns.start : columns.stop]
        return shaded(average_cells([cells / np.float32(255)], 0, Window(x, y), self.size), 256)

    def _twice(self, level: int) -> Bytes:
        return ink(self.at(level), (2 * self.size[0], 2 * self.size[1]))

    def _marks(self, level: int) -> Bytes:
        """What is new: rings round the stars, or failing that the ghost of the level before."""
        view, count = self.at(level), self.star_count(level) or 0
        cell = view.cell_pixels(self.size)
        radius = ring_radius(self.size, 1.2 * cell, count)
        if not 0 < count <= limits.MARKERS.most or radius < LEAST_RADIUS:
            return self.ghost(level - 1, self.ink(level))
        centres = view.star_places() * self.size
        glow = rings(centres, radius, self.size)
        # No star lies under the ring of its neighbour.
        lows, highs = np.floor(centres - cell / 2).clip(0), np.ceil(centres + cell / 2)
        for left, bottom, right, top in np.hstack([lows, highs]).astype(int):
            glow[bottom:top, left:right] = 0
        return glow
