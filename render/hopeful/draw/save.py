"""Writing one picture, in the format that its suffix names."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path

from hopeful.core.files import atomic, suffix_of
from hopeful.core.keywords import takes
from hopeful.core.level_lists import Levels
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds
from hopeful.draw.layout import natural_size
from hopeful.draw.numbers import write_npy, write_txt
from hopeful.draw.options import MarkLike, Options
from hopeful.draw.palettes import Palette
from hopeful.draw.picture import Maker, Picture, Sources
from hopeful.draw.raster.canvas import Canvas
from hopeful.draw.raster.writers import write_png, write_tiff
from hopeful.draw.vector.tikz import write_tikz
from hopeful.draw.view import Source, View
from hopeful.scaling.tower import Tower

Writer = Callable[[Picture, Path, Progress], None]


def _typeset(picture: Picture, path: Path, progress: Progress) -> None:
    from hopeful.draw.mpl.still import write_still

    write_still(picture, path)


def _unless_typeset(writer: Writer) -> Writer:
    return lambda picture, *more: (_typeset if picture.needs_typesetting else writer)(
        picture, *more
    )


WRITERS: dict[str, Writer] = {
    ".png": _unless_typeset(write_png),
    ".tif": _unless_typeset(write_tiff),
    ".tiff": _unless_typeset(write_tiff),
    ".pdf": _typeset,
    ".svg": _typeset,
    ".eps": _typeset,
    ".tex": write_tikz,
    ".npy": write_npy,
    ".txt": write_txt,
}


@takes(Options)
def save(
    source: Sources,
    path: FilePath,
    *,
    level: Levels = 0,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | str | None = None,
    palette: Palette | str = "light",
    colour: str = "plain",
    overlay: int | None = None,
    stars: bool = False,
    mark: Iterable[MarkLike] = (),
    title: str = "",
    math: bool = False,
    axes: bool = False,
    width: str | None = None,
    font_size: float | None = None,
    font: str | None = None,
    dpi: float | None = None,
    transparent: bool = False,
    progress: Progress = silent,
) -> Path:
    """Write a diagram, or a level of a tower, as a picture or as numbers.

    Parameters
    ----------
    source : Tower, Diagram, or a list of them
        A list gives a row of panels for each.
    path : str or Path
        Its suffix names the format: PNG, TIFF, PDF, SVG, EPS, TikZ (``.tex``), NPY or TXT.
    {options}
    progress : callable
        Called with the work done so far and the work in all.

    Returns
    -------
    Path
        The file, which appears whole or not at all.

    Examples
    --------
    >>> from hopeful import Tower
    >>> save(Tower("0,1", "step"), "limit.png", level="limit", width="85mm", dpi=300).name
    'limit.png'
    """
    options, writer = Options.of(locals()), WRITERS[suffix_of(path, WRITERS)]
    picture = Picture.of(source, options, Maker(save, "render"), path)
    with atomic(path, picture.inputs) as scratch:
        writer(picture, scratch, progress)
    return Path(path)


def notebook_png(source: Source) -> bytes:
    """A diagram's cells, or a tower's limit if it has one."""
    has_limit = isinstance(source, Tower) and source.has_limit
    view, file = View.of(source, level=None if has_limit else 0), BytesIO()
    Canvas(view, natural_size(view.window, 800)).image().save(file, "png")
    return file.getvalue()
