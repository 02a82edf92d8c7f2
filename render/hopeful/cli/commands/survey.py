from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli import tables
from hopeful.cli.progress import progress_bar


@click.command()
@click.option("--rule", default="2,4,4,5", metavar="G,L,R,B", show_default=True)
@click.option("--period", type=shared.INTEGER, default=12, show_default=True, help="The longest.")
@click.option("--width", type=shared.INTEGER, default=20, show_default=True, help="The widest.")
@click.option("--steps", type=shared.INTEGER, default=500, show_default=True, help="Then give up.")
@click.option(
    "--window", type=shared.INTEGER, help="The widest for a proof.  [default: 25; 20 in a table]"
)
@click.option("--table", type=shared.SHAPE, help="Map all rules up to these, with every B.")
@tables.table_options()
def survey(table: tuple[int, int, int] | None, window: int | None, **options: Any) -> None:
    """Does a rule die out from every start?

    It tries all short periodic and finite starts. Then it seeks a proof that every finite start
    dies, however wide, by following a window of cells at each edge of the row.

    \b
    Examples:
      hopeful survey --rule 2,4,4,5 --width 22
      hopeful survey --table 3,2,2
    """
    output = tables.take_output(options)
    widest: dict[str, Any] = {} if window is None else {"window": window}
    found: hopeful.RuleMap | hopeful.Survey
    with progress_bar("surveying") as progress:
        if table:
            shared.refuse_given("rule period width steps", "--table chooses its own rules")
            found = hopeful.survey_table(*table, progress=progress, **widest)
        else:
            found = hopeful.survey(progress=progress, **options, **widest)
    output.write(found)
