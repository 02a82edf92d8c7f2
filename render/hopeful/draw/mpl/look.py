"""The type and colours of a page, which follow its options."""

from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Self

import matplotlib as mpl
import matplotlib.style

from hopeful.draw.mpl.fonts import font_settings
from hopeful.draw.options import Options
from hopeful.draw.palettes import MONO, Palette, hexed, lightness, mix, rgb

FONT_SIZE = 9.0
SMALL = 0.85
"""The share of the font size that ticks and notes have."""


class Inks(NamedTuple):
    """Colours for what is not a diagram. With the mono palette each is a grey of its own."""

    paper: str
    ink: str
    text: str
    accent: str
    pale_ink: str
    grid: str
    green: str
    pale_green: str
    blue: str
    purple: str
    cross: str
    """For thin marks on pale cells."""

    @classmethod
    def of(cls, palette: Palette) -> Self:
        paper, ink, text = rgb(palette.paper, palette.ink, palette.text)
        pale_ink, grid = hexed(mix(paper, ink, 0.24)), hexed(mix(paper, text, 0.4))
        if palette == MONO:
            pale_ink, hues = "#dedede", ("#777777", "#d8d8d8", "#b0b0b0", "#444444", "#000000")
        elif lightness(paper) > 128:
            hues = "#2e9e6b", "#b5e3c9", "#8cc3f0", "#5e3c99", "#e8710a"
        else:
            hues = "#4cc79a", "#1d5240", "#3a6ea5", "#8a63d2", "#ffd21f"
        return cls(palette.paper, palette.ink, palette.text, palette.accent, pale_ink, grid, *hues)

    @staticmethod
    def on(colour: str) -> str:
        """Black or white, whichever can be read on `colour`."""
        return "#000000" if lightness(rgb(colour)[0]) > 140 else "#ffffff"


def styled(options: Options) -> AbstractContextManager[None]:
    """Whatever is drawn inside has our look, and none of the user's matplotlib settings."""
    return mpl.style.context(["default", settings_of(options)])


def settings_of(options: Options) -> dict[Any, Any]:
    inks, size = Inks.of(options.palette), options.font_size or FONT_SIZE
    settings: dict[str, Any] = font_settings(options.font) | {
        "font.size": size,
        "axes.titlesize": size,
        "axes.titlepad": 0.7 * size,
        "axes.titley": 1.0,
        "axes.labelpad": 0.22 * size,
        "axes.linewidth": 0.5,
        "figure.titlesize": size,
        "figure.labelsize": size,
        "grid.color": inks.grid,
        "hatch.color": inks.text,
        "hatch.linewidth": 0.4,
        "legend.frameon": False,
        "lines.markersize": 0.6 * size,
        "legend.fontsize": size,
        "patch.edgecolor": inks.text,
        "path.simplify": False,
    }
    backgrounds = "figure.facecolor", "figure.edgecolor", "axes.facecolor"
    settings |= dict.fromkeys(backgrounds, "none" if options.transparent else inks.paper)
    settings |= dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor"), inks.text)
    for tick in ("xtick", "ytick"):
        settings |= {f"{tick}.color": inks.text, f"{tick}.labelsize": SMALL * size}
        major = {"width": 0.5, "size": 0.22 * size, "pad": 0.28 * size}
        settings |= {f"{tick}.major.{name}": value for name, value in major.items()}
    return settings
