"""A diagram on axes, ready for points that are given exactly."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, Self

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from hopeful.core.window import Point, Window
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.page import Page, inks_of, options_of
from hopeful.draw.view import View
from hopeful.scaling.tower import Tower

FARTHEST = 1000
"""Window widths. What lies further off is drawn at that distance, in its true direction."""


class StarMap(NamedTuple):
    ax: Axes
    window: Window
    frame: AxisScale
    image: Artist

    @classmethod
    def draw(
        cls, ax: Axes, tower: Tower, level: int | None, window: Window, rings: bool = False
    ) -> Self:
        """With `rings` round its stars; or else pale, so that what is drawn on it stands out."""
        options = options_of(ax)
        palette = options.palette if rings else replace(options.palette, ink=inks_of(ax).pale_ink)
        look = {"palette": palette, "transparent": options.transparent, "stars": rings}
        view = View.of(tower, level, x=window.x, y=window.y, **look)
        frame = (AxisScale.of if isinstance(ax.figure, Page) else AxisScale.for_scripts)(window)
        return cls(ax, window, frame, draw_view(view, ax, frame=frame))

    def place(self, point: Point) -> tuple[float, float]:
        (x, y), (centre_x, centre_y) = point, self.window.centre
        reach = FARTHEST * max(self.window.x.length, self.window.y.length)
        if (away := max(abs(x - centre_x), abs(y - centre_y))) > reach:
            x, y = (c + (p - c) * reach / away for p, c in ((x, centre_x), (y, centre_y)))
        return self.frame.shown(0, x), self.frame.shown(1, y)

    def dots(self, points: Iterable[Point], **style: Any) -> Line2D:
        places = np.reshape([self.place(point) for point in points], (-1, 2))
        plain: dict[str, Any] = {"ls": "", "marker": "o", "mew": 0, "zorder": 4}
        return self.ax.add_line(Line2D(places[:, 0], places[:, 1], **plain | style))

    def lines(self, paths: Iterable[Iterable[Point]], **style: Any) -> LineCollection:
        lines = LineCollection([list(map(self.place, path)) for path in paths], **style)
        self.ax.add_collection(lines, autolim=False)
        return lines


def map_height(page: Page, window: Window) -> float:
    """Inches for a titled map across the page, with its labels."""
    width = page.get_figwidth() - 3.5 * page.em
    inner = min(max(width / float(window.aspect), 3 * page.em), width)
    return inner + (4.8 + 1.2 * len(AxisScale.of(window).notes())) * page.em


def dot_size(ax: Axes, count: int, largest: float) -> float:
    """Points across, for so many dots on a page."""
    room = 72 * ax.figure.bbox.width / ax.figure.dpi / max(1, count) ** 0.5
    return float(np.clip(room / 14, 0.8, largest))
