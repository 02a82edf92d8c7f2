from typing import Any

import click

from hopeful.cli import options as shared
from hopeful.cli import tables
from hopeful.core.errors import InputError


@click.command()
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
    """
    from hopeful.scaling.family import family_tree
    from hopeful.scaling.listing import star_table

    tower = shared.take_tower(options)
    output = tables.take_output(options, plots=True, inputs=[tower.start.path])
    if count and (output.path or output.form != ".txt"):
        raise InputError("choose one of --json, --csv, --count and -o, whose suffix is the format")
    if count:
        click.echo(tower.star_count(**options))
    elif path := output.plot_path:
        from hopeful.draw.mpl.stars import plot_both
        from hopeful.draw.mpl.style import save_drawing

        save_drawing(path, lambda figure: plot_both(tower, figure, **options), height=7)
        click.echo(path)
    elif tree:
        window = tower.window(options["x"], options["y"], options["steps"])
        family = family_tree(tower, options["level"], window)
        output.write(family.outline() if output.form == ".txt" else family.table())
    else:
        output.write(star_table(tower, **options))
