"""A run of Life as a strip, an animation or a pattern file."""

from dataclasses import replace
from pathlib import Path

from hopeful.core import limits
from hopeful.core.errors import InputError, instance_of
from hopeful.core.files import atomic, suffix_of
from hopeful.core.keywords import takes, typed_name
from hopeful.core.shell import command_line
from hopeful.core.text import as_path
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.draw.animation.film import Film
from hopeful.draw.animation.numbering import Numbering
from hopeful.draw.animation.writers import WRITERS, Record, write_film
from hopeful.draw.life.options import LifeOptions
from hopeful.draw.life.panel import Panel, colours
from hopeful.draw.life.strip import write_strip
from hopeful.draw.palettes import Palette
from hopeful.draw.raster.paint import Painting
from hopeful.life.pattern import Box
from hopeful.life.plaintext import text_rows
from hopeful.life.rle import to_rle
from hopeful.life.rules import LifeRule
from hopeful.life.simulation import Run

TEXTS = ".rle", ".cells", ".txt"
SUFFIXES = *WRITERS, *TEXTS
FOR_PRINT = "width", "font_size", "font", "dpi"
NO_EFFECT = {
    "an animation": FOR_PRINT,
    "a PNG strip": ("once",),
    "text": (*FOR_PRINT, "palette", "transparent", "once", "caption"),
}
USUAL_FRAME = 640, 640


@takes(
    LifeOptions,
    size="The pixels of one frame, or of one panel of a strip.",
    width="The width of a PNG strip: 85mm, 8.5cm, 3.5in or 252pt.",
    fps="Frames a second. By default from 3 to 25, by the number of frames.",
    caption="Give each generation's number and population.",
)
def save_life(
    run: Run,
    path: FilePath,
    *,
    size: Size | str | None = None,
    palette: Palette | str | None = None,
    width: str | None = None,
    font_size: float | None = None,
    font: str | None = None,
    dpi: float | None = None,
    transparent: bool = False,
    every: int | None = None,
    view: Size | str | None = None,
    fps: float | None = None,
    once: bool = False,
    caption: bool = True,
    progress: Progress = silent,
) -> Path:
    """Write a run of Life as a strip of generations, an animation, or its last pattern.

    Parameters
    ----------
    run : life.Run
        What `life.run` returned.
    path : str or Path
        A strip is PNG or TXT. An animation is GIF, APNG (``.apng``), WebP, MP4, or numbered
        frames like ``frames/%03d.png``. The last pattern is RLE or ``.cells``.
    {options}
    progress : callable
        Called with the frames done so far and the frames in all.

    Returns
    -------
    Path
        For an animation it is a `Film`, which a notebook plays.

    Examples
    --------
    >>> from hopeful import life
    >>> save_life(life.run("pulsar", 2), "pulsar.gif", palette="gold").name
    'pulsar.gif'
    """
    options = LifeOptions.of(locals())
    instance_of("run", run, Run, "a life.Run, from life.run")
    suffix, is_numbered = suffix_of(path, SUFFIXES), Numbering.of(path) is not None
    is_film = is_numbered or suffix not in (".png", *TEXTS)
    kind = "an animation" if is_film else "a PNG strip" if suffix == ".png" else "text"
    for name in NO_EFFECT[kind]:
        if getattr(options, name) != getattr(LifeOptions(), name):
            raise InputError(f"{path} is {kind}, which does not take {typed_name(name)}")
    if is_film:
        return _animate(run, path, options, progress)
    with atomic(path, [run.path]) as scratch:
        if suffix == ".png":
            numbers = run.chosen(options.every, 12)
            write_strip(run, numbers, options, scratch, _command(run, options, path))
        elif suffix == ".txt":
            scratch.write_text(run.text(run.chosen(options.every, 101), view=options.view) + "\n")
        else:
            scratch.write_text(to_rle(run.last) if suffix == ".rle" else _plaintext(run))
    return as_path("path", path)


def _animate(run: Run, path: FilePath, options: LifeOptions, progress: Progress) -> Film:
    numbers = run.chosen(options.every, 601)
    record = Record(_command(run, options, path), [run.path])
    limits.FRAMES.check(count := len(numbers))
    panel, table = Panel(run, numbers, options, options.size or USUAL_FRAME), colours(options)
    frames = (Painting(panel.draw(pattern)[::-1], table) for pattern in run.replay(numbers))
    fps = options.fps or (3 if count <= 12 else 12.5 if count <= 150 else 25)
    return write_film(path, frames, count, panel.size, replace(options, fps=fps), record, progress)


def _command(run: Run, options: LifeOptions, path: FilePath) -> str:
    words = options.words(save_life)
    if not run.made_by or words is None:
        return ""
    return command_line(["life", *run.made_by, *words, "-o", Path(path).name])


def _plaintext(run: Run) -> str:
    if run.last.rule != LifeRule() or run.last.board:
        raise InputError("a .cells file cannot hold a board or another rule: write .rle")
    box = run.last.bounds if run.population else Box(0, 0, 1, 1)
    limits.LIFE_TEXT.check(box.width * box.height)
    return "\n".join([f"!Generation {run.last.generation}", *text_rows(run.last, box, b".O"), ""])
