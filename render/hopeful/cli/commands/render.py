from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar


@click.command(cls=Calling, function="save")
@shared.towers_options
@shared.output_option(".png, .tif, .pdf, .svg, .eps, .tex, .npy or .txt  [default: diagram.png]")
def render(output: Path | None, **options: Any) -> None:
    """Write one picture of any level, or of the limit.

    \b
    Examples:
      hopeful render --rule 2,0,1,1 --start single --steps 200 -o cone.png
      hopeful render --level limit --colour birth --axes --width 85mm -o limit.pdf
    """
    towers, output = shared.take_towers(options), output or shared.unused_name("diagram.png")
    with progress_bar("drawing") as progress:
        hopeful.save(towers, output, progress=progress, **options)
    click.echo(output)
