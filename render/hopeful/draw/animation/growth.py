"""A diagram growing row by row."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path

import numpy as np

from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds, length
from hopeful.draw.animation.film import FPS, frame_count, write_film
from hopeful.draw.animation.stage import GLOWS, SHADES, Stage
from hopeful.draw.palettes import Palette
from hopeful.draw.raster.paint import Painting, ink
from hopeful.draw.view import Source, View
from hopeful.scaling.tower import Tower

PAUSE = 0.2
"""The share of the frames that rest on the finished diagram."""


def evolve(
    source: Source,
    path: FilePath,
    *,
    level: int | None = 0,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | None = None,
    palette: Palette | str = "light",
    frames: int | None = None,
    fps: float = FPS,
    progress: Progress = silent,
) -> Path:
    """Animate a diagram, or a level of a tower, with its newest row in the accent colour."""
    view = View.of(source, level, x=x, y=y, steps=steps, palette=palette)
    stage, count = Stage(view, size), frame_count(120 if frames is None else frames)
    return write_film(path, _frames(view, stage, count), count, stage.size, fps, progress)


def _frames(view: View, stage: Stage, count: int) -> Iterator[Painting]:
    finished, height = ink(view, stage.inner, SHADES), stage.inner[1]
    level = max(0, int(view.pixel_level(stage.inner))) if view.level is None else view.level
    rows, growing = view.window.y.cells(level), ceil(count * (1 - PAUSE))
    name = "the limit" if view.level is None else f"level {level}"
    if isinstance(view.source, Tower):
        name += f"  ·  rule {view.source.rule}"
    for frame in range(count):
        row = rows.start + min(length(rows), -(-length(rows) * (frame + 1) // growing)) - 1
        edges = view.window.y.locate(np.array([row, row + 1], object), level).clip(0, 1) * height
        bottom, top = (ceil(edge - 0.5) for edge in edges)
        shades, glow = finished.copy(), np.zeros_like(finished)
        shades[top:] = 0
        if frame < growing - 1:
            front = slice(max(0, min(bottom, top - 2)), top)
            glow[front] = finished[front] // (SHADES // GLOWS)
        time = f"t = {row:,}" if view.level is not None and row < 10**12 else ""
        yield stage.frame(shades, glow, stage.caption(name, time))
