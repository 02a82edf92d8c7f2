from pathlib import Path

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar


@click.command()
@click.argument("numbers", nargs=-1, metavar="[N]...")
@shared.output_option("The folder, made if need be.  [default: figures]")
def figures(numbers: tuple[str, ...], output: Path | None) -> None:
    """Regenerate the paper's figures as PNG, PDF and SVG.

    N is 1 to 10, limit, tiles or convergence. With no N it writes them all, with rescale.gif,
    zoom.gif and a README.md that has the theorem report.

    \b
    Example:
      hopeful figures 7 8 -o figures
    """
    with progress_bar("drawing") as progress:
        written = hopeful.figures(output or "figures", numbers, progress)
    click.echo("\n".join(map(str, written)))
