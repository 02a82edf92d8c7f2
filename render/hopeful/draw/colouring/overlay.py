"""Two levels in one picture, with a colour for the ones of each and of both."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hopeful.core.arrays import Bytes, Shares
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
        # In place, since each of these has eight bytes for every pixel.
        coarse_alone, fine_alone = (np.subtract(each, both, out=each) for each in (first, second))
        either = np.add(np.add(both, coarse_alone, out=both), fine_alone, out=both)
        return either, _steps(coarse_alone, either) * np.uint8(STEPS) + _steps(fine_alone, either)

    def fills(self) -> list[tuple[str, Region]]:
        coarse, fine = self.view.options.overlay, self.view.level
        regions = Region((coarse,)), Region((fine,)), Region((coarse, fine))
        return list(zip(self.view.palette.overlay, regions, strict=True))

    def key(self) -> Key:
        labels = f"level {self.view.options.overlay} only", f"{self.view.level_name} only", "both"
        return Key("ones of", list(zip(self.view.palette.overlay, labels, strict=True)))


def _steps(part: Shares, whole: Shares) -> Bytes:
    """The part's share of the whole, from 0 to `STEPS` - 1. The part is overwritten."""
    np.divide(part, whole, out=part, where=whole > 0)
    part *= STEPS - 1
    return np.asarray(np.rint(part, out=part), np.uint8)
