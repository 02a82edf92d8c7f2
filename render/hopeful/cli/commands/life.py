import json
import shutil
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar
from hopeful.core.errors import InputError
from hopeful.core.files import suffix_of
from hopeful.core.types import Size

if TYPE_CHECKING:
    from hopeful.life import Run

RUN_OPTIONS = "pattern", "generations", "board", "rule", "seed"
TALLEST_PRINTED = 100
CLEAR, HOME, HIDE_CURSOR, SHOW_CURSOR = "\x1b[2J", "\x1b[H", "\x1b[?25l", "\x1b[?25h"


@click.command(cls=Calling, function="save_life")
@click.argument("pattern", default="glider")
@click.option("-n", "--generations", type=shared.INTEGER, default=4, show_default=True)
@click.option(
    "--board",
    metavar="BOARD",
    help="WxH, torus:WxH or plane; a side may be inf.  [default: the pattern's]",
)
@click.option("--rule", metavar="B/S", help="Like B36/S23.  [default: the pattern's]")
@shared.seed_option
@click.option("--live", is_flag=True, help="Watch it in the terminal.")
@shared.json_option
@shared.output_option(".png or .txt; .gif, .apng, .webp, .mp4 or frames/%03d.png; .rle or .cells")
def life(live: bool, as_json: bool, output: Path | None, **options: Any) -> None:
    """Run Conway's Life, and say what the pattern became.

    PATTERN is an RLE, plaintext, Life 1.05 or Life 1.06 file, also as .gz, or a preset: A, B, C,
    D, glider, pulsar, r-pentomino, acorn, diehard, gosper-gun or soup.

    \b
    Examples:
      hopeful life D --generations 4
      hopeful life gosper-gun --generations 120 -o gun.gif
    """
    from hopeful.draw.life.options import LifeOptions
    from hopeful.draw.life.save import NO_EFFECT, SUFFIXES

    if live and not sys.stdout.isatty():
        raise InputError("--live needs a terminal: leave it out, or write a GIF with -o")
    running = {name: options.pop(name) for name in RUN_OPTIONS}
    shown = LifeOptions.of(options)
    if output:
        suffix_of(output, SUFFIXES)
    else:
        shared.refuse_given(NO_EFFECT["text"], "without -o no picture is written")
    with progress_bar("running") as progress:
        run = hopeful.life.run(progress=progress, **running)
    if output:
        with progress_bar("drawing") as progress:
            hopeful.save_life(run, output, progress=progress, **options)
    if live:
        _watch(run, shown.every or 1, shown.fps or 10)
    elif not (output or as_json):
        _print_panels(run, shown.every, shown.view)
    click.echo(json.dumps(run.as_dict()) if as_json else run)


def _print_panels(run: "Run", every: int | None, view: Size | None) -> None:
    columns = shutil.get_terminal_size((100, 24)).columns
    largest = run.box([0, run.generations], view)
    if every is None and (largest.width > max(columns, 200) or largest.height > TALLEST_PRINTED):
        click.echo("Too large to print: write a picture with -o, or look closer with --view.")
    else:
        click.echo(run.text(run.chosen(every, 13), columns, view) + "\n")


def _watch(run: "Run", every: int, fps: float) -> None:
    """Two rows of cells to a line of text, round the place where the pattern began."""
    columns, lines = shutil.get_terminal_size()
    home = run.box([0])
    width, height = max(1, columns - 1), 2 * max(1, lines - 3)
    if run.first.board and run.first.board.is_finite:
        width, height = min(width, home.width), min(height, home.height + home.height % 2)
    numbers, box = run.chosen(every, 2), run.box([0], (width, height))
    click.echo(CLEAR + HIDE_CURSOR, nl=False)
    try:
        for pattern in run.replay(numbers):
            cells = pattern.to_array(box)
            rows = ("".join(" ▀▄█"[pair] for pair in row) for row in cells[::2] + 2 * cells[1::2])
            caption = f"generation {pattern.generation:,}, {pattern.population:,} live".ljust(width)
            click.echo(f"{HOME}{caption}\n" + click.style("\n".join(rows), fg="red"))
            time.sleep(1 / fps)
    finally:
        click.echo(SHOW_CURSOR, nl=False)
