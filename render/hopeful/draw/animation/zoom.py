"""A dive into one point of a diagram, or one seamless doubling around it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from pathlib import Path

import numpy as np

from hopeful.core import limits
from hopeful.core.errors import InputError, whole_number
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds, Interval, Number, Point, Window, exact, floor_log2
from hopeful.draw.animation.film import FPS, frame_count, frame_size, write_film
from hopeful.draw.colouring.birth import BIRTH_LEVELS
from hopeful.draw.layout import MARGIN_TINT
from hopeful.draw.palettes import Palette
from hopeful.draw.raster.paint import Painting, paint
from hopeful.draw.view import View
from hopeful.scaling.focus import central_limit_point
from hopeful.scaling.tiles import CHAIN
from hopeful.scaling.tower import Tower

DOUBLINGS, FRAMES_A_DOUBLING, FRAMES_A_LOOP = 8, 15, 40
CENTRE = Fraction(1, 2), Fraction(1, 2)
CHAIN_FOOT = Fraction(9, 25), Fraction(1, 25)
"""Where on screen the point ends up. A lone chain rises to the right of it, to fill the frame."""


def zoom(
    tower: Tower,
    path: FilePath,
    *,
    at: tuple[Number, Number] | None = None,
    doublings: int | None = None,
    loop: bool = False,
    level: int | None = None,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | None = None,
    palette: Palette | str = "light",
    colour: str | None = None,
    frames: int | None = None,
    fps: float = FPS,
    progress: Progress = silent,
) -> Path:
    """Open on the window and dive to `at`, by default a star's limit point.

    It goes 8 `doublings` deep by default; at a finite level, only until a few cells fill it.

    With `loop`, write one doubling from deep enough that its end meets its beginning, coloured
    by birth unless `colour` says otherwise.
    """
    view = View.of(
        tower,
        level,
        x=x,
        y=y,
        steps=steps,
        palette=palette,
        colour=colour or ("birth" if loop else "plain"),
    )
    size = frame_size(size or (960, 540))
    doublings = _usual_depth(view) if doublings is None else whole_number("doublings", doublings, 1)
    limits.LEVEL.check(doublings)
    point = central_limit_point(tower, view.window) if at is None else (exact(at[0]), exact(at[1]))
    if point[1] < 0:
        raise InputError(f"the point's y is {point[1]}: time starts at 0")
    usual = FRAMES_A_LOOP if loop else min(FRAMES_A_DOUBLING * doublings, limits.FRAMES.most)
    count = frame_count(usual if frames is None else frames)
    shots = _loop(view, point, size, count) if loop else _dive(view, point, size, count, doublings)
    return write_film(path, shots, count, size, fps, progress)


def _usual_depth(view: View) -> int:
    if view.level is None:
        return DOUBLINGS
    return max(1, min(DOUBLINGS, floor_log2(view.window.y.length * 2**view.level / 8)))


def _dive(view: View, point: Point, size: Size, count: int, doublings: int) -> Iterator[Painting]:
    sides = view.window.x, view.window.y
    if not view.window.holds(point):
        raise InputError(
            f"the point ({point[0]}, {point[1]}) lies outside the opening window "
            f"x {sides[0]}, y {sides[1]}: widen it with x, y or steps"
        )
    pixel = max(side.length / pixels for side, pixels in zip(sides, size, strict=True))
    opening = [
        (p - side.centre) / (pixel * pixels) + Fraction(1, 2)
        for side, p, pixels in zip(sides, point, size, strict=True)
    ]
    closing = _resting_place(view, point)
    for depth in np.linspace(0, doublings, count):
        # The point glides to its resting place during the first few doublings.
        time = min(1.0, depth / min(doublings, 4))
        eased = Fraction(time * time * (3 - 2 * time))
        across, up = (a + (b - a) * eased for a, b in zip(opening, closing, strict=True))
        yield _shot(view, point, (across, up), pixel * _halved(depth), size)


def _loop(view: View, point: Point, size: Size, count: int) -> Iterator[Painting]:
    denominator = max(p.denominator for p in point)
    if view.level is not None or any(p.denominator.bit_count() > 1 for p in point):
        raise InputError(
            "a seamless loop needs the limit diagram, and a point whose denominators are powers "
            "of two, like 1,2 or 3/8,5/4"
        )
    # The four tiles at the point stop changing within three levels, and older triangles all
    # take the first colour once they are BIRTH_LEVELS levels larger than a pixel.
    side = Fraction(1, denominator * 2 ** (3 + BIRTH_LEVELS))
    x, y = point
    view = replace(
        view, window=Window.of((x - side, x + side), (max(Fraction(0), y - side), y + side))
    )
    place = _resting_place(view, point)
    if np.ptp(paint(view, (16, 16), moving=True).indices) == 0:
        raise InputError(
            f"the diagram is one flat colour at ({x}, {y}): choose a star's limit point"
        )
    for frame in range(count):
        yield _shot(view, point, place, side / max(size) * _halved(frame / count), size)


def _shot(view: View, point: Point, place: Point, pixel: Fraction, size: Size) -> Painting:
    """The frame with `point` at `place` on screen. Outside the view's window it is blank."""
    sides, spans = [], []
    for side, p, share, pixels in zip(
        (view.window.x, view.window.y), point, place, size, strict=True
    ):
        low = p - share * pixels * pixel
        first = max(0, min(pixels - 1, ceil((side.low - low) / pixel)))
        stop = max(first + 1, min(pixels, floor((side.high - low) / pixel)))
        start = max(side.low, low + first * pixel)
        sides.append(Interval(start, start + (stop - first) * pixel))
        spans.append((first, pixels - stop))
    width, height = (pixels - sum(span) for pixels, span in zip(size, spans, strict=True))
    indices, colours = paint(replace(view, window=Window(*sides)), (width, height), moving=True)
    if (width, height) != size:
        # The first ramp of colours runs from paper to ink.
        shades = len(colours) // (BIRTH_LEVELS + 2 if view.options.colour == "birth" else 1)
        margin = round(MARGIN_TINT * (shades - 1))
        indices = np.pad(indices, spans[::-1], constant_values=margin)
    return Painting(indices, colours)


def _halved(times: float) -> Fraction:
    return Fraction(2 ** -(times % 1)) / (1 << int(times))


def _resting_place(view: View, point: Point) -> Point:
    tower, (x, y) = view.tower, map(floor, point)
    if tower.rule.has_tiles and tower.growth == 1 and all(p.denominator == 1 for p in point):
        tile = tower.tiling.roots(0, range(x, x + 1), range(y, y + 1))[0, 0]
        return CHAIN_FOOT if tile == CHAIN else CENTRE
    return CENTRE
