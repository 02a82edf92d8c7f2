"""One look for everything that matplotlib draws, and files that are the same on every run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib.figure import Figure

from hopeful.core.files import atomic, suffix_of
from hopeful.core.types import FilePath
from hopeful.draw.palettes import LIGHT, Palette

PAGE_WIDTH = 6.5
"""Inches: a journal's text width."""

FIGURE_SUFFIXES = ".png", ".pdf", ".svg"


@contextmanager
def house_style(palette: Palette = LIGHT) -> Iterator[None]:
    settings: dict[str, Any] = {
        "font.family": ["STIXGeneral", "DejaVu Sans"],
        "mathtext.fontset": "stix",
        "font.size": 9,
        "axes.titlesize": 9.5,
        "axes.titlepad": 4,
        "axes.labelpad": 2,
        "axes.linewidth": 0.5,
        "legend.frameon": False,
        "legend.fontsize": 8.5,
    }
    settings |= dict.fromkeys(("figure.facecolor", "axes.facecolor"), palette.paper)
    settings |= dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor"), palette.text)
    for tick in ("xtick", "ytick"):
        settings |= {f"{tick}.color": palette.text, f"{tick}.labelsize": 8}
        settings |= {f"{tick}.major.{k}": v for k, v in (("width", 0.5), ("size", 2), ("pad", 2))}
    with mpl.style.context(["default", settings]):
        yield


def save_drawing(path: FilePath, draw: Callable[[Figure], object], height: float = 4.8) -> None:
    """Write a page-wide figure that `draw` fills, trimmed to what it drew."""
    suffix_of(path, FIGURE_SUFFIXES)
    with atomic(path) as scratch, house_style():
        draw(figure := page(height))
        write_figure(figure, scratch, bbox_inches="tight", pad_inches=0.05)


def page(height: float, width: float = PAGE_WIDTH) -> Figure:
    return Figure((width, height), dpi=300, layout="constrained")


def write_figure(
    figure: Figure, path: Path, command: str = "", live_text: bool = False, **options: Any
) -> None:
    """Write by suffix. SVG carries its letters' outlines, unless `live_text` keeps them text."""
    suffix = path.suffix.lower()
    metadata = {
        ".png": {"Software": "hopeful", "Comment": command or None},
        ".pdf": {"Creator": "hopeful", "CreationDate": None, "Subject": command or None},
        ".svg": {"Creator": "hopeful", "Date": None, "Description": command or None},
    }[suffix]
    settings: dict[Any, Any] = {
        "pdf.fonttype": 42,
        "svg.hashsalt": "hopeful",
        "svg.fonttype": "none" if live_text else "path",
        "path.simplify": False,
    }
    with house_style(), mpl.rc_context(settings):
        figure.savefig(path, dpi=figure.dpi, metadata=metadata, **options)
