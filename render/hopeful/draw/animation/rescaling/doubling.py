"""One doubling, told in five steps: split, widen, grow, shrink, compare.

The old level pales to a ghost. The new one grows over it with cells of the same size, which makes
it twice as large. Then it shrinks, and the ghost shows through again as the two come to coincide.
"""

from fractions import Fraction

import numpy as np

from hopeful.core.arrays import Bytes
from hopeful.core.window import Window
from hopeful.draw.animation.captions import Caption, automaton
from hopeful.draw.animation.growth import newest_row
from hopeful.draw.animation.rescaling.card import Card
from hopeful.draw.animation.rescaling.stills import Stills
from hopeful.draw.animation.script import Beat, eased
from hopeful.draw.animation.stage import Shot
from hopeful.draw.animation.tones import blended, dimmed
from hopeful.draw.raster.paint import shaded


def doubling(stills: Stills, level: int, pace: float, has_words: bool) -> list[Beat]:
    """From the level before `level` to a pause on it. `pace` scales the times."""
    steps = _Doubling(stills, level, has_words)
    return [
        Beat(steps.dim, 0.08, 0.6 * pace),
        Beat(steps.split, 1.0 * pace, 1.2 * pace),
        Beat(steps.widen, 1.0 * pace, 1.4 * pace),
        Beat(steps.grow, 2.0 * pace, 0.6 * pace),
        Beat(steps.shrink, 0.88 * max(pace, 0.5), 1.4 * pace),
        Beat(steps.compare, 0.08, 2.0 * pace),
        stills.held(level, 1.0 * pace, steps.finding if stills.view.tower.rule.has_tiles else ""),
    ]


class _Doubling:
    def __init__(self, stills: Stills, level: int, has_words: bool) -> None:
        self.stills, self.level, self.view = stills, level, stills.at(level)
        tower, (x, y) = self.view.tower, (self.view.window.x, self.view.window.y)
        # The picture is magnified about the start's first cell, or as near to it as can be.
        first = tower.start.span.start if not tower.start.period else x.low
        self.anchor = (Fraction(first) if x.low <= first < x.centre else x.low), y.low
        self.card = Card(tower, level - 1, self.anchor[0], stills.size, has_words)
        old, new = automaton(tower, level - 1), automaton(tower, level)
        self.title = f"Level {level - 1} → {level}:   {old} → {new}"
        if stars := stills.star_note(level):
            self.finding = f"5.  Every triangle stays, and single cells open: {stars}"
        else:
            self.finding = f"5.  Level {level - 1} shows through where it alone has ones"

    def dim(self, time: float) -> Shot:
        ink, glow = self._prepared(0, 0)
        held = self.stills.ink(self.level - 1)
        return self._shot(self._splitting, blended(held, ink, time), dimmed(glow, time))

    def split(self, time: float) -> Shot:
        return self._shot(self._splitting, *self._prepared(eased(time), 0))

    def widen(self, time: float) -> Shot:
        line = "2.  Double the reach of the update window, to the left and to the right"
        if self.view.tower.rule.left == self.view.tower.rule.right == 0:
            line = "2.  Double the reach of the update window: here 0 stays 0"
        return self._shot(line, *self._prepared(1, eased(time)))

    def grow(self, time: float) -> Shot:
        window, height = self._magnified(2), self.stills.size[1]
        _, newest = newest_row(window.y, self.level, eased(time), height)
        shown = self.stills.enlarged(self.level, window).copy()
        shown[newest.stop :] = 0
        glow = self.stills.ghost(self.level - 1, shown).copy()
        glow[: newest.stop] = 0
        if time < 1:
            glow[newest] = shown[newest]
        return self._shot("3.  Run the new automaton: its picture is twice as large", shown, glow)

    def shrink(self, time: float) -> Shot:
        if time < 1:
            ink = self.stills.enlarged(self.level, self._magnified(2 ** (1 - eased(time))))
        else:
            ink = self.stills.ink(self.level)
        line = f"4.  Shrink it by half, until it lies on level {self.level - 1}"
        return self._shot(
            line, ink, dimmed(self.stills.ghost(self.level - 1, ink), eased(max(0, 2 * time - 1)))
        )

    def compare(self, time: float) -> Shot:
        ink = self.stills.ink(self.level)
        glow = blended(self.stills.ghost(self.level - 1, ink), self.stills.marks(self.level), time)
        caption = Caption(self.stills.title(self.level), line=self.finding)
        return self.stills.moving(caption, ink, glow)

    @property
    def _splitting(self) -> str:
        old, new = f"*{{I}}^{{{self.level - 1}}}", f"*{{I}}^{{{self.level}}}"
        return f"1.  Split every cell of the start in two: {old} becomes {new}"

    def _prepared(self, split: float, widened: float) -> tuple[Bytes, Bytes]:
        """The ghost, with the start stretching along its foot and the card over it."""
        (width, height), y = self.stills.size, self.view.window.y
        ink = np.zeros((height, width), np.uint8)
        glow = self.stills.ghost(self.level - 1, ink).copy()
        if y.low == 0:
            x = self._magnified(1 + split).x
            start = shaded(self.view.tower.coverage(0, x, (0, 1), (width, 1)), 256)
            rows = slice(max(2, newest_row(y, self.level - 1, 0, height)[1].stop))
            ink[rows], glow[rows] = start, 0
        self.card.draw(ink, glow, split, widened)
        return ink, glow

    def _magnified(self, times: float) -> Window:
        factor = Fraction(round(2**16 / times), 2**16)
        return self.view.window.mapped(factor, self.anchor, self.anchor)

    def _shot(self, line: str, ink: Bytes, glow: Bytes) -> Shot:
        return self.stills.moving(Caption(self.title, line=line), ink, glow)
