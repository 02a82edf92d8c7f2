from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar


@click.command()
@shared.rule_and_start
@shared.level_option("0")
@shared.window_options
@shared.size_option
@shared.palette_option
@shared.colour_option("plain")
@click.option("--overlay", type=shared.INTEGER, help="A coarser level to lay over --level.")
@click.option("--stars", is_flag=True, help="Ring the stars; in the limit, their limit points.")
@click.option("--title", default="", help="Plain text above the picture.")
@click.option("--axes/--no-axes", help="Draw axes.  [default: none]")
@shared.output_option(".png, .svg, .pdf, .tex, .tif, .npy or .txt  [default: diagram.png]")
def render(output: Path | None, **options: Any) -> None:
    """Write one picture of any level, or of the limit.

    \b
    Examples:
      hopeful render --rule 2,0,1,1 --start single --steps 200 -o cone.png
      hopeful render --level limit --colour birth --axes -o limit.pdf
    """
    tower, output = shared.take_tower(options), output or shared.unused_name("diagram.png")
    with progress_bar("drawing") as progress:
        hopeful.save(tower, output, progress=progress, **options)
    click.echo(output)
