"""Each triangle in the colour of the level at which it was born."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Shares
from hopeful.core.types import Progress
from hopeful.draw.colouring.base import Colouring, Key, Region
from hopeful.draw.options import Options
from hopeful.draw.palettes import Colours, Palette, along, hexed, rgb
from hopeful.scaling.births import NO_TRIANGLE

BIRTH_LEVELS = 8
"""The colours span at most this many levels, ending at the newest that can be seen."""


class ByBirth(Colouring):
    """Colour follows size on screen, so that it changes smoothly during a zoom."""

    @staticmethod
    def is_asked_for(options: Options) -> bool:
        return options.colour == "birth"

    def ramps(self, palette: Palette) -> tuple[Colours, Colours]:
        oldest, newest = self._span
        places = (np.array(self._levels) - oldest) / (newest - oldest)
        return along((palette.paper, *palette.births), places), rgb(palette.birth_ink)

    def pixels(self, fineness: int, progress: Progress) -> tuple[Shares, NDArray[Any] | None]:
        view, levels = self.view, self._levels
        births = view.tower.births(view.level, view.window.x, view.window.y, self.size)
        shares, _ = super().pixels(fineness, progress)
        return shares, np.clip(births, levels[0], levels[-1]) - levels[0]

    def fills(self) -> list[tuple[str, Region]]:
        # The ink goes on under the coloured triangles, or seams would show between them.
        levels, ones = self._levels, (self.view.level,)
        spans = [range(n, n + 1) for n in levels[1:-1]] + [range(levels[-1], NO_TRIANGLE)]
        colours = map(hexed, self.ramps(self.view.palette)[0][1:])
        return [
            (self.view.palette.birth_ink, Region(ones, range(levels[1], NO_TRIANGLE))),
            *((colour, Region(births=span)) for colour, span in zip(colours, spans, strict=True)),
        ]

    def key(self) -> Key:
        level, colours = self.view.level, self.ramps(self.view.palette)[0]
        seen = self._levels[: 1 + int(np.argmax((colours == colours[-1]).all(axis=1)))]
        seen = seen[:1] if level == seen[0] else seen
        labels = [f"≤{seen[0]}" if seen[0] else "0", *map(str, seen[1:])]
        if level is None or level > seen[-1]:
            labels[-1] = f"≥{seen[-1]}"
        return Key("born at level", list(zip(map(hexed, colours), labels, strict=False)), True)

    @cached_property
    def _span(self) -> tuple[float, float]:
        """The levels, whole or not, that get the first colour and the last."""
        # Γ = 3, 5, 9, … has no triangles before the level at which it becomes Γ=2, stretched.
        first, level = self.view.tower.reduced(self.view.level).halvings, self.view.level
        newest = self.view.pixel_level(self.size)
        newest = max(first + 1, newest if level is None else min(newest, level))
        return max(first, newest - BIRTH_LEVELS), newest

    @property
    def _levels(self) -> range:
        """One for each ramp. Older and newer triangles take the nearer end's."""
        return range(int(self._span[0]), int(self._span[0]) + BIRTH_LEVELS + 2)
