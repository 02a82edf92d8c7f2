import sys
from pathlib import Path
from typing import Any

import click

from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar
from hopeful.core.errors import InputError

PICTURES = ".png", ".pdf", ".svg"


@click.command()
@shared.rule_and_start
@shared.level_option("2", "The stars' level.")
@shared.window_options
@shared.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--count", is_flag=True, help="Print only the exact number.")
@shared.output_option("A list (.csv, .json, .txt) or a plot (.png, .pdf, .svg)")
def stars(as_json: bool, as_csv: bool, count: bool, output: Path | None, **options: Any) -> None:
    """List, count or plot the stars of a level, with their parents and limit points.

    \b
    Examples:
      hopeful stars --level 3 --steps 8
      hopeful stars --rule 0,1 --start step --level 200 --count
      hopeful stars --level 4 --steps 12 -o stars.png
    """
    from hopeful.core.files import atomic, suffix_of
    from hopeful.scaling.listing import FORMATS, listing

    if as_json + as_csv + count + bool(output) > 1:
        raise InputError("choose one of --json, --csv, --count and -o, whose suffix is the format")
    tower = shared.take_tower(options)
    suffix = suffix_of(output, (*FORMATS, *PICTURES)) if output else None
    if count:
        click.echo(tower.star_count(**options))
    elif output and suffix in PICTURES:
        from hopeful.draw.mpl.stars import plot_both
        from hopeful.draw.mpl.style import save_drawing

        save_drawing(output, lambda figure: plot_both(tower, figure, **options), height=7)
    elif output and suffix:
        with atomic(output) as scratch, scratch.open("w") as file, progress_bar("listing") as bar:
            file.writelines(listing(tower, suffix, progress=bar, **options))
    else:
        form = ".json" if as_json else ".csv" if as_csv else ".txt"
        sys.stdout.writelines(listing(tower, form, **options))
    if output:
        click.echo(output)
