"""Where a command's table goes: to the terminal as text, CSV or JSON, or to a file."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from hopeful.cli import options as shared
from hopeful.cli.progress import progress_bar
from hopeful.core.errors import InputError
from hopeful.core.types import FilePath

if TYPE_CHECKING:
    from hopeful.core.table import Tabular

PLOTS = ".png", ".pdf", ".svg", ".eps", ".tif", ".tiff"


def table_options(plot: str = "") -> Callable[[shared.Command], shared.Command]:
    """--json, --csv and -o. `plot` says what -o draws, if it can draw."""
    drawn = f", or {plot} ({', '.join(PLOTS)})" if plot else ""
    return shared.together(
        shared.json_option,
        click.option("--csv", "as_csv", is_flag=True, help="Print CSV."),
        shared.output_option(f"A table (.txt, .csv, .json, .tex, .md){drawn}."),
    )


class Output(NamedTuple):
    """What --json, --csv and -o ask for. `form` is a suffix, and no `path` means the terminal."""

    form: str
    path: Path | None

    @property
    def plot_path(self) -> Path | None:
        return self.path if self.form in PLOTS else None

    def write(self, result: "Tabular") -> None:
        """Print the result's table, or save it and print the file's name."""
        table = result.table()
        if self.path is None:
            sys.stdout.writelines(table.pieces(self.form))
            return
        with progress_bar("writing") as progress:
            table.save(self.path, progress=progress)
        click.echo(self.path)


def take_output(
    options: dict[str, Any], *, plots: bool = False, inputs: Sequence[FilePath | None] = ()
) -> Output:
    """Take --json, --csv and -o out of a command's options, and check them before any work.

    An output that is one of `inputs` is refused.
    """
    from hopeful.core.files import suffix_of, writable
    from hopeful.core.table import FORMATS

    as_json, as_csv, path = (options.pop(name) for name in ("as_json", "as_csv", "output"))
    if as_json + as_csv + bool(path) > 1:
        raise InputError("choose one of --json, --csv and -o, whose suffix is the format")
    if path:
        form = suffix_of(path, FORMATS + PLOTS if plots else FORMATS)
        writable(path, inputs)
        return Output(form, path)
    return Output(".json" if as_json else ".csv" if as_csv else ".txt", None)
