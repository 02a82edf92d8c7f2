"""A matplotlib image that is never resampled."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.artist import allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.image import AxesImage
from matplotlib.transforms import Affine2D, Bbox

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.core.units import POINTS_AN_INCH
from hopeful.core.window import Interval, Window
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.layout import PRINT_DPI, fitted
from hopeful.draw.mpl.shapes import collections
from hopeful.draw.raster.paint import paint
from hopeful.draw.vector.layers import Layer, layers
from hopeful.draw.view import View


class LiveImage(AxesImage):
    """An image that paints exactly the pixels it covers, each time it is drawn.

    Resampling a fixed image would drop one-cell features or blur them. A PDF, SVG or EPS gets
    polygons if they can draw it, and otherwise pixels: those of `detail`, or enough for print.
    """

    def __init__(self, ax: Axes, view: View, scale: AxisScale, detail: Size | None = None) -> None:
        across, up = scale.limits(view.window)
        super().__init__(ax, origin="lower", interpolation="none", extent=(*across, *up))
        self.view, self.scale, self.detail, self._ax = view, scale, detail, ax
        self._last: dict[str, tuple[tuple[Window, Size], Any]] = {}
        # Nothing is painted before it is drawn, but matplotlib wants an array.
        self.set_data(np.zeros((1, 1, 4), np.uint8))

    def get_array(self) -> Any:
        """The pixels at the axes' present size."""
        room = int(self._ax.bbox.width) + 1, int(self._ax.bbox.height) + 1
        return np.ma.asarray(self._pixels(self.view.window, fitted(self.view.window, room)))

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        window = self._visible_window()
        # Under layers that are partly clear, the ones beneath would show.
        if window and self.get_visible() and _is_vector(renderer) and self.get_alpha() in (None, 1):
            size = self._size(window, renderer, renderer.get_image_magnification())
            if (found := self._layers(window, size)) is not None:
                for shapes in collections(self._ax, found, self.scale, window):
                    shapes.set_figure(self._ax.figure)
                    shapes.set_clip_box(self._ax.bbox)
                    shapes.draw(renderer)
                return
        super().draw(renderer)

    def make_image(
        self, renderer: RendererBase, magnification: float = 1.0, unsampled: bool = False
    ) -> tuple[Any, float, float, Any]:
        if (window := self._visible_window()) is None:
            return None, 0, 0, None
        box, size = self._box(window), self._size(window, renderer, magnification)
        flip_x, flip_y = (-1 if side < 0 else 1 for side in box.size)
        pixels = self._pixels(window, size)[::flip_y, ::flip_x].copy()
        # A back end that scales the image itself also applies the opacity.
        if not unsampled and (opacity := self.get_alpha()) is not None:
            pixels[..., 3] = pixels[..., 3] * opacity
        left, bottom = box.min if _is_vector(renderer) else np.rint(box.min)
        return pixels, left, bottom, Affine2D().scale(*np.abs(box.size) / size)

    def _visible_window(self) -> Window | None:
        sides, window = [], self.view.window
        for axis, shown, own in (
            (0, self._ax.get_xlim(), window.x),
            (1, self._ax.get_ylim(), window.y),
        ):
            low, high = (self.scale.exact(axis, end) for end in sorted(shown))
            # Limits that differ from the window's only by rounding are the window's.
            slack = own.length / 10**9
            low = own.low if low < own.low + slack else low
            sides.append(Interval(low, own.high if high > own.high - slack else high))
        return Window(*sides) if all(side.length > 0 for side in sides) else None

    def _box(self, window: Window) -> Bbox:
        return Bbox(self._ax.transData.transform(np.transpose(self.scale.limits(window))))

    def _size(self, window: Window, renderer: RendererBase, magnification: float) -> Size:
        corners = self._box(window).get_points()
        if _is_vector(renderer):
            if self.detail:
                return fitted(window, self.detail)
            magnification = max(renderer.get_image_magnification(), PRINT_DPI / POINTS_AN_INCH)
        width, height = np.abs(np.diff(np.rint(corners * magnification), axis=0))[0]
        return max(1, int(width)), max(1, int(height))

    def _pixels(self, window: Window, size: Size) -> Bytes:
        """Red, green, blue and alpha, with row 0 lowest."""
        if self._last.get("pixels", (None,))[0] != (window, size):
            image = paint(replace(self.view, window=window), size).image().convert("RGBA")
            self._last["pixels"] = (window, size), np.asarray(image)[::-1]
        return np.asarray(self._last["pixels"][1])

    def _layers(self, window: Window, size: Size) -> list[Layer] | None:
        if self._last.get("layers", (None,))[0] != (window, size):
            self._last["layers"] = (window, size), layers(replace(self.view, window=window), size)
        found: list[Layer] | None = self._last["layers"][1]
        return found


def _is_vector(renderer: RendererBase) -> bool:
    return renderer.option_scale_image()
