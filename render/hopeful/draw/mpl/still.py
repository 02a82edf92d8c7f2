"""The pictures of `save` that matplotlib writes: those with axes, and vector files."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.draw.layout import MARGIN_TINT, Box, Layout, Sheet, fitted
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.keys import draw_key
from hopeful.draw.mpl.style import house_style, write_figure
from hopeful.draw.palettes import hexed, mix, rgb
from hopeful.draw.picture import Picture
from hopeful.draw.view import View

SMALLEST_WITH_TEXT = 100


def write_still(picture: Picture, path: Path) -> None:
    view, options, (width, height) = picture.view, picture.options, picture.natural_size()
    has_text = options.axes or bool(options.title)
    if has_text:
        side = max(width, height)
        width, height = max(width + side // 8, side // 2), max(height + side // 8, side // 3)
    sheet = Sheet.of(options, (width, height))
    size = sheet.size
    limits.PIXELS.check(size[0] * size[1])
    if has_text and min(size) < max(SMALLEST_WITH_TEXT, max(size) / 8):
        raise InputError(
            "{}x{} leaves no room for text: give a larger or squarer size".format(*size)
        )
    with house_style(view.palette):
        # A hair over, since matplotlib rounds the number of pixels down.
        across, up = sheet.inches(options)
        figure = Figure((across + 1e-9, up + 1e-9), sheet.dpi)
        if has_text:
            _with_text(figure, view, sheet)
        else:
            _bare(figure, view, Layout.of(view.window, size))
    write_figure(figure, path, picture.command(sheet), live_text=True)


def _with_text(figure: Figure, view: View, sheet: Sheet) -> None:
    figure.set_layout_engine("compressed")
    ax, inner = figure.add_subplot(), fitted(view.window, sheet.size)
    draw_view(view, ax, inner)
    if view.options.axes:
        draw_key(figure, ax, view, inner)
    else:
        ax.set_axis_off()


def _bare(figure: Figure, view: View, layout: Layout) -> None:
    """The same margins as a PNG of that size has."""

    def shares(box: Box) -> tuple[float, float, float, float]:
        (width, height), (across, up) = layout.size, box.size
        return box.columns.start / width, 1 - box.rows.stop / height, across / width, up / height

    paper, ink = rgb(view.palette.paper, view.palette.ink)
    tint = hexed(mix(paper, ink, MARGIN_TINT))
    for left, bottom, width, height in map(shares, layout.tinted(view)):
        figure.add_artist(Rectangle((left, bottom), width, height, fc=tint, lw=0, zorder=-1))
    ax = figure.add_axes(shares(layout.inner))
    draw_view(view, ax, layout.inner.size)
    ax.set_aspect("auto")
    ax.set_axis_off()
