"""The gallery's work, in pieces that can each be done by another process."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import hopeful
from hopeful.draw.palettes import Palette
from hopeful.paper.marks import MARK, add_mark
from hopeful.paper.parameters import Request

if TYPE_CHECKING:
    from hopeful.draw.mpl.page import Page

EXTRAS = "rescale.gif", "zoom.gif", "explorer.html"
LAST_LEVEL, ZOOM_SIZE = 3, "640x360"
"""Less than usual, to keep the gallery small."""


def run(job: Callable[[], str]) -> str:
    return job()


def draw(request: Request) -> "Page":
    from hopeful.draw.mpl.page import new_page

    try:
        # The tests have measured the text of a figure that is left as it is.
        with new_page(request.asked, is_known_to_fit=request.is_default) as page:
            page.notes = import_module(request.entry.module).draw(page, **request.keywords)
    except hopeful.InputError as error:
        raise type(error)(f"figure {request.entry.name}: {error}") from None
    return page


def write_figure(request: Request, commands: dict[Path, str]) -> str:
    """Write it to each path, and return its notes."""
    page = draw(request)
    for path, command in commands.items():
        page.write(path, command or MARK)
    return page.notes


def write_extra(path: Path, palette: Palette) -> str:
    if path.name == "rescale.gif":
        hopeful.animate.rescale(hopeful.Tower(), path, level=LAST_LEVEL, palette=palette)
    elif path.name == "zoom.gif":
        tower = hopeful.Tower("0,1", "step")
        hopeful.animate.zoom(tower, path, at=(1, 2), loop=True, size=ZOOM_SIZE, palette=palette)
    else:
        # Unless it is told otherwise, the page follows the reader's choice of light or dark.
        chosen = "auto" if palette.name == "light" else palette
        hopeful.explore(hopeful.Tower(), path, palette=chosen)
    add_mark(path)
    return ""


def theorem_report() -> str:
    return str(hopeful.check())
