"""A matplotlib figure as a file of each format, with the same bytes on every run."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hopeful.core import limits
from hopeful.core.units import POINTS_AN_INCH
from hopeful.draw.mpl.fonts import with_fonts


class Printing(NamedTuple):
    """How a figure is to be written."""

    dpi: float
    command: str = ""
    live_text: bool = False
    """Whether an SVG's text stays text. Otherwise it holds the letters' outlines."""


def write_png(figure: Figure, path: Path, how: Printing) -> None:
    text = PngInfo()
    text.add_text("Software", "hopeful")
    if how.command:
        text.add_text("Comment", how.command)
    _image(figure, how.dpi).save(path, pnginfo=text, dpi=(how.dpi, how.dpi))


def write_tiff(figure: Figure, path: Path, how: Printing) -> None:
    tags: dict[str, Any] = {"software": "hopeful", "description": how.command.encode()}
    _image(figure, how.dpi).save(path, compression="tiff_lzw", dpi=(how.dpi, how.dpi), **tags)


def write_pdf(figure: Figure, path: Path, how: Printing) -> None:
    metadata = {"Creator": "hopeful", "CreationDate": None, "Subject": how.command or None}
    path.write_bytes(_saved(figure, "pdf", how.dpi, metadata=metadata))


def write_svg(figure: Figure, path: Path, how: Printing) -> None:
    metadata = {"Creator": "hopeful", "Date": None, "Description": how.command or None}
    fonts = "none" if how.live_text else "path"
    with mpl.rc_context({"svg.hashsalt": "hopeful", "svg.fonttype": fonts}):
        svg = _saved(figure, "svg", how.dpi, metadata=metadata).decode()
    svg = re.sub(r'(?<=<path d=")[^"]*', _shortened, svg)
    path.write_bytes((with_fonts(svg) if how.live_text else svg).encode())


def write_eps(figure: Figure, path: Path, how: Printing) -> None:
    # A bounding box is whole points. Rounding it up could add 0.35 mm; this changes 0.18 at most.
    with _whole(figure, POINTS_AN_INCH, -1e-9):
        eps = _saved(figure, "eps", how.dpi, metadata={"Creator": "hopeful"})
    # A line of the header holds 255 bytes.
    lines = re.findall(rf"[^\r\n]{{1,{240 if how.command.isascii() else 60}}}", how.command)
    title = "%%Title: " + "\n%%+ ".join(lines)
    path.write_bytes(re.sub(rb"%%CreationDate:.*", lambda _: title.encode(), eps, count=1))


WRITERS: dict[str, Callable[[Figure, Path, Printing], None]] = {
    ".png": write_png,
    ".tif": write_tiff,
    ".tiff": write_tiff,
    ".pdf": write_pdf,
    ".svg": write_svg,
    ".eps": write_eps,
}


def _shortened(outline: re.Match[str]) -> str:
    """A thousandth of a point is fine enough, and a level or upright edge needs one number."""
    commands, x, y = [], "", ""
    for command in re.sub(r"(?<=\.\d{3})\d+", "", outline[0]).splitlines():
        letter, *numbers = command.split() or [""]
        if letter == "L" and numbers[0] == x:
            commands.append(f"V{numbers[1]}")
        elif letter == "L" and numbers[1] == y:
            commands.append(f"H{numbers[0]}")
        else:
            commands.append(letter + " ".join(numbers) + "\n" * (letter == "z"))
        x, y = numbers[-2:] or ("", "")
    return "".join(commands)


def _saved(figure: Figure, form: str, dpi: float, **more: Any) -> bytes:
    figure.savefig(file := BytesIO(), format=form, dpi=dpi, **more)
    return file.getvalue()


def _image(figure: Figure, dpi: float) -> Image.Image:
    """With an alpha channel only if something is clear, since some publishers refuse one."""
    # A hair over, since matplotlib rounds the number of pixels down.
    with _whole(figure, dpi, 1e-9) as size:
        limits.PAGE_PIXELS.check(size[0] * size[1])
        image = Image.frombuffer("RGBA", size, _saved(figure, "raw", dpi), "raw", "RGBA", 0, 1)
    is_opaque = image.getchannel("A").getextrema() == (255, 255)
    return image.convert("RGB") if is_opaque else image


@contextmanager
def _whole(figure: Figure, units_an_inch: float, hair: float) -> Iterator[tuple[int, int]]:
    """For a while the figure is a whole number of pixels, or points, each way."""
    inches = figure.get_size_inches()
    width, height = (max(1, round(side * units_an_inch)) for side in inches)
    figure.set_size_inches(width / units_an_inch + hair, height / units_an_inch + hair, False)
    try:
        yield width, height
    finally:
        figure.set_size_inches(inches[0], inches[1], forward=False)
