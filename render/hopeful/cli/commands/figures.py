from pathlib import Path
from textwrap import wrap
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar
from hopeful.paper.catalogue import FIGURES


def _what_each_takes() -> str:
    lines = ["\b", "What each figure takes, with its defaults:"]
    for name, entry in FIGURES.items():
        # An option stays on one line with its value.
        usage = entry.usage().replace(" ", "_").replace("_--", " --")
        lines.append(f"  {name}: {entry.title}")
        lines += [f"      {n}".replace("_", " ") for n in wrap(usage, 70, break_on_hyphens=False)]
    return "\n".join(lines)


@click.command(cls=Calling, function="figures", epilog=_what_each_takes())
@click.argument("numbers", nargs=-1, metavar="[N]...")
@shared.output_option("The folder, made if need be.  [default: figures]")
def figures(numbers: tuple[str, ...], output: Path | None, **options: Any) -> None:
    """Regenerate the paper's figures, at any width and with other parameters.

    N is 1 to 10, limit, tiles, convergence or blocking. With no N it writes them all, with
    rescale.gif, zoom.gif, explorer.html and a README.md that has the theorem report. It replaces
    only files that it wrote itself.

    \b
    Examples:
      hopeful figures 3 --width 85mm --font-size 8 --palette mono --format pdf,eps
      hopeful figures 8 --rule 1,2 --steps 20 -o variants
    """
    given = {name: value for name, value in options.items() if value != ()}
    with progress_bar("drawing") as progress:
        written = hopeful.figures(output or "figures", numbers, progress, **given)
    click.echo("\n".join(map(str, written)))
