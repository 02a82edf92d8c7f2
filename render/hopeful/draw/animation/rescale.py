"""The rescaling: in a fixed frame, each level gives way to the next."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.core.limits import count_text
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds
from hopeful.draw.animation.film import FPS, frame_count, write_film
from hopeful.draw.animation.stage import GLOWS, SHADES, Stage
from hopeful.draw.marks import ring_radius
from hopeful.draw.palettes import Palette
from hopeful.draw.raster.paint import Painting, ink
from hopeful.draw.raster.strokes import rings
from hopeful.draw.view import View
from hopeful.scaling.tower import Tower

FRAMES_A_LEVEL = 35
FADE, FLASH = 0.15, (0.15, 0.3, 0.75, 0.9)
"""Shares of a level's time: the fade from the level before, and the flash's rise and fall."""


class _Still(NamedTuple):
    shades: Bytes
    stars: Bytes
    caption: Bytes


def rescale(
    tower: Tower,
    path: FilePath,
    *,
    level: int = 4,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | None = None,
    palette: Palette | str = "light",
    frames: int | None = None,
    fps: float = FPS,
    progress: Progress = silent,
) -> Path:
    """Animate levels 0 to `level`, with each level's newborn stars flashing."""
    if level is None:
        raise InputError("the rescaling never reaches the limit: give the last level to show")
    view = View.of(tower, level, x=x, y=y, steps=steps, palette=palette)
    limits.RESCALED_LEVELS.check(level)
    stage, levels = Stage(view, size), level + 1
    count = frame_count(FRAMES_A_LEVEL * levels if frames is None else frames)
    if count < levels:
        raise InputError(f"{count} frames cannot show {levels} levels: give more, or a lower level")
    return write_film(path, _frames(view, stage, levels, count), count, stage.size, fps, progress)


def _frames(view: View, stage: Stage, levels: int, count: int) -> Iterator[Painting]:
    # The last level is the costliest, so one that is past a limit is refused first.
    last, before = _still(view, stage), None
    for level, own_frames in enumerate(np.array_split(np.arange(count), levels)):
        now = last if level == view.level else _still(replace(view, level=level), stage)
        for time in (np.arange(len(own_frames)) + 0.5) / len(own_frames):
            shades = now.shades
            if before is not None and time < FADE:
                shades = np.rint(before + (shades - before) * (time / FADE)).astype(np.uint8)
            flash = round(float(np.interp(time, FLASH, (0, 1, 1, 0))) * (GLOWS - 1))
            glow = ((now.stars * np.uint16(flash) + 128) >> 8).astype(np.uint8)
            yield stage.frame(shades, glow, now.caption)
        before = now.shades.astype(np.float32)


def _still(view: View, stage: Stage) -> _Still:
    tower, level, window = view.tower, view.level or 0, view.window
    shades, stars, note = ink(view, stage.inner, SHADES), np.zeros(stage.inner[::-1], np.uint8), ""
    if level and tower.rule.has_tiles:
        count = tower.star_count(level, x=window.x, y=window.y)
        note = f"{count_text(count)} newborn star{'s' * (count != 1)}"
        if count <= limits.MARKERS.most:
            radius = ring_radius(stage.inner, view.cell_pixels(stage.inner), count)
            stars = rings(view.star_places() * stage.inner, radius, stage.inner)
        else:
            # Too many to ring: light up the pixels in which the level changed something.
            stars[shades != ink(replace(view, level=level - 1), stage.inner, SHADES)] = 255
    rule = str(tower.rule.at_level(level)).replace(",", ", ")
    return _Still(shades, stars, stage.caption(f"level {level}  ·  CA({rule})", note))
