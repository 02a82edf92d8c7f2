"""A picture's views as labelled panels with axes, and one key for them all."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from matplotlib.axes import Axes

from hopeful.core.types import Size
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.colouring import colouring_of
from hopeful.draw.colouring.base import Key
from hopeful.draw.colouring.birth import BIRTH_LEVELS
from hopeful.draw.mpl.axes import draw_diagram, label_axes
from hopeful.draw.mpl.grid import arrange, in_rows, label_outer, panels
from hopeful.draw.mpl.keys import page_key
from hopeful.draw.mpl.page import Page
from hopeful.draw.picture import Picture
from hopeful.draw.view import View

NARROWEST_PANEL = 9.5
"""In ems, with its share of the labels."""


def draw_panels(page: Page, picture: Picture, height: float | None) -> None:
    """`height`, in inches, fixes the page's."""
    views, options = picture.views, picture.options
    axes, notes = panels(page, len(views)), dict[str, None]()
    is_shared = len({view.window for view in views}) == 1
    for ax, view in zip(axes, views, strict=True):
        scale = AxisScale.of(view.window)
        label_axes(ax, scale, view.window)
        if is_shared:
            notes |= dict.fromkeys(_explain_axes(page, ax, scale, len(views) > 1))
        if len(views) > 1:
            ax.set_title(picture.panel_name(view))
    rows = _rows(page, axes, len(picture.panels[0]), height)
    if is_shared:
        label_outer(rows)

    # Colours by birth depend on the panels' size, and the key takes some of their room.
    deepest = max(views, key=lambda view: inf if view.level is None else view.level)
    key: Key | None = None
    for _ in range(3):
        shown = page_key(_for_all(key, deepest, views)) if key else None
        arrange(page, rows, options.title, shown, [*notes], height=height, math=options.math)
        earlier, key = key, colouring_of(deepest, _pixels(axes[0])).key()
        if key == earlier:
            break
    for ax, view in zip(axes, views, strict=True):
        is_coarser = view.level != deepest.level
        drawn = _in_colours_of(key, view) if key and key.is_scale and is_coarser else view
        draw_diagram(drawn, ax, _pixels(ax), AxisScale.of(view.window))


def _rows(page: Page, axes: list[Axes], levels: int, height: float | None) -> list[Sequence[Axes]]:
    """Each source begins a row, unless each has one panel, or only a column for each fits."""
    group = levels if levels > 1 else len(axes)

    def rows(columns: int) -> list[Sequence[Axes]]:
        return [row for some in in_rows(axes, group) for row in in_rows(some, columns)]

    def panel_width(columns: int) -> float:
        room = (height or inf) / len(rows(columns)) - 3 * page.em
        return min(page.get_figwidth() / columns - page.em, room / axes[0].get_data_ratio())

    most = page.columns(group, NARROWEST_PANEL)
    if height:
        return rows(max(range(page.columns(group, 7), 0, -1), key=panel_width))
    if most < group and len(axes) // group in range(2, int(page.ems / NARROWEST_PANEL) + 1):
        return list(zip(*in_rows(axes, group), strict=True))
    # Panels much wider than they are tall are better one above another.
    return rows(1 if axes[0].get_data_ratio() < 0.25 else most)


def _explain_axes(page: Page, ax: Axes, scale: AxisScale, is_small: bool) -> list[str]:
    """Lines for the foot of the page, which say what the axes of a deep window count."""
    lines, labels = [], [scale.label(0), scale.label(1)]
    is_small = is_small or not 0.5 < ax.get_data_ratio() < 2 or page.ems < 25
    for axis, name, label in zip((ax.xaxis, ax.yaxis), "xy", labels, strict=True):
        is_moved = is_small and label != f"${name}$"
        axis.set_label_text(f"${name}'$" if is_moved else label)
        if is_moved:
            lines.append(f"${name}' = {label[1:]}")
    return lines + scale.notes(int(1.4 * page.ems))


def _pixels(ax: Axes) -> Size:
    return max(1, round(ax.bbox.width)), max(1, round(ax.bbox.height))


def _for_all(key: Key, deepest: View, views: list[View]) -> Key:
    """A key that names one panel's level would be false of the others."""
    if all(view.level == deepest.level for view in views):
        return key
    own, each = f"{deepest.level_name} only", "the panel's level only"
    return key._replace(entries=[(c, each if text == own else text) for c, text in key.entries])


def _in_colours_of(key: Key, view: View) -> View:
    """By itself a level spreads all the colours over its own births. Here it takes the key's."""
    colours, level = [colour for colour, _ in key.entries], view.level or 1
    oldest = int(key.entries[0][1].lstrip("≤"))
    if level >= oldest + len(colours) - 1:
        return view
    born = range(max(0, level - BIRTH_LEVELS) + 1, level + 1)
    births = tuple(colours[max(0, each - oldest)] for each in born)
    return view.changed(palette=replace(view.palette, births=births))
