"""The card that shows, close up, the start's cells splitting and the update window widening."""

from fractions import Fraction
from math import floor

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Size
from hopeful.draw.animation.captions import short_number, write
from hopeful.draw.raster.strokes import lines
from hopeful.scaling.tower import Tower

WIDTH, HEIGHT, MARGIN = 660, 280, 24
"""The card's measures are in units, which are pixels in the usual rescaling."""

CELL, START_TOP, WINDOW_TOP = 24, 56, 200
MOST_CELLS, LEAST_PITCH = 16, 2.5
"""The most cells of level 0 to show; and the pixels a cell below which no gaps are drawn."""

ZERO, REACH, INNER, EDGE = 0.14, 0.33, 0.6, 0.35
"""Shades: of a zero; of the window's outer and inner cells; of thin lines."""


class Card:
    """From `level` to the next. Here rows count down from the top."""

    def __init__(
        self, tower: Tower, level: int, first: Fraction, room: Size, has_words: bool
    ) -> None:
        self.tower, self.level, self.has_words = tower, level, has_words
        self.unit = min(0.9 * room[0] / WIDTH, 0.7 * room[1] / HEIGHT)
        self.size = round(WIDTH * self.unit), round(HEIGHT * self.unit)
        start, x = tower.start, floor(first)
        self.is_whole = start.outside == "zeros" and not start.period
        self.is_whole &= x == start.span.start and len(start.span) <= MOST_CELLS
        count = max(4, len(start.span)) if self.is_whole else MOST_CELLS * 3 // 4
        # A half-line shows best with some of the zeros before it.
        x -= 2 * (start.outside == "ones to the right" and x == start.span.start)
        self.bits = start.cells(range(x, x + count))

    def draw(self, ink: Bytes, glow: Bytes, split: float, widened: float) -> None:
        """Lay it over the middle of a picture. Both steps run from 0 to 1."""
        width, height = self.size
        if width < 60:
            return
        self.ink, self.glow = np.zeros((2, height, width), np.float32)
        self.words, edge = Image.new("L", self.size), max(1, round(self.unit))
        self._start(split, widened)
        self._window(widened)
        self.ink[:edge] = self.ink[-edge:] = self.ink[:, :edge] = self.ink[:, -edge:] = EDGE
        bottom, left = (ink.shape[0] - height) // 2, (ink.shape[1] - width) // 2
        place = slice(bottom, bottom + height), slice(left, left + width)
        ink[place] = np.maximum(np.rint(255 * self.ink), np.asarray(self.words))[::-1]
        glow[place] = np.rint(255 * self.glow)[::-1]
        del self.ink, self.glow, self.words

    def _start(self, split: float, widened: float) -> None:
        """A copy of each cell slides out from under it, and takes its colour in the next step."""
        room = WIDTH - 2 * MARGIN - CELL * (not self.is_whole)
        pitch, bits = min(CELL + 2, room / (2 * len(self.bits))), self.bits
        for _ in range(self.level):
            if pitch * self.unit >= 2 * LEAST_PITCH:
                pitch, bits = pitch / 2, bits.repeat(2)
        lefts = MARGIN + np.arange(len(bits)) * pitch * (1 + split)
        shades, fresh = np.where(bits, 1, ZERO), max(0, 1 - 4 * widened)
        copies = np.where(bits, 1 - fresh, ZERO * (1 - fresh)), np.where(bits, 1, 0.3) * fresh
        self._cells(START_TOP, lefts + split * pitch, pitch, *copies)
        self._cells(START_TOP, lefts, pitch, shades, 0)
        if not self.is_whole:
            self._write("…", lefts[-1] + (1 + split) * pitch + 4, START_TOP + 0.7 * CELL)
        self._write(f"the start  *{{I}}^{{{self.level + (split > 0.5)}}}", MARGIN, START_TOP - 14)

    def _window(self, widened: float) -> None:
        """Copies of the outer cells slide outward. The cell that they decide stands above."""
        old, new = self.tower.rule_at(self.level), self.tower.rule_at(self.level + 1)
        pitch = min(CELL + 2, (WIDTH - 6 * MARGIN) / new.delta)
        inner, left, right = (pitch * count for count in (old.gamma, old.left, old.right))
        low = WIDTH / 2 - inner / 2 + left - right
        high = low + inner
        self._run(low - left * (1 + widened), old.left, pitch, 0, 1)
        self._run(high + right * widened, old.right, pitch, 0, 1)
        self._run(low - left, old.left, pitch, REACH, 0)
        self._run(high, old.right, pitch, REACH, 0)
        self._run(low, old.gamma, pitch, INNER, 0)
        side = max(pitch, 4)
        middle, foot = high - pitch / 2, WINDOW_TOP - 1.1 * CELL
        self._cells(foot - CELL, [middle - side / 2], side, INNER, 0)
        ends = low - left * (1 + widened), high + right * (1 + widened)
        fan = np.array([[(middle, foot + 3), (end, WINDOW_TOP - 3)] for end in ends]) * self.unit
        np.maximum(self.ink, lines(fan, 1.2 * self.unit, self.size) * (INNER / 255), out=self.ink)
        rule, below = new if widened > 0.5 else old, WINDOW_TOP + CELL + 28
        self._write("the update window, which decides the cell above it", MARGIN, foot - CELL - 17)
        self._write(f"L = {short_number(rule.left)}", min(ends[0] + 24, low - 12), below, 1)
        self._write(f"R = {short_number(rule.right)}", max(ends[1] - 24, high + 12), below)

    def _run(self, left: float, count: int, pitch: float, shade: float, glow: float) -> None:
        if pitch * self.unit >= LEAST_PITCH:
            self._cells(WINDOW_TOP, left + np.arange(count) * pitch, pitch, shade, glow)
        elif count:
            self._cells(WINDOW_TOP, [left], count * pitch, shade, glow)

    def _cells(
        self, top: float, lefts: ArrayLike, pitch: float, shades: ArrayLike, glows: ArrayLike
    ) -> None:
        """Cells in a row, each over what was there, with a gap of paper at either side."""
        edges = np.reshape(lefts, (-1, 1)) * self.unit
        width, gap = pitch * self.unit, min(1, 0.15 * pitch) * self.unit
        covered = self._covered(edges, edges + width).sum(axis=0).clip(max=1)
        cells = self._covered(edges + gap, edges + width - gap)
        rows = slice(round(top * self.unit), round((top + CELL) * self.unit))
        for plane, values in ((self.ink, shades), (self.glow, glows)):
            plane[rows] = plane[rows] * (1 - covered) + np.broadcast_to(values, len(cells)) @ cells

    def _covered(self, lefts: Shares, rights: Shares) -> Shares:
        """`[k, i]`: how much of column i lies between `lefts[k]` and `rights[k]`."""
        columns = np.arange(self.size[0])
        return np.asarray((np.minimum(rights, columns + 1) - np.maximum(lefts, columns)).clip(0))

    def _write(self, text: str, x: float, baseline: float, align: float = 0) -> None:
        if self.has_words:
            write(self.words, text, x * self.unit, baseline * self.unit, 19 * self.unit, align)
