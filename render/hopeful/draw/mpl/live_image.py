"""A matplotlib image that is never resampled."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.image import AxesImage
from matplotlib.transforms import IdentityTransform

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.core.window import Interval, Window
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.raster.canvas import as_image
from hopeful.draw.raster.ink import paint
from hopeful.draw.view import View


class LiveImage(AxesImage):
    """An image that paints exactly the pixels it covers, each time it is drawn.

    Resampling a fixed image would drop one-cell features or blur them. An `endless` image
    follows the axes beyond the view's window.
    """

    def __init__(self, ax: Axes, view: View, frame: AxisScale, endless: bool = False) -> None:
        across, up = frame.limits(view.window)
        super().__init__(ax, origin="lower", interpolation="nearest", extent=(*across, *up))
        self.view, self.frame, self.endless, self._ax = view, frame, endless, ax
        self._painted: tuple[View, Size] | None = None
        self._pixels(view, view.fitted((int(ax.bbox.width) + 1, int(ax.bbox.height) + 1)))

    def visible_window(self) -> Window | None:
        sides = []
        for axis, (shown, own) in enumerate(
            ((self._ax.get_xlim(), self.view.window.x), (self._ax.get_ylim(), self.view.window.y))
        ):
            low, high = (self.frame.exact(axis, end) for end in sorted(shown))
            if not self.endless:
                low, high = max(low, own.low), min(high, own.high)
            sides.append(Interval(max(low, Fraction(0)) if axis else low, high))
        return Window(*sides) if all(side.length > 0 for side in sides) else None

    def make_image(
        self, renderer: RendererBase, magnification: float = 1.0, unsampled: bool = False
    ) -> tuple[Any, float, float, Any]:
        if (window := self.visible_window()) is None:
            return None, 0, 0, None
        corners = self._ax.transData.transform(np.transpose(self.frame.limits(window)))
        corners = np.rint(corners * magnification)
        width, height = (max(1, int(abs(side))) for side in corners[1] - corners[0])
        pixels = self._pixels(replace(self.view, window=window), (width, height))
        flip_x, flip_y = (-1 if reverse else 1 for reverse in corners[1] < corners[0])
        left, bottom = corners.min(axis=0) / magnification
        return pixels[::flip_y, ::flip_x].copy(), left, bottom, IdentityTransform()

    def _pixels(self, view: View, size: Size) -> Bytes:
        """Red, green, blue and alpha, with row 0 lowest."""
        if self._painted != (view, size):
            self._rgba = np.asarray(as_image(paint(view, size)).convert("RGBA"))[::-1]
            if self._painted is None:
                self.set_data(self._rgba)
            self._painted = view, size
        return self._rgba
