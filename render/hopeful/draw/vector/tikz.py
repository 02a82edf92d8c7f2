"""A view as a `tikzpicture`, to be `\\input` into a LaTeX paper."""

import re
from collections.abc import Iterator
from math import ceil, floor, log10
from warnings import warn

import numpy as np

from hopeful.core import limits
from hopeful.core.types import Size
from hopeful.draw.axis_scale import AxisScale
from hopeful.draw.key import BIRTH_HEADING, birth_key, overlay_key
from hopeful.draw.raster.marks import ring_radius
from hopeful.draw.vector.layers import layers
from hopeful.draw.view import View

LONGEST_SIDE_CM = 10
POINTS_A_LINE = 6
_TEXT_COMMANDS = {"\\": "backslash", "^": "asciicircum", "~": "asciitilde"}
_TEXT_COMMANDS |= {"<": "less", ">": "greater", "|": "bar"}
# pdfLaTeX has no Greek or mathematics in text, and titles here will want some.
_SYMBOLS = {"Γ": "Gamma", "Δ": "Delta", "α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta"}
_SYMBOLS |= {"ℓ": "ell", "≤": "leq", "≥": "geq", "≠": "neq", "∞": "infty"}
_ESCAPES = str.maketrans(
    {special: "\\" + special for special in "#$%&_{}"}
    | {special: rf"\text{name}{{}}" for special, name in _TEXT_COMMANDS.items()}
    | {symbol: rf"$\{name}$" for symbol, name in _SYMBOLS.items()}
)
_BEYOND_PDFLATEX = re.compile(r"[^\0-\u017f–—‘’“”…→←]")


def tikz(view: View, size: Size, axes: bool, command: str) -> str:
    found = layers(view, size)
    limits.TIKZ_VERTICES.check(sum(len(layer.polygons.points) for layer in found))
    extent = np.array([float(view.window.aspect), 1.0])
    extent *= LONGEST_SIDE_CM / extent.max()
    lines = [f"% {' '.join(command.splitlines())}", r"\begin{tikzpicture}[line join=miter]"]
    for colour, (points, sizes) in found:
        lines += _colour("hopefulfill", colour), r"\fill[hopefulfill]"
        for polygon in np.split(points * extent, np.cumsum(sizes)[:-1]):
            corners = [f"({x:.4f},{y:.4f})--" for x, y in polygon.tolist()]
            starts = range(0, len(corners), POINTS_A_LINE)
            lines += ["".join(corners[k : k + POINTS_A_LINE]) for k in starts]
            lines[-1] += "cycle"
        lines[-1] += ";"
    if len(marks := view.marks()):
        radius = ring_radius(size, view.cell_pixels(size), len(marks)) * LONGEST_SIDE_CM / max(size)
        lines += _colour("hopefulring", view.palette.accent), r"\draw[hopefulring,semithick]"
        lines += [f"({x:.4f},{y:.4f}) circle[radius={radius:.4f}]" for x, y in marks * extent]
        lines[-1] += ";"
    if axes:
        lines += _axes(view, *extent)
        lines += _key(view, size, extent[0])
    if view.title:
        title = " ".join(view.title.split()).translate(_ESCAPES)
        if rare := "".join(_BEYOND_PDFLATEX.findall(title)):
            warn(f"pdfLaTeX may not know {rare}: use LuaLaTeX, or edit the title", stacklevel=2)
        lines.append(rf"\node[above] at ({extent[0] / 2:.4f},{extent[1]:.4f}) {{{title}}};")
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def _colour(name: str, colour: str) -> str:
    return rf"\definecolor{{{name}}}{{HTML}}{{{colour[1:].upper()}}}"


def _axes(view: View, width: float, height: float) -> Iterator[str]:
    frame = AxisScale.of(view.window)
    across, up = frame.limits(view.window)
    yield rf"\draw (0,0) rectangle ({width:.4f},{height:.4f});"
    for value, share in _ticks(*across):
        yield rf"\draw ({share * width:.4f},0) -- +(0,-2pt) node[below] {{\small ${value}$}};"
    for value, share in _ticks(*up):
        yield rf"\draw (0,{share * height:.4f}) -- +(-2pt,0) node[left] {{\small ${value}$}};"
    yield rf"\node[below=16pt] at ({width / 2:.4f},0) {{{frame.label(0)}}};"
    yield rf"\node[rotate=90,above=26pt] at (0,{height / 2:.4f}) {{{frame.label(1)}}};"


def _key(view: View, size: Size, width: float) -> Iterator[str]:
    if view.colour == "birth":
        heading, entries = BIRTH_HEADING, birth_key(view, size)
    elif view.overlay is not None:
        heading, entries = "ones of", overlay_key(view)
    else:
        return
    band = min(LONGEST_SIDE_CM * 0.9 / len(entries), 1 if view.colour == "birth" else 2.4)
    for k, (colour, label) in enumerate(entries):
        left = width / 2 + (k - len(entries) / 2) * band
        yield _colour("hopefulfill", colour)
        yield rf"\draw[very thin,fill=hopefulfill] ({left:.4f},-2) rectangle +({band:.4f},0.25);"
        text = label.translate(_ESCAPES)
        yield rf"\node[anchor=base] at ({left + band / 2:.4f},-2.35) {{\scriptsize {text}}};"
    yield rf"\node[above] at ({width / 2:.4f},-1.78) {{\small {heading}}};"


def _ticks(low: float, high: float) -> list[tuple[str, float]]:
    decade = 10.0 ** floor(log10((high - low) / 3))
    step = next(k * decade for k in (5, 2, 1) if (high - low) / (k * decade) >= 3 or k == 1)
    values = (k * step for k in range(ceil(low / step), floor(high / step) + 1))
    return [(f"{value:.12g}", (value - low) / (high - low)) for value in values]
