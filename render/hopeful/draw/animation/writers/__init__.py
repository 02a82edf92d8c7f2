"""One writer for each format."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hopeful.core import limits
from hopeful.core.files import atomic, suffix_of
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Progress, Size
from hopeful.draw.animation.film import Film, played
from hopeful.draw.animation.numbering import Numbering
from hopeful.draw.animation.options import FPS, FilmOptions
from hopeful.draw.animation.reel import Reel
from hopeful.draw.animation.writers.apng import write_apng
from hopeful.draw.animation.writers.gif import write_gif
from hopeful.draw.animation.writers.mp4 import write_mp4
from hopeful.draw.animation.writers.numbered import write_numbered
from hopeful.draw.animation.writers.webp import write_webp
from hopeful.draw.raster.paint import Painting

WRITERS: dict[str, Callable[[Reel, Path], None]] = {
    ".gif": write_gif,
    ".apng": write_apng,
    ".png": write_apng,
    ".webp": write_webp,
    ".mp4": write_mp4,
}


class Record(NamedTuple):
    """Where an animation came from."""

    command: str
    inputs: list[FilePath | None]
    """The files that it must not replace."""


def write_film(
    path: FilePath,
    frames: Iterable[Painting],
    count: int,
    size: Size,
    options: FilmOptions,
    record: Record,
    progress: Progress,
) -> Film:
    """Write `count` frames of `size`, in the format that the suffix names."""
    writer, fps = WRITERS[suffix_of(path, WRITERS)], options.fps or FPS
    limits.FRAMES.check(count)
    limits.FRAME_SIDE.check(max(size))

    def reported() -> Iterator[Painting]:
        for done, frame in enumerate(frames, 1):
            yield frame
            progress(done, count)

    reel = Reel(reported(), size, fps, options.once, options.transparent, record.command)
    if numbering := Numbering.of(path):
        write_numbered(reel, numbering, record.inputs)
    else:
        with atomic(path, record.inputs) as scratch:
            writer(reel, scratch)
    return played(as_path("path", path), fps, options.once)
