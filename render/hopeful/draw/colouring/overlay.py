"""Two levels in one picture, with a colour for the ones of each and of both."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Shares
from hopeful.core.types import Progress
from hopeful.draw.colouring.base import Colouring, Key, Region
from hopeful.draw.options import Options
from hopeful.draw.palettes import Colours, Palette, rgb

STEPS = 16


class Overlay(Colouring):
    """A pixel's ink is the ones of either level. Its ramp says how much is of one level alone."""

    @staticmethod
    def is_asked_for(options: Options) -> bool:
        return options.overlay is not None

    def ramps(self, palette: Palette) -> tuple[Colours, Colours]:
        alone = np.indices((STEPS, STEPS)).reshape(2, -1).T / (STEPS - 1)
        alone /= np.maximum(1, alone.sum(axis=1, keepdims=True))
        parts = np.column_stack([alone, 1 - alone.sum(axis=1)])
        return rgb(palette.paper), parts @ rgb(*palette.overlay)

    def pixels(self, fineness: int, progress: Progress) -> tuple[Shares, NDArray[Any] | None]:
        view, size = self.view, self.size
        coarse, fine = (
            replace(view, level=level).kept_visible(size).level
            for level in (view.options.overlay, view.level)
        )
        if coarse == fine:
            return super().pixels(fineness, progress)
        first, second, both = view.tower.joint_coverage(
            coarse, fine, view.window.x, view.window.y, size, fineness=fineness, progress=progress
        )
        either = first + second - both
        scale = (STEPS - 1) / np.maximum(either, 1e-20)
        coarse_alone, fine_alone = (
            np.rint((level - both) * scale).clip(0, STEPS - 1).astype(np.uint8)
            for level in (first, second)
        )
        return either, coarse_alone * np.uint8(STEPS) + fine_alone

    def fills(self) -> list[tuple[str, Region]]:
        coarse, fine = self.view.options.overlay, self.view.level
        regions = Region((coarse,)), Region((fine,)), Region((coarse, fine))
        return list(zip(self.view.palette.overlay, regions, strict=True))

    def key(self) -> Key:
        labels = f"level {self.view.options.overlay} only", f"{self.view.level_name} only", "both"
        return Key("ones of", list(zip(self.view.palette.overlay, labels, strict=True)))
