"""Lettering and rings for pictures that are made without matplotlib."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from warnings import warn

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hopeful.core.arrays import Bytes, Shares
from hopeful.core.types import Size


def lettering(text: str, size: Size, anchor: str = "m") -> Bytes:
    """The text's ink in a strip of `size`, top row first: left ("l"), middle or right ("r")."""
    width, height = size
    text, margin = " ".join(text.split()), height / 2
    points = max(1.0, height * 0.5)
    points = max(
        1.0, min(points, points * (width - 2 * margin) / (_font(points).getlength(text) + 1))
    )
    if missing := sorted(letter for letter in set(text) if not letter.isascii() and _lacks(letter)):
        warn(f"the font lacks {''.join(missing)}: SVG and TikZ keep any text", stacklevel=2)
    strip = Image.new("L", size)
    x = {"l": margin, "m": width / 2, "r": width - margin}[anchor]
    ImageDraw.Draw(strip).text((x, height / 2), text, 255, _font(points), anchor=f"{anchor}m")
    return np.asarray(strip)


def strip_height(picture_height: int) -> int:
    """Room for one line of lettering."""
    return min(max(picture_height // 12, 20), picture_height // 3, 600)


def ring_radius(size: Size, cell_pixels: float, count: int) -> float:
    """Wide enough to go round a cell, and smaller where there are many rings."""
    roomy = min(max(size) / 110, (size[0] * size[1] / max(count, 1)) ** 0.5 / 7)
    return max(2.0, roomy, 0.95 * cell_pixels)


def rings(centres: Shares, radius: float, size: Size) -> Bytes:
    """The ink of smooth rings round `centres`, which are (column, row) in pixels."""
    ink, half_width = np.zeros(size[::-1], np.uint8), max(0.6, radius / 7)
    reach = radius + half_width + 1
    near = ((centres > -reach) & (centres < np.array(size) + reach)).all(axis=1)
    for x, y in centres[near]:
        columns = slice(max(0, int(x - reach)), min(size[0], int(x + reach) + 1))
        rows = slice(max(0, int(y - reach)), min(size[1], int(y + reach) + 1))
        down, across = np.ogrid[rows, columns]
        from_ring = np.abs(np.hypot(across + 0.5 - x, down + 0.5 - y) - radius)
        ring = (255 * np.clip(half_width + 0.5 - from_ring, 0, 1)).astype(np.uint8)
        np.maximum(ink[rows, columns], ring, out=ink[rows, columns])
    return ink


@cache
def _lacks(letter: str) -> bool:
    """Whether it is drawn as the box that stands for a character that does not exist."""
    return bytes(_font(20).getmask(letter)) == bytes(_font(20).getmask("\uffff"))


@cache
def _font(points: float) -> ImageFont.FreeTypeFont:
    """DejaVu Sans has Greek letters and accents. matplotlib ships it, and need not be imported."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    assert matplotlib.origin is not None
    fonts = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(fonts / "DejaVuSans.ttf", points)
