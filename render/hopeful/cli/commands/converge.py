from functools import partial
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli import plots, tables
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar
from hopeful.core import limits


@click.command(cls=Calling)
@shared.tower_options
@shared.level_option("1", "The level of the stars to begin at.")
@click.option(
    "--depth", type=shared.INTEGER, default=8, show_default=True, help="Levels to follow them for."
)
@shared.window_options
@tables.table_options("a plot")
def converge(**options: Any) -> int:
    """Follow each star down the levels, and compare it with the paper's formula.

    Each link of a chain is looked for in the cells, which are simulated directly as deep as is
    affordable and then come from the tiles. The exit status is 1 if a chain departs from the
    formula.

    \b
    Examples:
      hopeful converge --steps 8 --depth 4
      hopeful converge --rule 1,2 --start step --steps 8 --depth 100 -o chains.csv
      hopeful converge --steps 12 --width 85mm --font-size 8 -o chains.pdf
    """
    from hopeful.checks.convergence import count_links

    tower = shared.take_tower(options)
    output = tables.take_output(options, plots=True, inputs=[tower.start.path])
    page = plots.take_page(options, output.plot_path)
    if output.form in (".txt", ".tex", ".md"):
        limits.TABLED.check(count_links(tower, **options))
    with progress_bar("following") as progress:
        result = hopeful.convergence(tower, progress=progress, **options)
    if path := output.plot_path:
        from hopeful.draw.mpl.convergence import draw_chains

        window = tower.window(options["x"], options["y"], options["steps"])
        draw = partial(draw_chains, tower=tower, window=window, chains=result.chains)
        words = ["--level", options["level"], "--depth", options["depth"]]
        plots.save_tower_page(path, draw, page, tower, window, words)
    else:
        output.write(result)
    return int(not result.ok)
