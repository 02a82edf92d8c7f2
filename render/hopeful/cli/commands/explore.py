from pathlib import Path
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.calling import Calling


@click.command(cls=Calling, function="explore")
@shared.tower_options
@shared.output_option("An .html file to write, in place of opening a browser.")
def explore(output: Path | None, **options: Any) -> None:
    """Open a web page to pan and zoom in without end. It is one file, and works offline.

    \b
    Examples:
      hopeful explore --rule 0,1 --start step --colour birth
      hopeful explore --steps 64 --title "For the class" -o class.html
    """
    click.echo(hopeful.explore(shared.take_tower(options), output, **options).path)
