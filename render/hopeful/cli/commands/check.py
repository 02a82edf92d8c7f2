import json
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar
from hopeful.core.errors import InputError
from hopeful.core.text import fields, parse_integer

SHAPE = shared.Parsed("G,L,R", lambda text: tuple(map(parse_integer, fields(text, "G,L,R"))))


@click.command()
@click.argument("theorem", required=False, metavar="[theorem1|theorem2|theorem3]")
@shared.rule_and_start
@click.option("--level", type=shared.INTEGER, help="The deepest.  [default: 6; 3 in a sweep]")
@shared.steps_option
@click.option("--x", type=shared.INTERVAL, help="Cells of level 0.  [default: the activity]")
@click.option("--sweep", type=shared.INTEGER, help="Try N random rules and starts, on all cores.")
@click.option("--exhaustive", is_flag=True, help="Prove one rule's doubling identity.")
@click.option("--table", type=SHAPE, help="Tabulate theorem1 for all rules up to these.")
@shared.json_option
def check(
    start: str | None, table: tuple[int, int, int] | None, as_json: bool, **options: Any
) -> int:
    """Test the paper's statements, as printed and as corrected, against direct simulation.

    With no rule and no start it tests the paper's figures and the known counterexamples. The exit
    status is 1 if a corrected statement fails.

    \b
    Examples:
      hopeful check theorem3 --rule 1,2 --start ones:0,2
      hopeful check --sweep 100 --json
      hopeful check theorem2 --rule 2,3 --exhaustive
      hopeful check theorem1 --table 3,2,2
    """
    if table:
        if options["theorem"] not in (None, "theorem1") or options["rule"] or start:
            raise InputError("--table is for theorem1, and chooses its own rules and start")
        return _tabulate(table, options["seed"], as_json)
    first_row = None if start is None else hopeful.Start.parse(start, options["seed"])
    with progress_bar("checking") as progress:
        report = hopeful.check(start=first_row, progress=progress, **options)
    click.echo(json.dumps(report.as_dict(), indent=2) if as_json else report)
    return int(not report.ok)


def _tabulate(largest: tuple[int, int, int], seed: int, as_json: bool) -> int:
    with progress_bar("checking") as progress:
        rows = hopeful.theorem1_table(*largest, seed=seed, progress=progress)
    if as_json:
        click.echo(json.dumps({"rules": [row._asdict() for row in rows]}))
    else:
        click.echo("  Γ   L   R  bound  Theorem 1 for B = 0, 1, …  (+ holds, - fails)")
        for *numbers, holds in rows:
            marks = " ".join("+" if verdict else "-" for verdict in holds)
            click.echo("{:>3} {:>3} {:>3} {:>6}  {}".format(*numbers, marks))
    return int(not all(all(row.holds[: row.bound + 1]) for row in rows))
