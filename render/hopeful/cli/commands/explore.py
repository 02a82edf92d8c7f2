from typing import Any

import click

import hopeful
from hopeful.cli import options as shared


@click.command()
@shared.rule_and_start
@shared.level_option("limit", "A level; 0 for a rule that has no limit.")
@shared.window_options
@shared.palette_option
@shared.colour_option("plain")
def explore(level: int | None, **options: Any) -> None:
    """Open a window to pan and zoom in. Its keys are listed at its foot.

    \b
    Example:
      hopeful explore --rule 0,1 --start step --colour birth
    """
    tower = shared.take_tower(options)
    hopeful.explore(tower, level=shared.deepest_level(tower, level), **options)
