from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar
from hopeful.core.text import fields, parse_number

common = shared.together(
    shared.rule_and_start,
    shared.window_options,
    shared.size_option,
    shared.palette_option,
    shared.film_options,
    shared.output_option(".gif, .apng, .webp or .mp4  [default: the command's name, as GIF]"),
)


def parse_point(text: str) -> tuple[Fraction, ...]:
    return tuple(map(parse_number, fields(text, "X,Y")))


@click.group()
def animate() -> None:
    """Write an animation: the rescaling, a zoom, or a diagram growing.

    \b
    Example:
      hopeful animate rescale -o rescale.gif
    """


@animate.command()
@shared.level_option("4", "The last level to show.")
@common
def rescale(**options: Any) -> None:
    """Let each level give way to the next, with its newborn stars flashing.

    \b
    Example:
      hopeful animate rescale --rule 0,1 --start step --steps 16 -o rescale.gif
    """
    _write(hopeful.animate.rescale, shared.take_tower(options), **options)


@animate.command()
@click.option(
    "--at", type=shared.Parsed("X,Y", parse_point), help="[default: a star's limit point]"
)
@click.option(
    "--doublings", type=shared.INTEGER, help="How deep.  [default: 8, or down to the cells]"
)
@click.option("--loop", is_flag=True, help="One seamless doubling, coloured by size.")
@shared.level_option("limit", "A level; 0 for a rule that has no limit.")
@shared.colour_option(None)
@common
def zoom(level: int | None, **options: Any) -> None:
    """Dive into a point of the diagram.

    \b
    Example:
      hopeful animate zoom --rule 0,1 --start step --at 1,2 --loop -o zoom.gif
    """
    tower = shared.take_tower(options)
    _write(hopeful.animate.zoom, tower, level=shared.deepest_level(tower, level), **options)


@animate.command()
@shared.level_option("0")
@common
def evolve(**options: Any) -> None:
    """Grow a diagram row by row.

    \b
    Example:
      hopeful animate evolve --rule 2,0,1,1 --start single --steps 100 -o grow.gif
    """
    _write(hopeful.animate.evolve, shared.take_tower(options), **options)


def _write(
    animation: Callable[..., Path], tower: "hopeful.Tower", output: Path | None, **options: Any
) -> None:
    output = output or shared.unused_name(f"{animation.__name__}.gif")
    with progress_bar("animating") as progress:
        animation(tower, output, progress=progress, **options)
    click.echo(output)
