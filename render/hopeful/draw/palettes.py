"""Colours. Whatever must be told apart differs in lightness, so it survives colour blindness."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.errors import one_of

Colours = NDArray[np.float64]
"""Red, green and blue from 0 to 255, along the last axis."""


@dataclass(frozen=True)
class Palette:
    name: str
    paper: str
    """Zeros and margins."""
    ink: str
    """Ones."""
    text: str
    accent: str
    """Stars."""
    births: tuple[str, ...]
    """Triangles, from old to new. The very oldest have the paper's colour."""
    birth_ink: str
    """The ones around them."""
    overlay: tuple[str, str, str]
    """Ones of the coarse level alone, of the fine level alone, and of both."""


LIGHT = Palette(
    name="light",
    paper="#ffffff",
    ink="#17335c",
    text="#1a1a1a",
    accent="#f5821f",
    births=("#ffe28a", "#fdb045", "#f2764b", "#d9487b", "#a64ca6"),
    birth_ink="#17335c",
    overlay=("#ffd21f", "#6db6f2", "#1c4c85"),
)
DARK = Palette(
    name="dark",
    paper="#0b1020",
    ink="#4585cc",
    text="#e8ecf4",
    accent="#ffd21f",
    births=("#2a9db5", "#4cc79a", "#a5de6a", "#f5e85c", "#fffbe0"),
    birth_ink="#24356f",
    overlay=("#ffd21f", "#5aa7ee", "#27508a"),
)
MONO = Palette(
    name="mono",
    paper="#ffffff",
    ink="#000000",
    text="#000000",
    accent="#999999",
    births=("#c4c4c4", "#777777"),
    birth_ink="#000000",
    overlay=("#cccccc", "#808080", "#000000"),
)
GOLD = Palette(
    name="gold",
    paper="#14100c",
    ink="#f0b840",
    text="#f4ede0",
    accent="#1f5fd6",
    births=("#d9622b", "#f0902f", "#f7bd4a", "#ffe28a", "#ffffff"),
    birth_ink="#453019",
    overlay=("#ffe680", "#3d9cff", "#7a5c20"),
)
PALETTES = {palette.name: palette for palette in (LIGHT, DARK, MONO, GOLD)}


def as_palette(palette: Palette | str) -> Palette:
    if isinstance(palette, Palette):
        return palette
    return PALETTES[one_of("palette", palette, PALETTES)]


def rgb(*colours: str) -> Colours:
    """One row for each colour."""
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], float)


def hexed(colour: Colours) -> str:
    return "#" + as_bytes(colour).tobytes().hex()


def as_bytes(colours: Colours) -> Bytes:
    return np.rint(colours).astype(np.uint8)


def mix(first: Colours, second: Colours, share: ArrayLike) -> Colours:
    """`first` where `share` is 0, and `second` where it is 1."""
    return np.asarray(first + (second - first) * np.expand_dims(share, -1), np.float64)


def along(stops: tuple[str, ...], places: ArrayLike) -> Colours:
    """The colours at `places`, from 0 to 1, on a gradient through `stops`."""
    spots = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(np.asarray(places), spots, part) for part in rgb(*stops).T], -1)


def shade_table(zeros: Colours, ones: Colours, shades: int) -> Bytes:
    """`[k * shades + s]`: the colour s steps of the way from `zeros[k]` to `ones[k]`."""
    steps = np.linspace(0, 1, shades)
    return as_bytes(mix(zeros[:, np.newaxis], ones[:, np.newaxis], steps)).reshape(-1, 3)
