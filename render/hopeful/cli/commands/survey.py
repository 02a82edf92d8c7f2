from functools import partial
from typing import Any

import click

import hopeful
from hopeful.cli import options as shared
from hopeful.cli import plots, tables
from hopeful.cli.calling import Calling
from hopeful.cli.progress import progress_bar
from hopeful.core.errors import InputError
from hopeful.core.text import parse_integer


@click.command(cls=Calling)
@click.option("--rule", default="2,4,4,5", metavar="G,L,R,B", show_default=True)
@click.option(
    "--period",
    type=shared.INTEGER,
    default=12,
    help="Of the longest periodic start.  [default: 12]",
)
@click.option(
    "--width",
    metavar="N|LENGTH",
    help="Of the widest finite start; or of the map's picture, like 85mm.  [default: 20]",
)
@click.option(
    "--steps", type=shared.INTEGER, default=500, help="Then a start is undecided.  [default: 500]"
)
@click.option(
    "--window",
    type=shared.INTEGER,
    help="The widest for a proof.  [default: 25; 20 in a map past 5,5,5]",
)
@click.option("--table", type=shared.SHAPE, help="Map all rules up to these, with every B.")
@tables.table_options("the map as a picture")
def survey(table: tuple[int, int, int] | None, window: int | None, **options: Any) -> None:
    """Does a rule die out from every start?

    It tries all short periodic and finite starts. Then it seeks a proof that every finite start
    dies, however wide, by following a window of cells at each edge of the row.

    \b
    Examples:
      hopeful survey --rule 2,4,4,5 --width 22
      hopeful survey --table 3,2,2 -o rules.pdf
    """
    output = tables.take_output(options, plots=True)
    reach: dict[str, Any] = {} if window is None else {"window": window}
    if table:
        return _map(table, reach, output, options)
    if output.plot_path:
        raise InputError("only the map of rules has a picture: add one, like --table 3,4,4")
    unused = "palette", "font_size", "font", "dpi", "transparent"
    shared.refuse_given(unused, "only the map of rules has a picture")
    if options["width"] is not None:
        reach["width"] = parse_integer(options["width"])
    reach |= {name: options[name] for name in ("rule", "period", "steps")}
    with progress_bar("surveying") as progress:
        found = hopeful.survey(progress=progress, **reach)
    return output.write(found)


def _map(
    largest: tuple[int, int, int],
    reach: dict[str, Any],
    output: tables.Output,
    options: dict[str, Any],
) -> None:
    shared.refuse_given(("rule", "period", "steps"), "--table chooses its own rules and starts")
    page = plots.take_page(options, output.plot_path)
    with progress_bar("surveying") as progress:
        found = hopeful.survey_table(*largest, progress=progress, **reach)
    if path := output.plot_path:
        from hopeful.draw.mpl.survey import draw_rule_map

        words: list[object] = ["--table", "{},{},{}".format(*largest), "--window", found.window]
        plots.save_page(path, partial(draw_rule_map, rule_map=found), page, words)
    else:
        output.write(found)
