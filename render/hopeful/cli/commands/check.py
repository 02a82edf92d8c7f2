from functools import partial
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli import plots, tables
from hopeful.cli.calling import PAGE_OPTIONS, Calling
from hopeful.cli.progress import progress_bar
from hopeful.core.errors import InputError
from hopeful.core.keywords import typed_name


@click.command(cls=Calling)
@click.argument("theorem", required=False, metavar="[theorem1|theorem2|theorem3]")
@shared.tower_options
@click.option("--level", type=shared.INTEGER, help="The deepest.  [default: 6; 3 in a sweep]")
@shared.steps_option
@click.option("--x", type=shared.INTERVAL, help="Cells of level 0.  [default: the activity]")
@click.option("--sweep", type=shared.INTEGER, help="Try N random rules and starts, on all cores.")
@click.option("--exhaustive", is_flag=True, help="Prove one rule's doubling identity.")
@click.option("--table", type=shared.SHAPE, help="Tabulate theorem1 for all rules up to these.")
@tables.table_options("the counterexamples, marked")
def check(start: str | None, table: tuple[int, int, int] | None, **options: Any) -> int:
    """Test the paper's statements, and ours, against direct simulation.

    With no rule and no start it tests the paper's figures and the known counterexamples. The exit
    status is 1 if a corrected or a new statement fails.

    \b
    Examples:
      hopeful check theorem3 --rule 1,2 --start ones:0,2 -o counterexamples.png
      hopeful check --sweep 100 --json
      hopeful check theorem2 --rule 2,3 --exhaustive
      hopeful check theorem1 --table 3,2,2
    """
    if table:
        return _tabulate(table, options)
    first_row = None if start is None else hopeful.Start.parse(start, options["seed"])
    output = tables.take_output(options, plots=True, inputs=[first_row.path] if first_row else [])
    page = plots.take_page(options, output.plot_path)
    with progress_bar("checking") as progress:
        report = hopeful.check(start=first_row, progress=progress, **options)
    if path := output.plot_path:
        from hopeful.draw.mpl.counterexample import draw_counterexamples

        draw = partial(draw_counterexamples, report=report)
        plots.save_page(path, draw, page, _words(options | {"start": first_row}), first_row)
    else:
        output.write(report)
    return int(not report.ok)


def _words(options: dict[str, Any]) -> list[object]:
    """The options as they are typed."""
    words = [options.pop("theorem")] if options["theorem"] else []
    for name, value in options.items():
        typed = f"--{typed_name(name)}"
        if value is True:
            words.append(typed)
        elif value is not None and shared.was_given(name):
            words += typed, "{}:{}".format(*value) if name == "x" else value
    return words


def _tabulate(largest: tuple[int, int, int], options: dict[str, Any]) -> int:
    if (options["theorem"] or "theorem1").lower() != "theorem1":
        raise InputError("--table is for theorem1")
    unused = "rule", "start", "scale_blocking", "level", "steps", "x", "sweep", "exhaustive"
    shared.refuse_given(unused, "--table chooses its own rules and starts")
    shared.refuse_given(PAGE_OPTIONS, "--table draws no picture")
    output = tables.take_output(options)
    with progress_bar("checking") as progress:
        found = hopeful.theorem1_table(*largest, seed=options["seed"], progress=progress)
    output.write(found)
    return int(not found.ok)
