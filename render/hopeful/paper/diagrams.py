"""The diagrams that Figures 1, 7 and 8 and the added figures share."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from hopeful.core.types import Level
from hopeful.draw.layout import natural_size
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.page import options_of
from hopeful.draw.view import View
from hopeful.scaling.tower import Tower

DETAIL = 1024
"""Pixels across the finest picture that a panel's polygons must be true to."""


def common_x(towers: Sequence[Tower], steps: int) -> tuple[int, int]:
    """Columns that hold each start, and the rows that grow from its left end."""
    spans = [tower.start.span for tower in towers]
    ends = [s.start + steps * (t.rule.gamma - 1) for s, t in zip(spans, towers, strict=True)]
    return min(span.start for span in spans) - 1, max(*ends, *(span.stop for span in spans)) + 2


def view_on(ax: Axes, tower: Tower, level: Level, **keywords: Any) -> View:
    """In the colours of the page."""
    page = options_of(ax)
    return View.of(tower, level, palette=page.palette, transparent=page.transparent, **keywords)


def draw_level(ax: Axes, tower: Tower, level: Level, **keywords: Any) -> View:
    view = view_on(ax, tower, level, **keywords)
    is_fine = view.level is None or view.cell_pixels(natural_size(view.window)) < 2
    detail = natural_size(view.window, DETAIL) if view.is_tiled and is_fine else None
    draw_view(view, ax, detail, vector=True)
    return view
