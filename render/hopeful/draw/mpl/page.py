"""A page: a matplotlib figure with the width, type and colours that were asked for."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from hopeful.core.errors import InputError, instance_of
from hopeful.core.files import atomic, suffix_of
from hopeful.core.types import FilePath
from hopeful.core.units import POINTS_AN_INCH
from hopeful.draw.layout import PAGE_WIDTH, PRINT_DPI
from hopeful.draw.mpl.lettering import crowding
from hopeful.draw.mpl.look import FONT_SIZE, Inks, settings_of, styled
from hopeful.draw.mpl.true_type import keep_from_type_3
from hopeful.draw.mpl.writers import WRITERS, Printing
from hopeful.draw.options import Options

USUAL_DPI, SCREEN_DPI = 300, 150
FEWEST_EMS = 12
"""The narrowest page that has text, in units of the font size."""


class Page(Figure):
    """Its width is fixed. Whoever fills it sets its height, and is inside `styled(options)`."""

    def __init__(self, options: Options) -> None:
        self.options, self.inks = options, Inks.of(options.palette)
        self.notes = ""
        """For a figure of the gallery: what it shows, and the choices that were made."""
        self.font_size = options.font_size or FONT_SIZE
        width = options.width.inches if options.width else PAGE_WIDTH
        dpi = options.dpi or (PRINT_DPI if options.width else USUAL_DPI)
        super().__init__((width, 0.75 * width), dpi, layout="constrained")
        keep_from_type_3(self)

    @property
    def em(self) -> float:
        """The font size, in inches."""
        return self.font_size / POINTS_AN_INCH

    @property
    def ems(self) -> float:
        """The width, in units of the font size: 52 by default, and 30 at 85 mm and 8 pt."""
        return self.get_figwidth() / self.em

    def columns(self, panels: int, least_ems: float) -> int:
        """How many panels of that width go in a row, so that the rows are about as full."""
        rows = -(-panels // max(1, int(self.ems / least_ems)))
        return -(-panels // rows)

    def too_narrow(self, cause: str) -> InputError:
        size, width = self.options.size, self.options.width or f"{self.get_figwidth():.3g}in"
        page = "a picture of {}x{}".format(*size) if size else f"a page {width} wide"
        remedy = "a squarer size, a larger width" if size else "a larger width"
        return InputError(
            f"{page} is too small for {self.font_size:g} pt type ({cause}): "
            f"give {remedy} or a smaller font size"
        )

    def require_room(self) -> None:
        if self.ems < FEWEST_EMS:
            raise self.too_narrow(f"it needs {FEWEST_EMS * self.em * 25.4:.0f}mm at least")

    def require_legible(self) -> None:
        """Refuse it if text is clipped or overlaps."""
        if cause := crowding(self):
            raise self.too_narrow(cause)

    def write(self, path: Path, command: str = "", live_text: bool = False) -> None:
        """Straight to `path`, in the format that its suffix names."""
        writer = WRITERS[page_suffix(path, self.options)]
        with styled(self.options):
            writer(self, path, Printing(self.dpi, command, live_text))

    def draw(self, renderer: RendererBase) -> None:
        # Ticks and formulas are made as they are drawn, and look up their fonts then.
        with mpl.rc_context(settings_of(self.options)):
            super().draw(renderer)

    def savefig(self, fname: Any, **keywords: Any) -> None:
        # A user's standing "tight" would change the width.
        with mpl.rc_context({"savefig.bbox": None}):
            super().savefig(fname, **keywords)

    def _repr_png_(self) -> bytes:
        # A notebook shows a plain figure only once pyplot has been used.
        self.savefig(file := BytesIO(), format="png", dpi=SCREEN_DPI)
        return file.getvalue()


@contextmanager
def new_page(options: Options, is_known_to_fit: bool = False) -> Iterator[Page]:
    """A page to fill inside the block, which is refused if its text does not fit."""
    with styled(options):
        page = Page(options)
        page.require_room()
        yield page
        if not is_known_to_fit:
            page.require_legible()


def save_drawing(
    path: FilePath,
    draw: Callable[[Page], object],
    options: Options | None = None,
    command: str = "",
    inputs: Iterable[FilePath | None] = (),
) -> Path:
    """Write a page that `draw` fills. A bad path or option is refused before it is called."""
    options = options or Options()
    page_suffix(path, options)
    with atomic(path, inputs) as scratch:
        with new_page(options) as page:
            draw(page)
        page.write(scratch, command)
    return Path(path)


def save_plot(figure: Figure, path: FilePath) -> Path:
    """Write any matplotlib figure as a publisher wants it.

    The file has the figure's own size, no Type 3 font, and the same bytes on every run.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
        One of ours, or your own. Pixels are at its dpi if it is ours, and otherwise at 600 dpi.
    path : str or Path
        Its suffix names the format: PNG, TIFF, PDF, SVG or EPS.

    Returns
    -------
    Path
        The file, which appears whole or not at all.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from hopeful import Tower, plot
    >>> image = plot(Tower(), Figure((3.5, 2.5)).subplots(), steps=8)
    >>> save_plot(image.figure, "mine.pdf").name
    'mine.pdf'
    """
    instance_of("figure", figure, Figure, "a matplotlib figure")
    suffix = page_suffix(path, options_of(figure))
    keep_from_type_3(figure)
    with atomic(path) as scratch, mpl.rc_context({"savefig.bbox": None}):
        dpi = figure.dpi if isinstance(figure, Page) else PRINT_DPI
        WRITERS[suffix](figure, scratch, Printing(dpi))
    return Path(path)


def page_suffix(path: FilePath, options: Options) -> str:
    suffix = suffix_of(path, WRITERS)
    if suffix == ".eps" and options.transparent:
        raise InputError("EPS has no transparency: leave out transparent, or write PDF, SVG or PNG")
    return suffix


def options_of(drawn: Figure | Axes) -> Options:
    """Those of the page that it is on, or the defaults on a user's own figure."""
    figure = drawn.figure
    return figure.options if isinstance(figure, Page) else Options()


def inks_of(ax: Axes) -> Inks:
    return Inks.of(options_of(ax).palette)
