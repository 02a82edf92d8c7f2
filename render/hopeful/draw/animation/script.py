"""A scene is a list of beats for each panel. Here they become frames, and a file."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from hopeful.core.errors import InputError, instance_of
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Progress
from hopeful.draw.animation.film import Film
from hopeful.draw.animation.options import FPS, FilmOptions
from hopeful.draw.animation.stage import Shot, Stage
from hopeful.draw.animation.writers import Record, write_film
from hopeful.draw.picture import Maker, Picture
from hopeful.draw.raster.paint import Painting
from hopeful.scaling.tower import Tower

Towers: TypeAlias = Tower | Sequence[Tower]


class Beat(NamedTuple):
    """A motion, then a pause on its end. Both are in seconds, at the usual frames a second."""

    shot: Callable[[float], Shot]
    """The panel at a time from 0 to 1."""
    motion: float = 0
    pause: float = 0
    is_needed: bool = False
    """Whether its end is shown however few frames there are."""
    opens: bool = False
    """Whether time 0 is shown. It is not if that is where the beat before has ended."""


def eased(time: float) -> float:
    """From 0 to 1, beginning and ending at rest."""
    return time * time * (3 - 2 * time)


def picture_of(towers: Towers, options: FilmOptions, maker: Maker, path: FilePath) -> Picture:
    """For a scene that needs more than one level, which a Diagram does not have."""
    for tower in towers if isinstance(towers, list | tuple) and towers else [towers]:
        instance_of("tower", tower, Tower, "a Tower, or a list of them")
    return Picture.of(towers, options, maker, as_path("path", path))


def perform(
    scripts: Sequence[Sequence[Beat]],
    stage: Stage,
    picture: Picture,
    options: FilmOptions,
    path: FilePath,
    progress: Progress,
) -> Film:
    """Play one script in each panel. They have the same beats, and the first sets the pace."""
    counts = _frame_counts(scripts[0], options.frames)

    def frames() -> Iterator[Painting]:
        for beats, (moving, pausing) in zip(zip(*scripts, strict=True), counts, strict=True):
            times = np.linspace(0, 1, moving + 1 - beats[0].opens)[1 - beats[0].opens :]
            for time in [*times.tolist(), *[1.0] * (pausing > 0 and 1 not in times)]:
                frame = stage.frame([beat.shot(time) for beat in beats])
                yield frame
            for _ in range(pausing - (1 not in times)):
                yield frame

    count, recorded = sum(map(sum, counts)), Record(picture.command(), picture.inputs)
    return write_film(path, frames(), count, stage.size, options, recorded, progress)


def _frame_counts(beats: Sequence[Beat], frames: int | None) -> list[list[int]]:
    """For each beat, the frames of its motion and of its pause."""
    seconds = np.array([(beat.motion, beat.pause) for beat in beats]).ravel()
    needed = np.array([(0, beat.is_needed) for beat in beats]).ravel()
    if frames is None:
        counts = np.maximum(np.rint(seconds * FPS), needed)
    elif frames < needed.sum():
        raise InputError(
            f"{needed.sum()} levels need a frame each, and frames is {frames}: "
            "give more, or fewer levels"
        )
    else:
        wanted = np.maximum(seconds / seconds.sum() * frames - needed, 1e-9 * (seconds > 0))
        ends = np.rint(wanted.cumsum() / wanted.sum() * (frames - needed.sum()))
        counts = np.diff(ends, prepend=0) + needed
    return [[int(moving), int(pausing)] for moving, pausing in counts.reshape(-1, 2)]
