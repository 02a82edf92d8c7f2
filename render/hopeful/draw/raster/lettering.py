"""Lettering for pictures that are made without matplotlib."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from warnings import warn

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size

SANS = "DejaVuSans.ttf"


def lettering(text: str, size: Size, anchor: str = "m") -> Bytes:
    """The text's ink in a strip of `size`, top row first: left ("l"), middle or right ("r")."""
    width, height = size
    text, margin = " ".join(text.split()), height / 2
    points = max(1.0, height * 0.5)
    points = max(
        1.0, min(points, points * (width - 2 * margin) / (font_of(points).getlength(text) + 1))
    )
    if missing := sorted(letter for letter in set(text) if not letter.isascii() and _lacks(letter)):
        warn(f"the font lacks {''.join(missing)}: SVG and TikZ keep any text", stacklevel=2)
    strip = Image.new("L", size)
    x = {"l": margin, "m": width / 2, "r": width - margin}[anchor]
    ImageDraw.Draw(strip).text((x, height / 2), text, 255, font_of(points), anchor=f"{anchor}m")
    return np.asarray(strip)


@cache
def _lacks(letter: str) -> bool:
    """Whether it is drawn as the box that stands for a character that does not exist."""
    return bytes(font_of(20).getmask(letter)) == bytes(font_of(20).getmask("\uffff"))


@cache
def font_of(points: float, face: str = SANS) -> ImageFont.FreeTypeFont:
    """DejaVu Sans has Greek letters and accents. matplotlib ships it, and need not be imported."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    assert matplotlib.origin is not None
    fonts = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(fonts / face, points)
