"""A run of Life as a strip, an animation or a pattern file: red on white, as in the lab."""

from collections.abc import Sequence
from math import ceil, sqrt
from pathlib import Path

import numpy as np

from hopeful.core import limits
from hopeful.core.arrays import Bytes
from hopeful.core.errors import InputError
from hopeful.core.files import atomic, suffix_of
from hopeful.core.types import FilePath, Progress, Size, silent
from hopeful.draw.animation.film import frame_count, frame_size, write_film
from hopeful.draw.layout import strip_height
from hopeful.draw.palettes import rgb, shade_table
from hopeful.draw.raster.lettering import lettering
from hopeful.draw.raster.paint import Painting
from hopeful.life.pattern import Box, Pattern
from hopeful.life.plaintext import text_rows
from hopeful.life.rle import to_rle
from hopeful.life.rules import LifeRule
from hopeful.life.simulation import Run

FILMS = ".gif", ".apng", ".webp", ".mp4"
SUFFIXES = ".png", *FILMS, ".rle", ".cells", ".txt"
SHADES = 128
COLOURS = shade_table(rgb("#ffffff", "#ffffff"), rgb("#d7191c", "#222222"), SHADES)
"""White to red, then white to the grey of lines and letters."""
LIVE, GRID, BORDER = SHADES - 1, SHADES + 16, SHADES + 64


def save_life(
    run: Run,
    path: FilePath,
    *,
    every: int | None = None,
    view: Size | None = None,
    size: Size | None = None,
    fps: float | None = None,
    progress: Progress = silent,
) -> Path:
    """Write a strip (PNG, TXT), an animation, or the last generation (RLE, .cells).

    `every` picks the generations shown, and `view` the cells round the start. `size` is the
    pixels of one frame or panel.
    """
    suffix = suffix_of(path, SUFFIXES)
    if suffix in FILMS:
        numbers = run.chosen(every, 601)
        count, panel = frame_count(len(numbers)), _Panel(run.box(numbers, view), size, 640)
        frames = (Painting(panel.draw(pattern)[::-1], COLOURS) for pattern in run.replay(numbers))
        usual = 3 if count <= 12 else 12.5 if count <= 150 else 25
        return write_film(path, frames, count, panel.size, usual if fps is None else fps, progress)
    with atomic(path) as scratch:
        if suffix == ".png":
            Painting.image(
                Painting(_strip(run, run.chosen(every, 12), view, size)[::-1], COLOURS)
            ).save(scratch)
        elif suffix == ".txt":
            scratch.write_text(run.text(run.chosen(every, 101), view=view) + "\n")
        elif suffix == ".rle":
            scratch.write_text(to_rle(run.last))
        else:
            scratch.write_text(_plaintext(run))
    return Path(path)


def _plaintext(run: Run) -> str:
    if run.last.rule != LifeRule() or run.last.board:
        raise InputError("a .cells file cannot hold a board or another rule: write .rle")
    box = run.last.bounds if run.population else Box(0, 0, 1, 1)
    limits.LIFE_TEXT.check(box.width * box.height)
    return "\n".join([f"!Generation {run.last.generation}", *text_rows(run.last, box, b".O"), ""])


def _strip(run: Run, numbers: Sequence[int], view: Size | None, size: Size | None) -> Bytes:
    limits.PANELS.check(len(numbers))
    panel = _Panel(run.box(numbers, view), size, 320)
    limits.PIXELS.check(len(numbers) * panel.size[0] * panel.size[1])
    panels = [panel.draw(pattern) for pattern in run.replay(numbers)]
    abreast = len(panels) if len(panels) <= 6 else ceil(sqrt(len(panels)))
    panels += [np.zeros_like(panels[0])] * (-len(panels) % abreast)
    return np.block([panels[k : k + abreast] for k in range(0, len(panels), abreast)])


class _Panel:
    """One generation under its caption, top row first. Cells are whole pixels, or share one."""

    def __init__(self, box: Box, size: Size | None, usual_side: int) -> None:
        width, height = frame_size(size) if size else (usual_side, usual_side)
        self.box, margin = box, min(width, height) // 32
        self.caption_height = strip_height(min(height * 4 // 3, height // 2 + 240))
        room = max(1, width - 2 * margin - 2), max(1, height - self.caption_height - margin - 2)
        self.shrink = max(-(-box.width // room[0]), -(-box.height // room[1]))
        self.shape = -(-box.height // self.shrink), -(-box.width // self.shrink)
        self.cell = min(room[0] // self.shape[1], room[1] // self.shape[0])
        drawn = self.shape[0] * self.cell + 2, self.shape[1] * self.cell + 2
        self.size = size or (width, drawn[0] + self.caption_height + margin)
        top = (self.size[1] + self.caption_height - margin - drawn[0]) // 2
        self.corner = max(0, top), max(0, (width - drawn[1]) // 2)

    def draw(self, pattern: Pattern) -> Bytes:
        cells = np.zeros(self.shape, np.uint8)
        x, y = (pattern.cells_in(self.box) // self.shrink).T
        cells[y, x] = LIVE
        pixels = cells.repeat(self.cell, axis=0).repeat(self.cell, axis=1)
        if self.cell >= 6:
            pixels[self.cell :: self.cell] = pixels[:, self.cell :: self.cell] = GRID
        pixels = np.pad(pixels, 1, constant_values=BORDER)
        (width, height), (top, left) = self.size, self.corner
        panel = np.zeros((height, width), np.uint8)
        panel[top:, left:][: len(pixels), : pixels.shape[1]] = pixels[
            : height - top, : width - left
        ]
        if 0 < self.caption_height <= top:
            caption = f"generation {pattern.generation:,}  ·  {pattern.population:,} live"
            ink = lettering(caption, (width, self.caption_height))
            panel[top - self.caption_height : top] = SHADES + ink // 2
        return panel
