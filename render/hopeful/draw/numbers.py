"""NPY and TXT files, which hold a view's numbers and no picture."""

from pathlib import Path

import numpy as np

from hopeful.core.diagram import digit_lines
from hopeful.core.errors import InputError
from hopeful.core.types import Progress
from hopeful.draw.options import Options
from hopeful.draw.picture import Picture


def write_npy(picture: Picture, path: Path, progress: Progress) -> None:
    """The cells; or, given a size or the limit, each pixel's share of ones."""
    view, size = picture.view, picture.options.size
    _refuse_drawing(picture)
    with path.open("wb") as file:
        if size or view.level is None:
            np.save(file, view.coverage(size or picture.natural_size(), progress=progress))
        else:
            np.save(file, view.cells())


def write_txt(picture: Picture, path: Path, progress: Progress) -> None:
    _refuse_drawing(picture)
    if picture.options.size:
        raise InputError("TXT has one digit for each cell: leave out the size, or write NPY")
    path.write_bytes(digit_lines(picture.view.cells()).data)


def _refuse_drawing(picture: Picture) -> None:
    if len(picture.views) > 1:
        raise InputError("NPY and TXT hold one diagram: give one rule and one level")
    harmless = "level", "x", "y", "steps", "size", "palette"
    for name, usual in vars(Options()).items():
        if name not in harmless and getattr(picture.options, name) != usual:
            raise InputError(f"NPY and TXT hold numbers only: leave out {name}, or write a picture")
