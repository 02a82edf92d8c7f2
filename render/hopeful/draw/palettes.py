"""Colours. Whatever must be told apart differs in lightness, so it survives colour blindness."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError, quoted

Colours = NDArray[np.float64]
"""Red, green and blue from 0 to 255, along the last axis."""


@dataclass(frozen=True)
class Palette:
    """The colours of a picture, each written ``#rrggbb``.

    Parameters
    ----------
    name : str
        What the command line calls it.
    paper, ink : str
        Zeros and margins; ones.
    text, accent : str
        Lettering and axes; the rings round stars.
    births : tuple of str
        Triangles, from old to new. The very oldest have the paper's colour.
    birth_ink : str
        The ones around those triangles.
    overlay : tuple of three str
        Ones of the coarse level alone, of the fine level alone, and of both.

    Examples
    --------
    >>> Palette.parse("#fff,#800000").ink
    '#800000'
    """

    name: str
    paper: str
    ink: str
    text: str
    accent: str
    births: tuple[str, ...]
    birth_ink: str
    overlay: tuple[str, str, str]

    def __post_init__(self) -> None:
        singles = self.paper, self.ink, self.text, self.accent, self.birth_ink
        for colour in (*singles, *self.births, *self.overlay):
            if not re.fullmatch("#[0-9a-fA-F]{6}", str(colour)):
                raise InputError(f"a palette's colours are like #17335c, not {quoted(colour)}")

    @classmethod
    def parse(cls, text: str) -> "Palette":
        """Read a palette's name, or two colours.

        Parameters
        ----------
        text : str
            ``light``, ``dark``, ``mono``, ``gold``, or ``#zeros,#ones``.

        Returns
        -------
        Palette
            Two colours take the rest from the light or the dark palette, whichever suits.
        """
        name = "".join(str(text).lower().split())
        if name in PALETTES:
            return PALETTES[name]
        if not re.fullmatch("#([0-9a-f]{3}){1,2},#([0-9a-f]{3}){1,2}", name):
            raise InputError(
                f"unknown palette {quoted(text)}: use one of {', '.join(PALETTES)}, "
                'or colours for zeros and ones, in quotes, like "#ffffff,#17335c"'
            )
        paper, ink = (re.sub(r"(\w)", r"\1\1", c) if len(c) == 4 else c for c in name.split(","))
        if paper == ink:
            raise InputError(f"the palette has {paper} for both zeros and ones: give two colours")
        return _two_colours(paper, ink)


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


def as_palette(palette: Palette | str | tuple[str, str]) -> Palette:
    if isinstance(palette, tuple | list):
        palette = ",".join(map(str, palette))
    return palette if isinstance(palette, Palette) else Palette.parse(palette)


def palette_name(palette: Palette) -> str | None:
    """What the command line calls the palette, if it can name it."""
    with suppress(InputError):
        return palette.name if Palette.parse(palette.name) == palette else None
    return None


def _two_colours(paper: str, ink: str) -> Palette:
    zeros, ones = rgb(paper, ink)
    base = LIGHT if lightness(zeros) > 128 else DARK
    # Rings lie on ones, and must differ from them in lightness.
    accents = LIGHT.accent, DARK.accent, GOLD.accent
    accent = base.accent
    if abs(lightness(rgb(accent)[0]) - lightness(ones)) < 60:
        accent = max(accents, key=lambda colour: abs(lightness(rgb(colour)[0]) - lightness(ones)))
    return replace(
        base,
        name=f"{paper},{ink}",
        paper=paper,
        ink=ink,
        accent=accent,
        birth_ink=ink,
        overlay=(base.overlay[0], hexed(mix(zeros, ones, 0.45)), ink),
    )


def lightness(colour: Colours) -> float:
    return float(colour @ (0.299, 0.587, 0.114))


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


def ramps(zeros: Colours, ones: Colours, shades: int) -> Colours:
    """`[k * shades + s]`: the colour s steps of the way from `zeros[k]` to `ones[k]`."""
    return mix(zeros[:, np.newaxis], ones[:, np.newaxis], np.linspace(0, 1, shades)).reshape(-1, 3)


def without_paper(colours_in: Callable[[Palette], Colours], palette: Palette) -> Bytes:
    """Colours with an opacity, which show whatever lies behind them in place of the paper."""
    on_black, on_white = (colours_in(replace(palette, paper=c)) for c in ("#000000", "#ffffff"))
    opacity = (1 - (on_white - on_black)[:, :1] / 255).clip(0, 1)
    # What is wholly clear keeps the paper's colour, for programs that ignore opacity.
    colours = np.where(opacity > 1e-9, on_black / opacity.clip(1e-9), rgb(palette.paper))
    return as_bytes(np.hstack([colours.clip(0, 255), 255 * opacity]))
