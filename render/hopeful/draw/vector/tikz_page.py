"""Where a TikZ picture's panels go, and the axes, title and key round them. Lengths are in cm."""

from collections.abc import Iterator
from math import ceil, floor, log10

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError
from hopeful.core.tex import tex_text
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.colouring.base import Key
from hopeful.draw.formulas import tex_with_formulas
from hopeful.draw.picture import Picture
from hopeful.draw.view import View

LONGEST_SIDE = 10
CM_A_POINT = 2.54 / 72
DOCUMENT_POINTS = 10
"""Room is left for type of this size, unless a size is given."""


def colour_line(colour: str) -> str:
    return rf"\definecolor{{hopeful}}{{HTML}}{{{colour[1:].upper()}}}"


class TikzPage:
    """The lowest panel on the left has its corner at (0, 0)."""

    def __init__(self, picture: Picture) -> None:
        self.picture, options = picture, picture.options
        self.rows, self.columns = len(picture.panels), len(picture.panels[0])
        self.has_panels = len(picture.views) > 1
        self.has_axes = options.axes or self.has_panels
        self.em = (options.font_size or DOCUMENT_POINTS) * CM_A_POINT
        self.scale = AxisScale.of(picture.view.window)
        self.across, self.up = self.scale.limits(picture.view.window)
        widest = max(len(label) for label, _ in _ticks(*self.up, 3))
        self.left = (2.2 + 0.55 * widest) * self.em * self.has_axes
        self.right = 1.2 * self.em * self.has_axes
        self.name_lines = self.has_panels + (self.rows > 1 and self.columns > 1)
        self.gap = np.array([1.5, 1 + 1.2 * self.name_lines]) * self.em
        aspect = float(picture.view.window.aspect)
        if options.width:
            room = options.width.inches * 2.54 - self.left - self.right
            width = (room - self.gap[0] * (self.columns - 1)) / self.columns
        else:
            width = min(LONGEST_SIDE * aspect, LONGEST_SIDE / self.columns**0.75)
        if width < (5.5 if self.rows > 1 else 4) * self.em and (
            self.has_panels or (self.has_axes and options.width)
        ):
            raise InputError("too narrow for the type: use a larger width or a smaller font size")
        self.extent = np.array([width, width / aspect])
        self.whole = (self.extent + self.gap) * (self.columns, self.rows) - self.gap
        # TeX has no length past 5.7 metres.
        limits.PAGE_MILLIMETRES.check(round(10 * self.whole.max()))

    def opening(self) -> str:
        points = self.picture.options.font_size
        font = (
            rf",font=\fontsize{{{points:g}bp}}{{{1.2 * points:g}bp}}\selectfont" if points else ""
        )
        return rf"\begin{{tikzpicture}}[line join=miter,inner sep=0.25em{font}]"

    def panels(self) -> Iterator[tuple[View, tuple[float, float]]]:
        for row, views in enumerate(self.picture.panels):
            for column, view in enumerate(views):
                x, y = (self.extent + self.gap) * (column, self.rows - 1 - row)
                yield view, (x, y)

    def labels(self, view: View) -> Iterator[str]:
        """One panel's frame, ticks and name, placed from its own corner."""
        if not self.has_axes:
            return
        (width, height), panels = self.extent, self.picture.panels
        yield rf"\draw (0,0) rectangle ({width:.4f},{height:.4f});"
        is_lowest, is_first = any(view is v for v in panels[-1]), any(view is r[0] for r in panels)
        for value, share in _ticks(*self.across, 3 if width > 12 * self.em else 1.5):
            label = f" node[below] {{${value}$}}" * is_lowest
            yield rf"\draw ({share * width:.4f},0) -- +(0,-2pt){label};"
        for value, share in _ticks(*self.up, 3 if height > 9 * self.em else 1):
            label = f" node[left] {{${value}$}}" * is_first
            yield rf"\draw (0,{share * height:.4f}) -- +(-2pt,0){label};"
        if self.has_panels:
            name = r"\\".join(map(tex_text, self.picture.panel_name(view).split(", ")))
            yield _node("above,align=center", width / 2, height, name)

    def surroundings(self, key: Key | None) -> Iterator[str]:
        (width, height), options = self.whole, self.picture.options
        if self.has_axes:
            yield _node("below", width / 2, -1.5 * self.em, self.scale.label(0))
            yield _node("rotate=90,below", -self.left, height / 2, self.scale.label(1))
            bottom = -3.2 * self.em
            for line in self.scale.notes():
                yield _node("below", width / 2, bottom, line)
                bottom -= 1.3 * self.em
            if key:
                yield from self._key(key, bottom)
        if options.title:
            top = height + 1.4 * self.em * self.name_lines
            title = (tex_with_formulas if options.math else tex_text)(options.title)
            fold = f",align=flush center,text width={width:.4f}cm" if options.width else ""
            yield _node(f"above{fold}", width / 2, top, title)
        if options.width:
            # The height is what was drawn, and the width is what was asked for.
            yield r"\path (current bounding box.south) coordinate (hopeful foot);"
            yield r"\path (current bounding box.north) coordinate (hopeful head);"
            yield r"\pgfresetboundingbox"
            left, right = f"({-self.left:.4f},0", f"({width + self.right:.4f},0"
            yield rf"\path {left} |- hopeful foot) rectangle {right} |- hopeful head);"

    def _key(self, key: Key, top: float) -> Iterator[str]:
        middle, count = self.whole[0] / 2, len(key.entries)
        band = min(self.whole[0] / count, 2.5 * self.em) if key.is_scale else 0
        yield _node("below", middle, top, key.heading)
        for k, (colour, label) in enumerate(key.entries):
            # The steps of a scale run across, and other entries down.
            x = middle + (k - count / 2) * band if band else middle - 3.5 * self.em
            y = top - (2.4 + 1.3 * k * (not band)) * self.em
            swatch = f"({x:.4f},{y:.4f}) rectangle +({band or self.em:.4f},{0.8 * self.em:.4f})"
            yield from (colour_line(colour), rf"\draw[thin,fill=hopeful] {swatch};")
            if band:
                yield _node("anchor=base", x + band / 2, y - self.em, tex_text(label))
            else:
                yield _node("anchor=base west", x + 1.2 * self.em, y, tex_text(label))


def _node(placing: str, x: float, y: float, text: str) -> str:
    return rf"\node[{placing}] at ({x:.4f},{y:.4f}) {{{text}}};"


def _ticks(low: float, high: float, least: float) -> list[tuple[str, float]]:
    """Round values, at least about `least` of them, and their shares of the axis."""
    decade = 10.0 ** floor(log10((high - low) / least))
    step = next(k * decade for k in (5, 2, 1) if (high - low) / (k * decade) >= least or k == 1)
    values = (k * step for k in range(ceil(low / step), floor(high / step) + 1))
    return [(f"{value:.12g}", (value - low) / (high - low)) for value in values]
