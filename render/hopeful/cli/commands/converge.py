from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli import tables
from hopeful.cli.progress import progress_bar


@click.command()
@shared.tower_options
@shared.level_option("1", "The level of the stars to begin at.")
@click.option(
    "--depth", type=shared.INTEGER, default=8, show_default=True, help="Levels to follow them for."
)
@shared.window_options
@tables.table_options()
def converge(**options: Any) -> int:
    """Follow each star down the levels, and compare it with the paper's formula.

    Each link of a chain is looked for in the cells, which are simulated directly as deep as is
    affordable and then come from the tiles. The exit status is 1 if a chain departs from the
    formula.

    \b
    Examples:
      hopeful converge --steps 8 --depth 4
      hopeful converge --rule 1,2 --start step --steps 8 --depth 100 -o chains.csv
    """
    tower = shared.take_tower(options)
    output = tables.take_output(options, inputs=[tower.start.path])
    with progress_bar("following") as progress:
        result = hopeful.convergence(tower, progress=progress, **options)
    output.write(result)
    return int(not result.ok)
