from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar

FORMATS = ".gif, .apng, .webp, .mp4, or frames/%03d.png"


@click.group()
def animate() -> None:
    """Write an animation: the rescaling, a star's chain, a zoom, or a diagram growing.

    \b
    Example:
      hopeful animate rescale --level 2 -o rescale.gif
    """


def _animation(name: str, summary: str, example: str) -> None:
    """Add the command that calls `hopeful.animate.<name>`."""
    text = f"{summary}\n\n\b\nExample:\n  hopeful animate {name} {example}"

    @animate.command(name, cls=Calling, function=f"animate.{name}", help=text)
    @shared.towers_options
    @shared.output_option(f"{FORMATS}  [default: {name}.gif]")
    def command(output: Path | None, **options: Any) -> None:
        function: Callable[..., Path] = getattr(hopeful.animate, name)
        towers, output = shared.take_towers(options), output or shared.unused_name(f"{name}.gif")
        if options["level"] == "limit" and not shared.was_given("level"):
            options["level"] = "limit" if all(tower.has_limit for tower in towers) else 0
        with progress_bar("animating") as progress:
            function(towers, output, progress=progress, **options)
        click.echo(output)


_animation(
    "rescale",
    "Show how each level is made from the one before.",
    "--rule 0,1 --start step --steps 16 --style fade -o rescale.gif",
)
_animation("star", "Follow one star from level to level, to its limit.", "--depth 2 -o star.gif")
_animation(
    "zoom",
    "Dive into a point of the limit; or of level 0, if there is no limit.",
    "--rule 0,1 --start step --at 1,2 --loop -o zoom.gif",
)
_animation(
    "evolve", "Grow a diagram row by row.", "--rule 2,0,1,1 --start single --steps 100 -o grow.gif"
)
