from functools import partial
from typing import Any

import click

from hopeful.cli import options as shared
from hopeful.cli import plots, tables
from hopeful.cli.calling import Calling
from hopeful.core.errors import InputError


@click.command(cls=Calling)
@shared.tower_options
@shared.level_option("2", "The stars' level.")
@shared.window_options
@click.option("--count", is_flag=True, help="Print only the exact number.")
@click.option("--tree", is_flag=True, help="Show the stars under their forebears.")
@tables.table_options("a plot")
def stars(count: bool, tree: bool, **options: Any) -> None:
    """List, count or plot the stars of a level, with their parents and limit points.

    \b
    Examples:
      hopeful stars --level 3 --steps 8
      hopeful stars --rule 0,1 --start step --level 200 --count
      hopeful stars --level 4 --steps 12 -o stars.png
      hopeful stars --tree --rule 0,1 --start step --level 3 --steps 3
    """
    from hopeful.scaling.family import family_tree
    from hopeful.scaling.listing import star_table

    tower = shared.take_tower(options)
    output = tables.take_output(options, plots=True, inputs=[tower.start.path])
    page, level = plots.take_page(options, output.plot_path), options["level"]
    window = tower.window(options["x"], options["y"], options["steps"])
    if count and (tree or output.path or output.form != ".txt"):
        raise InputError(
            "--count prints one number: choose one of it, --tree, --json, --csv and -o"
        )
    if count:
        click.echo(tower.star_count(**options))
    elif path := output.plot_path:
        from hopeful.draw.mpl.stars import draw_family, draw_stars

        draw = partial(draw_family if tree else draw_stars, tower=tower, level=level, window=window)
        plots.save_tower_page(
            path, draw, page, tower, window, ["--level", level, *["--tree"] * tree]
        )
    elif tree:
        family = family_tree(tower, level, window)
        output.write(family.outline() if output.form == ".txt" else family.table())
    else:
        output.write(star_table(tower, **options))
