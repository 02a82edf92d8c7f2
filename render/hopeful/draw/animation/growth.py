"""A diagram growing row by row."""

from fractions import Fraction
from math import ceil

import numpy as np

from hopeful.core.keywords import takes
from hopeful.core.level_lists import Levels
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.core.window import Bounds, Interval, length
from hopeful.draw.animation.captions import Caption, level_title, short_number
from hopeful.draw.animation.film import Film
from hopeful.draw.animation.options import FPS, FilmOptions
from hopeful.draw.animation.script import Beat, perform
from hopeful.draw.animation.stage import Fixed, Shot, Stage, toned
from hopeful.draw.animation.tones import Tones
from hopeful.draw.palettes import Palette
from hopeful.draw.picture import Maker, Picture, Sources
from hopeful.draw.raster.paint import ink
from hopeful.draw.view import View

GROWING, FINISHED = 96 / FPS, 24 / FPS


@takes(FilmOptions)
def evolve(
    source: Sources,
    path: FilePath,
    *,
    level: Levels = 0,
    x: Bounds | None = None,
    y: Bounds | None = None,
    steps: int | None = None,
    size: Size | str | None = None,
    palette: Palette | str = "light",
    transparent: bool = False,
    frames: int | None = None,
    fps: float = FPS,
    once: bool = False,
    caption: bool = True,
    progress: Progress = silent,
) -> Film:
    """Grow a diagram row by row, with its newest row in the accent colour.

    Parameters
    ----------
    source : Tower, Diagram, or a list of them
        A list plays side by side.
    path : str or Path
        GIF, APNG, WebP or MP4, by its suffix; or numbered frames, like ``frames/%03d.png``.
    {options}
    progress : callable
        Called with the frames done so far and the frames in all.

    Returns
    -------
    Film
        Its path, which a notebook plays.

    Examples
    --------
    >>> from hopeful import Tower
    >>> evolve(Tower("2,0,1,1", "single"), "grow.gif", steps=20, frames=25, once=True).name
    'grow.gif'
    """
    options = FilmOptions.of(locals()).changed(colour="plain")
    picture = Picture.of(source, options, Maker(evolve, "animate evolve"), as_path("path", path))
    stage = Stage(options, (len(options.level), len(picture.panels)), 1, picture.view.window)
    scripts = [_script(view, stage) for view in picture.views]
    return perform(scripts, stage, picture, options, path, progress)


def _script(view: View, stage: Stage) -> list[Beat]:
    fixed, exact = Fixed(view, stage.area), Tones(view.options, 256)
    finished, tones = ink(view, fixed.size), Tones(view.options, 64)
    whole, tint = fixed.ink(finished), tones.painting(np.full((1, 1), tones.tint, np.uint8))
    plain, glowing = tones.painting(whole), tones.painting(whole, fixed.glow(finished))
    level = max(0, int(view.pixel_level(fixed.size))) if view.level is None else view.level

    def shot(time: float) -> Shot:
        row, pixels = newest_row(view.window.y, level, time, fixed.size[1])
        note = "" if view.level is None else f"t = {short_number(row)}"
        caption = Caption(level_title(view), note)
        if time == 1:
            return toned(exact, caption, whole)
        # What is to come is tinted, so that it cannot pass for zeros.
        shown = plain.indices.copy()
        shown[fixed.place][pixels.stop :] = tint.indices
        shown[fixed.place][pixels] = glowing.indices[fixed.place][pixels]
        return Shot(plain._replace(indices=shown), tones.letters, caption)

    return [Beat(shot, GROWING, FINISHED, is_needed=True)]


def newest_row(y: Interval, level: int, share: float, height: int) -> tuple[int, slice]:
    """The last row of cells in `share` of the window, and its rows of pixels: at least two."""
    rows = y.cells(level)
    row = rows.start + max(1, ceil(length(rows) * Fraction(share).limit_denominator())) - 1
    edges = y.locate(np.array([row, row + 1], object), level).clip(0, 1) * height
    bottom, top = (ceil(edge - 0.5) for edge in edges)
    return row, slice(max(0, min(bottom, top - 2)), top)
