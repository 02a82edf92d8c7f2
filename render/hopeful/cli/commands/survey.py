import json
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar


@click.command()
@click.option("--rule", default="2,4,4,5", metavar="G,L,R,B", show_default=True)
@click.option("--period", type=shared.INTEGER, default=12, show_default=True, help="The longest.")
@click.option("--width", type=shared.INTEGER, default=20, show_default=True, help="The widest.")
@click.option("--steps", type=shared.INTEGER, default=500, show_default=True, help="Then give up.")
@shared.json_option
def survey(as_json: bool, **options: Any) -> None:
    """Does a rule die out from every start? Try all short periodic and finite ones.

    \b
    Example:
      hopeful survey --rule 2,4,4,5 --width 22
    """
    with progress_bar("surveying") as progress:
        found = hopeful.survey(progress=progress, **options)
    click.echo(json.dumps(found.as_dict(), indent=2) if as_json else found)
