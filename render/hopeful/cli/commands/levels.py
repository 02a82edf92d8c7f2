from functools import partial
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli import plots, tables
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar


@click.command(cls=Calling)
@shared.tower_options
@click.option(
    "--level", default="0..6", metavar="A..B", show_default=True, help="Or a list, like 0,4,limit."
)
@shared.window_options
@tables.table_options("a plot")
def levels(**options: Any) -> None:
    """Do the levels settle? Tabulate their density, stars and distance to the next level.

    The distance is the share of the window on which two levels differ. For a rule with no known
    limit the levels are simulated, and the table is numerical evidence.

    \b
    Examples:
      hopeful levels --level 0..8,limit
      hopeful levels --rule 2,3,3,3 --scale-blocking --level 0..5 --steps 16 -o levels.pdf
    """
    tower = shared.take_tower(options)
    output = tables.take_output(options, plots=True, inputs=[tower.start.path])
    page = plots.take_page(options, output.plot_path)
    with progress_bar("measuring") as progress:
        table = hopeful.levels(tower, progress=progress, **options)
    if path := output.plot_path:
        from hopeful.draw.mpl.levels import draw_levels

        window = tower.window(options["x"], options["y"], options["steps"])
        draw = partial(draw_levels, tower=tower, table=table)
        plots.save_tower_page(path, draw, page, tower, window, ["--level", options["level"]])
    else:
        output.write(table)
