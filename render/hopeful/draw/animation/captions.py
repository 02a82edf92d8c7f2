"""Captions, in which `_{…}` is a subscript, `^{…}` a superscript and `*{…}` italic."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from hopeful.core.arrays import Bytes
from hopeful.core.types import Size
from hopeful.draw.raster.lettering import SANS, font_of
from hopeful.draw.view import View
from hopeful.scaling.tower import Tower

SCRIPTS = {"": (1.0, 0.0), "*": (1.0, 0.0), "_": (0.7, 0.22), "^": (0.7, -0.38)}
"""The size of type, and how far it drops, as shares of the size of plain type."""

ITALIC = "DejaVuSerif-Italic.ttf"


class Caption(NamedTuple):
    title: str
    note: str = ""
    """Across from the title."""
    line: str = ""
    """Under the title, if there is room for two lines."""


@lru_cache(maxsize=64)
def caption_ink(caption: Caption, size: Size, lines: int) -> Bytes:
    """From 0 to 255, with row 0 lowest."""
    (width, height), strip = size, Image.new("L", size)
    unit = height / (1 if lines == 1 else 1.7)
    margin = min(0.36 * unit, width / 30)
    room = width - 2 * margin
    together = text_width(caption.title) + 0.8 * text_width(f"    {caption.note}".rstrip())
    points = min(0.46 * unit, room / together)
    write(strip, caption.title, margin, 0.65 * unit, points)
    write(strip, caption.note, width - margin, 0.65 * unit, 0.8 * points, align=1)
    if caption.line:
        points = min(0.41 * unit, room / text_width(caption.line))
        write(strip, caption.line, margin, 1.38 * unit, points)
    return np.asarray(strip)[::-1]


def write(
    image: Image.Image,
    text: str,
    x: float,
    baseline: float,
    points: float,
    align: float = 0,
    face: str = SANS,
) -> None:
    """`align` is the share of the text that lies left of `x`."""
    points, draw = round(2 * points) / 2, ImageDraw.Draw(image)
    if points < 2:
        return
    words = [(_set(word, own, points * size), drop) for word, own, size, drop in _words(text, face)]
    x -= align * sum(word.advance for word, _ in words)
    for word, drop in words:
        draw.bitmap(
            (round(x) + word.left, round(baseline + drop * points) + word.top), word.ink, 255
        )
        x += word.advance


def text_width(text: str, face: str = SANS) -> float:
    """In type of size 1."""
    return sum(_advance(word, own, 100) * size for word, own, size, _ in _words(text, face)) / 100


def automaton(tower: Tower, level: int) -> str:
    """The paper's name for a level's automaton.

    >>> automaton(Tower("1,2"), 3), automaton(Tower("0,1"), 40)
    ('CA_{2,8,16,0}', 'CA_{2,0,2⁴⁰,0}')
    """
    rule = tower.rule_at(level)
    numbers = rule.gamma, rule.left, rule.right, rule.blocking
    return f"CA_{{{','.join(map(short_number, numbers))}}}"


def level_title(view: View) -> str:
    if not isinstance(view.source, Tower):
        return f"Level {view.level}"
    if view.level is None:
        return f"The limit of CA^{{n}}/2^{{n}}, from {automaton(view.source, 0)}"
    return f"Level {view.level}:   CA^{{{view.level}}} = {automaton(view.source, view.level)}"


def short_number(number: int) -> str:
    """A long one as a multiple of a power of two, or failing that by its size.

    >>> short_number(4096), short_number(3 << 20), short_number(3**50)
    ('4096', '3·2²⁰', '≈2⁷⁹')
    """
    if abs(number) < 10**5:
        return str(number).replace("-", "−")
    twos = (number & -number).bit_length() - 1
    if abs(number >> twos) < 1000:
        return f"{short_number(number >> twos)}·2{_raised(twos)}".removeprefix("1·")
    if abs(number) < 10**12:
        return str(number).replace("-", "−")
    return f"≈{'−' * (number < 0)}2{_raised(number.bit_length() - 1)}"


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _words(text: str, face: str) -> list[tuple[str, str, float, float]]:
    """Each digit, or word with the spaces after it; and its face, size and drop."""
    found = re.findall(r"([_^*])\{(.*?)\}|(\d|[^_^* \d]+ *| +)", text)
    return [
        (marked or plain, ITALIC if kind == "*" else face, *SCRIPTS[kind])
        for kind, marked, plain in found
    ]


class _Word(NamedTuple):
    ink: Image.Image
    left: int
    top: int
    advance: float


@lru_cache(maxsize=512)
def _set(word: str, face: str, points: float) -> _Word:
    """Most words stay from one frame to the next, and setting them costs as much as a frame."""
    font = font_of(points, face)
    left, top, right, bottom = map(int, font.getbbox(word, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), word, 255, font, anchor="ls")
    return _Word(ink, left, top, _advance(word, face, points))


@lru_cache(maxsize=1024)
def _advance(word: str, face: str, points: float) -> float:
    return font_of(points, face).getlength(word)
