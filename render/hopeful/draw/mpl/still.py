"""The pictures of `save` that matplotlib writes: those with axes or panels, and vector files."""

from dataclasses import replace
from pathlib import Path

from matplotlib.patches import Rectangle

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.types import Size
from hopeful.draw.layout import MARGIN_TINT, PRINT_DPI, Box, Layout, Sheet
from hopeful.draw.mpl.axes import draw_view
from hopeful.draw.mpl.lettering import inches, wrap
from hopeful.draw.mpl.look import styled
from hopeful.draw.mpl.page import Page, page_suffix
from hopeful.draw.mpl.panels import draw_panels
from hopeful.draw.palettes import hexed, mix, rgb
from hopeful.draw.picture import Picture
from hopeful.draw.view import View

SMALLEST_WITH_TEXT = 100
FINEST_VECTOR = 6000
WIDTH_WITH_PANELS = 2600
"""Pixels, when nothing else gives the size."""


def write_still(picture: Picture, path: Path) -> None:
    options = picture.options
    is_vector = page_suffix(path, options) in (".pdf", ".svg", ".eps")
    if is_vector and options.width and not (options.dpi or options.size):
        # Pixels only set its finest detail, so a poster need not be refused for their number.
        options = replace(options, dpi=min(PRINT_DPI, FINEST_VECTOR / options.width.inches))
    has_axes = options.axes or len(picture.views) > 1
    has_text = has_axes or bool(options.title)
    sheet = Sheet.of(options, _usual_size(picture, has_axes))
    limits.PAGE_PIXELS.check(sheet.size[0] * sheet.size[1])
    if has_text and options.size and min(sheet.size) < max(SMALLEST_WITH_TEXT, max(sheet.size) / 8):
        raise InputError(
            "{}x{} leaves no room for text: give a larger or squarer size".format(*sheet.size)
        )
    with styled(options):
        page = Page(options)
        page.set_layout_engine(None)
        page.set_dpi(sheet.dpi)
        page.set_size_inches(sheet.inches(options))
        if has_text:
            page.require_room()
        if has_axes:
            draw_panels(page, picture, page.get_figheight() if options.size else None)
        else:
            _without_axes(page, picture.view, sheet.size)
        page.require_legible()
    # Text is given room of its own unless there is a size, so a size would not say the same.
    page.write(path, picture.command(None if has_text else sheet.size), live_text=True)


def _usual_size(picture: Picture, has_axes: bool) -> Size:
    if len(picture.views) > 1:
        return WIDTH_WITH_PANELS, WIDTH_WITH_PANELS
    width, height = picture.natural_size()
    side = max(width, height)
    if has_axes:
        return max(width + side // 8, side // 2), height + side // 8
    return max(width, side // 2) if picture.options.title else width, height


def _without_axes(page: Page, view: View, size: Size) -> None:
    """The same margins as a plain PNG of that size has, with the title just above the window."""
    options, strip = view.options, 0
    title = page.text(0, 0, options.title, ha="center", va="center", parse_math=options.math)
    if options.title:
        wrap(title, page.get_figwidth() - page.em)
        strip = round((inches(title).height + page.em) * page.dpi)
        if not options.size:
            size = size[0], size[1] + strip
            page.set_figheight(page.get_figwidth() * size[1] / size[0])
        elif strip > size[1] / 2:
            raise page.too_narrow("the title leaves no room for the picture")
    layout, (width, height) = Layout.of(view.window, size, strip), size
    title.set_position((0.5, 1 - (layout.inner.rows.start - strip / 2) / height))

    def shares(box: Box) -> tuple[float, float, float, float]:
        across, up = box.size
        return box.columns.start / width, 1 - box.rows.stop / height, across / width, up / height

    paper, ink = rgb(view.palette.paper, view.palette.ink)
    tint = hexed(mix(paper, ink, MARGIN_TINT))
    for left, bottom, across, up in map(shares, layout.tinted(view)):
        page.add_artist(Rectangle((left, bottom), across, up, fc=tint, lw=0, zorder=-1))
    ax = page.add_axes(shares(layout.inner))
    draw_view(replace(view, options=replace(options, title="")), ax, layout.inner.size)
    ax.set_aspect("auto")
    ax.set_axis_off()
